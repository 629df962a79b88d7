#pragma once

#include <QStringList>

#include <optional>

namespace kneepoint {

/// Reads the numbers of one table as people type them. Whether "1,050" is about one or about a thousand is decided
/// by the table's other numbers, never by this machine's locale.
class NumberReader {
public:
    /// `cells` are all of the table's numeric cells. Between commas, a point is a decimal mark unless the cells
    /// show otherwise.
    NumberReader(const QStringList& cells, bool commaSeparated);

    /// Empty for a cell such as "", "-" or "n/a". `unit` may follow the number. Throws InputError.
    [[nodiscard]] std::optional<double> read(const QString& cell, const QString& unit) const;

private:
    bool m_pointIsDecimal = false;
    bool m_commaIsDecimal = false;
    bool m_commaSeparated;
};

} // namespace kneepoint
