#include "core/tables/table.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

QString csvText(QString text) {
    static const QRegularExpression formula(R"(^\s*[=+\-@]|^[\t\r])");
    static const QRegularExpression special(R"([",;\t\r\n])");
    if (text.contains(formula)) {
        text.prepend('\'');
    }
    return text.contains(special) ? QString('"' + text.replace('"', "\"\"") + '"') : text;
}

QString delimited(const Table& table, QChar separator, QString Column::*name) {
    QStringList fields;
    for (const Column& column : table.columns) {
        fields << csvText(column.*name);
    }
    QString text = fields.join(separator) + '\n';
    for (const QList<Cell>& row : table.rows) {
        fields.clear();
        for (const Cell& cell : row) {
            fields << (cell.number ? formatExactly(*cell.number, 12) : csvText(cell.text));
        }
        text += fields.join(separator) + '\n';
    }
    return text;
}

/// The heading row and then the others, each cell through `convert`.
template <typename Convert>
QList<QStringList> gridOf(const Table& table, Convert convert) {
    QList<QStringList> grid(table.rows.size() + 1);
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        grid[0] << convert(table.columns[column].heading);
        for (qsizetype row = 0; row < table.rows.size(); ++row) {
            grid[row + 1] << convert(table.rows[row][column].text);
        }
    }
    return grid;
}

} // namespace

Cell::Cell(std::optional<double> number) : text(number), number(number) {}

void Table::dropEmptyColumns() {
    for (qsizetype column = columns.size(); column-- > 0 && !rows.isEmpty();) {
        if (std::ranges::all_of(rows, [&](const QList<Cell>& row) { return row[column].text.isEmpty(); })) {
            columns.removeAt(column);
            for (QList<Cell>& row : rows) {
                row.removeAt(column);
            }
        }
    }
}

bool Table::isNumeric(qsizetype column) const {
    return std::ranges::any_of(rows, [&](const QList<Cell>& row) { return row[column].number.has_value(); });
}

QString toCsv(const Table& table) {
    return delimited(table, ',', &Column::key);
}

QString toTabbed(const Table& table) {
    return delimited(table, '\t', &Column::heading);
}

QString escapeMarkdown(const QString& text) {
    static const QRegularExpression special(R"(([\\`*_\[\]<>|&~$]))");
    return text.simplified().replace(special, R"(\\1)");
}

QString toMarkdown(const Table& table) {
    QList<QStringList> grid = gridOf(table, escapeMarkdown);
    QStringList rule;
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        rule << (table.isNumeric(column) ? "---:" : "---");
    }
    grid.insert(1, rule);
    QString markdown;
    for (const QStringList& row : std::as_const(grid)) {
        markdown += "| " + row.join(" | ") + " |\n";
    }
    return markdown;
}

QString toPlainText(const Table& table) {
    static const QRegularExpression control(R"([\x00-\x1f\x7f-\x9f])");
    static const QRegularExpression trailingSpace(R"( +$)");
    QList<QStringList> grid = gridOf(table, [](QString text) { return text.replace(control, " "); });
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        qsizetype width = 0;
        for (const QStringList& row : std::as_const(grid)) {
            width = std::max(width, row[column].size());
        }
        const bool numeric = table.isNumeric(column);
        for (QStringList& row : grid) {
            row[column] = numeric ? row[column].rightJustified(width) : row[column].leftJustified(width);
        }
    }
    QString text;
    for (const QStringList& row : std::as_const(grid)) {
        text += row.join("  ").remove(trailingSpace) + '\n';
    }
    return text;
}

} // namespace kneepoint
