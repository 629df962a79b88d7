#pragma once

#include "core/sizing/sizing.h"

namespace kneepoint {

/// One column of the sizing sheet's table.
struct Formula {
    /// Other formulas of its row refer to it as {key}.
    QString key;
    QString text;
    /// For a step of the working, which the table of results has no column for.
    QString heading{};
};

/// `sizeRow` for a spreadsheet: the results first, and then the working. They use the names that `sizingSheet` defines.
QList<Formula> sizingFormulas(const Sizing& sizing);

/// Ends the names that belong to a tier.
QString tierSuffix(qsizetype tier);

[[nodiscard]] bool mayHaveRooms(const Sizing& sizing);

} // namespace kneepoint
