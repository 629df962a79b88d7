#include "core/import/stage_import.h"

#include "core/analysis/verdict.h"
#include "core/common/csv_reader.h"
#include "core/common/error.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/experiment/suggest.h"
#include "core/import/number_reader.h"
#include "core/metrics/reading.h"

#include <QRegularExpression>

#include "core/analysis/figure_rows.h"
#include "core/import/markdown_table.h"
#include "core/import/stage_columns.h"
#include <QSet>
#include <cmath>

namespace kneepoint {
namespace {

constexpr int mostLinesAboveHeader = 50;
constexpr qsizetype mostColumns = 500;
constexpr auto targetProbe = "target";

struct Sheet {
    QChar separator;
    QList<CsvRecord> records;
    /// People write a row of a document once, so a second at the same level is something else.
    bool allowsRepeats = true;
};

/// The header is the first line with a `level` column, and it shows the separator.
Sheet findTable(const QString& text) {
    static const QRegularExpression header(R"((?:^|[,;\t|])\h*"?\h*(?:level|connections)\h*"?\h*(?:[,;\t|]|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    if (const auto table = findStageTable(text)) {
        Sheet sheet{',', {plainCells(table->header)}, false};
        std::ranges::transform(table->rows, std::back_inserter(sheet.records), plainCells);
        return sheet;
    }
    const QString lines = QString(text).replace("\r\n", "\n").replace('\r', '\n');
    for (int line = 0; line < mostLinesAboveHeader; ++line) {
        const QString candidate = lines.section('\n', line, line);
        const QChar separator = commonestSeparator(candidate);
        if (candidate.contains(header) && candidate.contains(separator)) {
            return {separator, readCsv(lines.section('\n', line), separator, line + 1)};
        }
    }
    throw InputError(Text::tr("this is no result of a tool that Kneepoint knows, nor a table of stages: none of the "
                              "first %1 lines is a header with a `level` column and at least one more")
                         .arg(mostLinesAboveHeader));
}

class Importer {
public:
    explicit Importer(Sheet sheet)
        : m_records(std::move(sheet.records)), m_numbers({}, false), m_allowsRepeats(sheet.allowsRepeats) {
        const CsvRecord header = m_records.takeFirst();
        // A spreadsheet's totals, or the end of a Markdown code block.
        static const QRegularExpression footer(R"(^(```|(grand )?totals?:?$))",
                                               QRegularExpression::CaseInsensitiveOption);
        if (!m_records.isEmpty() && m_records.last().fields.first().contains(footer)) {
            m_records.removeLast();
        }
        if (m_records.isEmpty() || m_records.size() > mostStages || header.fields.size() > mostColumns) {
            throw InputError(Text::tr("a table takes 1 to %1 rows below its header, and at most %2 columns")
                                 .arg(mostStages)
                                 .arg(mostColumns));
        }
        readHeader(header);
        QStringList cells;
        for (const CsvRecord& record : std::as_const(m_records)) {
            checkWidth(record);
            for (const QString& key : std::as_const(m_keys)) {
                cells << (findMetric(key) != nullptr || statusOfColumn(key) ? cell(record, key) : QString());
            }
        }
        m_numbers = NumberReader(cells, sheet.separator == ',');
    }

    RunRecord run() {
        QString previousStage;
        QSet<std::pair<QString, int>> seen;
        for (const CsvRecord& record : std::as_const(m_records)) {
            const QString stage = cell(record, "stage");
            const QString workload = workloadOf(record);
            const int level = levelOf(record);
            if (!m_allowsRepeats && !m_run.warnings.isEmpty() && seen.contains({workload, level})) {
                reject(record, Text::tr("only a column that is ignored tells this row from one above it; give each a "
                                        "workload's name of its own"));
            }
            seen.insert({workload, level});
            if (stage.isEmpty() || stage != std::exchange(previousStage, stage) ||
                m_run.stages.last().header.level != level || m_run.stages.last().workloads.contains(workload)) {
                StageResult& added = m_run.stages.emplace_back();
                added.header = {.index = static_cast<int>(m_run.stages.size() - 1), .level = level};
                added.complete = true;
            }
            readRow(record, workload, m_run.stages.last());
        }
        assignTurns();
        return m_run;
    }

private:
    [[noreturn]] static void reject(const CsvRecord& record, const QString& message) {
        throw InputError(Text::tr("line %1: %2").arg(QString::number(record.line), message));
    }

