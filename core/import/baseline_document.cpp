#include "core/import/baseline_document.h"

#include "core/analysis/figure_rows.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/import/markdown_table.h"
#include "core/import/number_reader.h"
#include "core/import/stage_columns.h"
#include "core/tables/table.h"
#include "core/wording/gate_words.h"
#include "core/wording/trust_words.h"
#include <QFileInfo>
#include <cmath>

namespace kneepoint {
namespace {

/// Formats a figure, rounded in the worse direction so that the run passes its own baseline at the tightest limits.
QString figureCell(const FigureRow& row, const MetricDef& definition, const QString& heading,
                   const StageColumn& column) {
    const QString unit = unitSymbol(definition.unit);
    const auto value = row.figures[definition.metric];
    if (!value || (row.workload.has(KindCaveat::PacedByServer) && unit != u"%")) {
        return QStringLiteral("-");
    }
    const double step = unit == u"%"                   ? 0.01
                        : *value >= 100 || *value == 0 ? 1
                                                       : std::pow(10, std::floor(std::log10(*value)) - 2);
    const double steps =
        definition.worse == Direction::Lower ? std::floor(*value / step + 1e-9) : std::ceil(*value / step - 1e-9);
    if (unit == u"%") {
        const double percent = std::abs(steps) * step;
        return QString::number(column.countsSuccesses ? 100 - percent : percent, 'f', 2) + unit;
    }
    const bool needsUnit = column.unit.isEmpty() ? unit == u"ms" && !heading.contains(unit)
                                                 : column.unit.compare(unit, Qt::CaseInsensitive) != 0;
    return formatNumber(steps * step) + (needsUnit ? QString(' ' + unit) : QString());
}

QByteArray lineOf(const FigureRow& row, const QStringList& headings, QStringList cells) {
    const QList<StageColumn> columns = stageColumns(headings);
    const QStringList keys = columnKeys(headings);
    const bool isNew = cells.isEmpty();
    cells.resize(keys.size());
    for (qsizetype column = 0; column < keys.size(); ++column) {
        if (const MetricDef* definition = findMetric(keys[column])) {
            const QString old =
                std::exchange(cells[column], figureCell(row, *definition, headings[column], columns[column]));
            if (!row.figures[definition->metric] &&
                std::ranges::any_of(old, [](QChar each) { return each.isDigit(); })) {
                throw InputError(Text::tr("the run has no `%1` for %2, so the gate would stop checking it; empty that "
                                          "cell if you want that")
                                     .arg(headings[column], titleOf(row.workload, row.level)));
            }
        } else if (isNew && keys[column] == u"level") {
            cells[column] = QString::number(row.level);
        } else if (isNew && keys[column] == u"workload") {
            cells[column] = escapeMarkdown(row.workload.name);
        } else if (keys[column] == u"verdict" || keys[column] == u"flags") {
            cells[column].clear();
        }
    }
    return QString("| " + cells.join(" | ") + " |").toUtf8();
}

QList<FigureRow> trustedRowsOf(const RunRecord& run) {
    QList<FigureRow> rows = figureRowsOf(run);
    rows.removeIf([](const FigureRow& row) { return row.isRefinement; });
    if (rows.isEmpty() || run.status != RunStatus::Finished) {
        throw InputError(Text::tr("run %1 did not finish with results, so it cannot be a baseline").arg(run.id));
    }
    for (const FigureRow& row : std::as_const(rows)) {
        if (row.distrust) {
            throw InputError(Text::tr("%1 is not trusted (%2); rerun it first")
                                 .arg(titleOf(row.workload, row.level), describeWithFlag(*row.distrust).text()));
        }
    }
    return rows;
}

QByteArray emptyTableFor(const RunRecord& run) {
    const QList<WorkloadOutline>& workloads = run.outline.workloads;
    const auto counts = [&](WorkUnit unit) {
        return std::ranges::count(workloads, unit, &WorkloadOutline::workUnit) > 0;
    };
    QByteArrayList headings{"Workload", "Level", "Throughput", "p50", "p95", "p99"};
    if (std::ranges::count(workloads, LevelUnit::Arrivals, &WorkloadOutline::levelUnit) > 0) {
        headings << "Journeys/s";
    }
    if (counts(WorkUnit::Tracks)) {
        headings << (workloads.first().has(KindCaveat::CountsDiscardedFrames) ? "Discarded frames %" : "Loss %")
                 << "Connect failure %";
    }
    if (counts(WorkUnit::Requests) || counts(WorkUnit::Connections) || !counts(WorkUnit::Tracks)) {
        headings << "Error %"
                 << "Non-2xx %"
                 << "Failed %"
                 << "Failed check %";
    }
    return "| " + headings.join(" | ") + " |\n|---|" + QByteArray("---:|").repeated(headings.size() - 1) + '\n';
}

/// Splits the document into lines, each of which keeps its own line ending.
QByteArrayList linesOf(const QByteArray& document) {
    QByteArrayList lines(1);
    for (qsizetype index = 0; index < document.size(); ++index) {
        lines.last() += document[index];
        if (document[index] == '\n' || (document[index] == '\r' && document.mid(index + 1, 1) != "\n")) {
            lines.emplace_back();
        }
    }
    return lines;
}

QByteArray lineEndingOf(const QByteArray& document) {
    return document.contains("\r\n") ? "\r\n" : "\n";
}

/// A document without a table of stages gets an empty one at its end.
MarkdownTable findOrAddTable(QByteArray& document, const RunRecord& run) {
    if (const auto table = findStageTable(QString::fromUtf8(document))) {
        return *table;
    }
    const QByteArray ending = lineEndingOf(document);
    if (!document.isEmpty()) {
        document += ending.repeated(document.endsWith(ending) ? 1 : 2);
    }
    document += emptyTableFor(run).replace('\n', ending);
    if (const auto table = findStageTable(QString::fromUtf8(document))) {
        return *table;
    }
    throw InputError(Text::tr("it ends inside a block of code or a comment"));
}

/// A row of the document's table, and the workload and level that it is about.
struct WrittenRow {
    CsvRecord record;
    QString workload;
    int level = 0;
};

QList<WrittenRow> writtenRowsOf(const MarkdownTable& table, const QStringList& keys) {
    QList<WrittenRow> rows;
    QString workload;
    for (const CsvRecord& record : table.rows) {
        const QStringList cells = plainCells(record).fields;
        // An empty cell continues the workload of the row above.
        if (const QString name = cells.value(keys.indexOf("workload")); !name.isEmpty()) {
            workload = name;
        }
        const auto level =
            NumberReader({}, true).read(QString(cells.value(keys.indexOf("level"))).remove(','), "level");
        rows.append({record, workload, static_cast<int>(std::min<double>(level.value_or(0), highestLevel))});
    }
    return rows;
}

/// Rows are matched by their level alone if the table names no workloads, or if the run was imported without a name.
bool matchesByLevelAlone(const RunRecord& run, const QStringList& keys) {
    const QList<WorkloadOutline>& workloads = run.outline.workloads;
    if (keys.contains("workload")) {
        return run.experimentText.isEmpty() && workloads.size() == 1 &&
               workloads.first().name == QLatin1String(unnamedWorkload);
    }
    if (workloads.size() > 1) {
        throw InputError(Text::tr("the run has several workloads, and the table has no `workload` column"));
    }
    return true;
}

/// The new rows get the indent of the table's last line.
void appendRows(QByteArrayList& lines, const MarkdownTable& table, const QList<FigureRow>& rows,
                const QByteArray& ending) {
    int end = table.rows.isEmpty() ? table.header.line + 1 : table.rows.last().line;
    const QByteArray last = lines[end - 1];
    if (!rows.isEmpty() && !last.endsWith('\n') && !last.endsWith('\r')) {
        lines[end - 1] += ending;
    }
    const QByteArray indent = last.first(last.indexOf(last.trimmed()));
    const QStringList headings = plainCells(table.header).fields;
    for (const FigureRow& row : rows) {
        lines.insert(end++, indent + lineOf(row, headings, {}) + ending);
    }
}

BaselineUpdate rewrite(QByteArray& document, const RunRecord& run) {
    const QList<FigureRow> rows = trustedRowsOf(run);
    const MarkdownTable table = findOrAddTable(document, run);
    const QStringList headings = plainCells(table.header).fields;
    const QStringList keys = columnKeys(headings);
    const bool byLevelAlone = matchesByLevelAlone(run, keys);
    QByteArrayList lines = linesOf(document);
    BaselineUpdate update;
    QString firstName;
    QList<FigureRow> unwritten = rows;
    for (const WrittenRow& written : writtenRowsOf(table, keys)) {
        firstName = firstName.isEmpty() ? written.workload : firstName;
        const auto matches = [&](const FigureRow& row) {
            return row.level == written.level &&
                   (byLevelAlone || row.workload.name.simplified().compare(written.workload, Qt::CaseInsensitive) == 0);
        };
        const auto row = std::ranges::find_if(rows, matches);
        const bool isRepeated = row != rows.end() && std::ranges::none_of(unwritten, matches);
        if (isRepeated || (byLevelAlone && written.workload != firstName)) {
            throw InputError(
                Text::tr("line %1: the run cannot tell this row from one above it").arg(written.record.line));
        }
        if (row == rows.end()) {
            update.untouched
                << Text::tr("%1 at %2").arg(written.workload, describeLevel(written.level, LevelUnit::Plain)).trimmed();
            continue;
        }
        // The line keeps its indent and its ending.
        QByteArray& line = lines[written.record.line - 1];
        line.replace(line.indexOf(line.trimmed()), line.trimmed().size(),
                     lineOf(*row, headings, written.record.fields));
        unwritten.removeIf(matches);
        ++update.updated;
    }
    if (byLevelAlone && !firstName.isEmpty()) {
        for (FigureRow& row : unwritten) {
            row.workload.name = firstName;
        }
    }
    appendRows(lines, table, unwritten, lineEndingOf(document));
    update.added = static_cast<int>(unwritten.size());
    document = lines.join();
    return update;
}

} // namespace

BaselineUpdate updateBaseline(const QString& path, const RunRecord& run) {
    QByteArray document = QFileInfo::exists(path) ? readFile(path, 16 * mebibyte) : QByteArray();
    try {
        if (document.contains('\0') ||
            !QStringList{"md", "markdown", "mdx", "txt", ""}.contains(QFileInfo(path).suffix().toLower())) {
            throw InputError(Text::tr("it is not a Markdown document in UTF-8"));
        }
        BaselineUpdate update = rewrite(document, run);
        writeFile(path, document);
        return update;
    } catch (const InputError& error) {
        throw InputError(Text::tr("%1 was left as it is: %2").arg(path, error.message()));
    }
}

} // namespace kneepoint
