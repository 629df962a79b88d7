#include "core/import/markdown_table.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/import/stage_columns.h"
#include <QRegularExpression>

namespace kneepoint {
namespace {

QStringList cellsOf(const QString& line) {
    static const QRegularExpression edges(R"(^\||(?<!\\)\|$)");
    static const QRegularExpression bar(R"((?<!\\)\|)");
    QStringList cells = line.trimmed().remove(edges).split(bar);
    std::ranges::transform(cells, cells.begin(), [](const QString& cell) { return cell.trimmed(); });
    return cells;
}

bool isRule(const QString& line) {
    static const QRegularExpression rule(R"(^(?=.*\|)(?=.*-)[\s|:-]++$)");
    return line.contains(rule);
}

} // namespace

QList<MarkdownTable> tablesIn(const QString& document) {
    static const QRegularExpression lineBreak(R"(\r\n?|\n)");
    static const QRegularExpression fence(R"(^\s*(```|~~~))");
    static const QRegularExpression marker(R"(^\s*<!--\s*kneepoint\s+baseline\s*-->)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QStringList lines = document.split(lineBreak);
    QList<MarkdownTable> tables;
    bool fenced = false;
    bool commented = false;
    bool marked = false;
    for (int index = 0; index + 1 < lines.size(); ++index) {
        fenced = fenced != lines[index].contains(fence);
        marked = marked || (!fenced && lines[index].contains(marker));
        commented =
            (commented || (!fenced && lines[index].trimmed().startsWith("<!--"))) && !lines[index].contains("-->");
        if (fenced || commented || !lines[index].contains('|') || !isRule(lines[index + 1])) {
            continue;
        }
        MarkdownTable table{{index + 1, cellsOf(lines[index])}, {}, marked};
        for (++index; index + 1 < lines.size() && lines[index + 1].contains('|'); ++index) {
            table.rows.append({index + 2, cellsOf(lines[index + 1])});
        }
        tables << table;
    }
    return tables;
}

std::optional<MarkdownTable> findStageTable(const QString& document, const ColumnChoices& choices) {
    QList<MarkdownTable> tables = tablesIn(document);
    tables.removeIf([&](const MarkdownTable& table) {
        const QStringList keys = columnKeys(plainCells(table.header).fields, choices);
        return !keys.contains("level") || std::ranges::none_of(keys, findMetric);
    });
    if (const auto marked = std::ranges::find_if(tables, &MarkdownTable::isMarked); marked != tables.end()) {
        return *marked;
    }
    // Kneepoint writes these two headings itself, so such a table wins over one that a document only quotes.
    const auto isQuoted = [](const MarkdownTable& table) {
        const QStringList headings = plainCells(table.header).fields;
        return !headings.contains("level", Qt::CaseInsensitive) &&
               !headings.contains("connections", Qt::CaseInsensitive);
    };
    if (!std::ranges::all_of(tables, isQuoted)) {
        tables.removeIf(isQuoted);
    }
    if (tables.size() > 1) {
        throw InputError(
            Text::tr(
                "the tables at lines %1 and %2 could both be meant; put the line <!-- kneepoint baseline --> above one")
                .arg(tables[0].header.line)
                .arg(tables[1].header.line));
    }
    return tables.isEmpty() ? std::nullopt : std::optional(tables.first());
}

CsvRecord plainCells(CsvRecord record) {
    static const QRegularExpression link(R"(^\[(.*)\]\([^)]*\)$)");
    static const QRegularExpression wrapped(R"(^(\*\*|__|\*|`)(.+)\1$)");
    static const QRegularExpression escape(R"(\\([[:punct:]]))");
    for (QString& cell : record.fields) {
        cell.replace(link, "\\1").replace(wrapped, "\\2").replace(wrapped, "\\2").replace(escape, "\\1");
    }
    return record;
}

} // namespace kneepoint