    void readHeader(const CsvRecord& header) {
        QStringList known{"level", "workload",   "workload_level", "stage",       "verdict",
                          "flags", "host_cores", "host",           "profile_part"};
        for (const MetricDef& definition : allMetrics()) {
            known << definition.metric.name();
        }
        // A column such as `event` or `drop` is more likely the user's own than a slip.
        QStringList misspelt = known;
        misspelt.removeIf([](const QString& key) {
            return QStringList{"events", "drops", "connected", "reconnects", "heartbeats", "backlog"}.contains(key);
        });
        const QStringList keys = columnKeys(header.fields);
        std::ranges::copy_if(keys, std::back_inserter(known),
                             [](const QString& key) { return statusOfColumn(key).has_value(); });
        m_levelUnit = header.fields.value(keys.indexOf("level")).contains("connections", Qt::CaseInsensitive)
                          ? LevelUnit::Connections
                          : LevelUnit::Plain;
        for (const QString& heading : header.fields) {
            const QString& key = keys[m_keys.size()];
            if (known.contains(key) && m_keys.contains(key)) {
                reject(header, Text::tr("the column `%1` appears twice").arg(key));
            }
            // Ignoring a misspelt `loss_percent` would hide a knee.
            if (!key.isEmpty() && !known.contains(key) && !closestTo(key, misspelt).isEmpty()) {
                reject(header, Text::tr("unknown column `%1`; %2").arg(heading, suggest(key, known)));
            }
            if (!key.isEmpty() && !known.contains(key)) {
                m_run.warnings << Text::tr("The column `%1` was ignored.").arg(heading.simplified().left(60));
            }
            m_keys << key;
        }
        while (m_keys.last().isEmpty()) {
            m_keys.removeLast();
        }
        if (std::ranges::none_of(m_keys, findMetric)) {
            reject(header,
                   Text::tr("no column holds a figure; add one such as `throughput`, `p95_ms` or `loss_percent`"));
        }
    }

    void checkWidth(const CsvRecord& record) const {
        if (record.fields.size() < m_keys.size() || !record.fields.mid(m_keys.size()).join("").isEmpty()) {
            reject(record, Text::tr("%1 values where the header has %2 columns; look for a cut-off row, a note below "
                                    "the table, or a decimal comma without quotes")
                               .arg(record.fields.size())
                               .arg(m_keys.size()));
        }
    }

    [[nodiscard]] QString cell(const CsvRecord& record, const QString& key) const {
        return record.fields.value(m_keys.indexOf(key));
    }

    [[nodiscard]] std::optional<double> number(const CsvRecord& record, const QString& key,
                                               const QString& unit = {}) const {
        try {
            const auto value = m_numbers.read(cell(record, key), unit);
            if (unit == u"%" && value > 100) {
                throw InputError(Text::tr("`%1` is more than 100 %").arg(cell(record, key)));
            }
            return value;
        } catch (const InputError& error) {
            reject(record, Text::tr("column `%1`: %2").arg(key, error.message()));
        }
    }

    [[nodiscard]] int levelOf(const CsvRecord& record, const QString& key = "level") const {
        const double level = number(record, key).value_or(0);
        if (level < 1 || level > highestLevel || level != std::floor(level)) {
            reject(record, Text::tr("`%1` must be a whole number from 1 to %2, not `%3`")
                               .arg(key, QString::number(highestLevel), cell(record, key)));
        }
        return static_cast<int>(level);
    }

    QString workloadOf(const CsvRecord& record) {
        QList<WorkloadOutline>& workloads = m_run.outline.workloads;
        QString name = cell(record, "workload").simplified().left(200);
        // A spreadsheet's merged cells name a workload only on its first row.
        if (name.isEmpty()) {
            name = m_lastWorkload;
        }
        const auto known = std::ranges::find_if(
            workloads, [&](const WorkloadOutline& each) { return each.name.compare(name, Qt::CaseInsensitive) == 0; });
        m_lastWorkload = known == workloads.end()
                             ? workloads.emplace_back(WorkloadOutline{.name = name, .levelUnit = m_levelUnit}).name
                             : known->name;
        if (workloads.size() > mostTables) {
            reject(record, Text::tr("a table takes at most %1 workloads").arg(mostTables));
        }
        return m_lastWorkload;
    }

