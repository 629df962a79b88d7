#pragma once

#include <QStringList>

#include "core/common/phrase.h"
#include <optional>

namespace kneepoint {

/// A number, a text, or empty for what was not measured.
struct Cell {
    enum class Tone { Plain, Good, Bad, Doubtful };

    Cell() = default;
    Cell(Phrase text, Tone tone = Tone::Plain) : text(std::move(text)), tone(tone) {}
    Cell(const QString& text, Tone tone = Tone::Plain) : text(text), tone(tone) {}
    Cell(std::optional<double> number);
    Cell(double number) : Cell(std::optional(number)) {}

    /// For a number, its rounded form.
    Phrase text;
    std::optional<double> number;
    Tone tone = Tone::Plain;
    /// Where it came from.
    Phrase help;
};

struct Column {
    /// For people.
    QString heading;
    /// For programs; the same in every language.
    QString key{};
    /// What its figures mean.
    QString help{};
};

/// What the window, the terminal, Markdown and CSV all draw from.
struct Table {
    QList<Column> columns;
    QList<QList<Cell>> rows;

    void dropEmptyColumns();
    [[nodiscard]] bool isNumeric(qsizetype column) const;
};

/// RFC 4180 with decimal points in every locale. Text that a spreadsheet would run as a formula gains an apostrophe.
QString toCsv(const Table& table);
/// The same between tabs and under the headings, which spreadsheets and documents paste as a table.
QString toTabbed(const Table& table);
QString toMarkdown(const Table& table);
QString toPlainText(const Table& table);

/// Makes Markdown show the text as it is.
QString escapeMarkdown(const QString& text);

} // namespace kneepoint