    void readRow(const CsvRecord& record, const QString& name, StageResult& stage) {
        WorkloadResult& workload = stage.workloads[name];
        workload.level =
            cell(record, "workload_level").isEmpty() ? stage.header.level : levelOf(record, "workload_level");
        if (workload.level != stage.header.level) {
            std::ranges::find(m_run.outline.workloads, name, &WorkloadOutline::name)->fixedLevel = true;
        }
        stage.header.workloadLevels[name] = workload.level;
        readJudgement(record, stage);
        if (const QString part = cell(record, "profile_part").toLower(); part == u"aftermath") {
            stage.header.part = {.followsHigher = true, .entry = stage.header.index};
        } else if (part == u"slice") {
            stage.header.part = {.slope = {1.0 * stage.header.level, 1.0 * stage.header.level, 1s}};
        }
        for (const QString& key : std::as_const(m_keys)) {
            if (const auto code = statusOfColumn(key); code && number(record, key) > 0) {
                workload.statuses[*code] = std::llround(std::min(*number(record, key), 1e18));
            }
            const MetricDef* definition = findMetric(key);
            if (definition == nullptr) {
                continue;
            }
            const auto value = number(record, key, unitSymbol(definition->unit));
            if (!definition->isOfProbes()) {
                workload.figures.set(definition->metric, value);
            } else if (definition->has(MetricRole::OfHost)) {
                stage.probes[hostProbe].set(definition->metric, value);
            } else {
                stage.probes[targetProbe].set(definition->metric, value);
                m_run.outline.probes = QStringList{targetProbe};
            }
        }
        if (!m_keys.contains("units") && m_keys.contains("throughput")) {
            workload.figures.set(metric::units, workload.figures[metric::throughput]);
            std::ranges::find(m_run.outline.workloads, name, &WorkloadOutline::name)->workUnit = WorkUnit::Requests;
        }
        readHostCores(record, stage);
    }

    void readJudgement(const CsvRecord& record, StageResult& stage) const {
        static const QRegularExpression separators(R"([\s,;]+)");
        const QStringList known(flagName.names.begin(), flagName.names.end());
        bool voided = false;
        for (const QString& name :
             cell(record, "flags").toLower().replace('-', '_').split(separators, Qt::SkipEmptyParts)) {
            if (!known.contains(name)) {
                reject(record, Text::tr("unknown flag `%1`; %2").arg(name, suggest(name, known)));
            }
            voided = voided || voidsStage(*flagName.parse(name));
            stage.statedFlags << name;
        }
        stage.statedFlags.removeDuplicates();
        const auto verdict = verdictName.parse(cell(record, "verdict").toLower());
        if (!verdict && !cell(record, "verdict").isEmpty()) {
            reject(record, Text::tr("`verdict` must be ok, degraded, invalid or observed"));
        }
        stage.complete = stage.complete && (verdict != Verdict::Invalid || voided);
        if (verdict == Verdict::Degraded) {
            stage.breach = Text::tr("the imported table marks it degraded");
        }
    }

    void readHostCores(const CsvRecord& record, const StageResult& stage) {
        if (const auto cores = number(record, "host_cores")) {
            if (m_run.host.value("cores").toDouble(*cores) != *cores) {
                reject(record,
                       Text::tr("`host_cores` differs from the rows above; import each machine's stages on their own"));
            }
            m_run.host["cores"] = *cores;
        }
        if (stage.probes.value(hostProbe)[metric::otherCpu] > 0 && !m_keys.contains("host_cores")) {
            reject(record, Text::tr("`other_cpu_cores` cannot be judged without a `host_cores` column"));
        }
    }

    void assignTurns() {
        QMap<std::pair<QString, int>, int> repeats;
        for (StageResult& stage : m_run.stages) {
            if (stage.workloads.size() < m_run.outline.workloads.size()) {
                QStringList names = stage.workloads.keys();
                names.removeIf([this](const QString& name) { return m_run.outline.workload(name).fixedLevel; });
                stage.header.turn = names.join(" + ");
            }
            stage.header.repeat = ++repeats[{stage.header.turn, stage.header.level}];
        }
    }

    QList<CsvRecord> m_records;
    QStringList m_keys;
    NumberReader m_numbers;
    bool m_allowsRepeats;
    LevelUnit m_levelUnit = LevelUnit::Plain;
    QString m_lastWorkload = unnamedWorkload;
    RunRecord m_run;
};

} // namespace

RunRecord readStageTable(const QString& text) {
    return Importer(findTable(text)).run();
}

} // namespace kneepoint
