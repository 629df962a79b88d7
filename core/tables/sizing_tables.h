#pragma once

#include "core/sizing/sizing.h"
#include "core/tables/table.h"

namespace kneepoint {

QString describe(Resource resource);
QString describe(Reach reach);
/// Of a machine's values, in the order of its members.
QStringList machineHeadings();

/// Each cell's help says how it was worked out.
Table sizingTable(const Sizing& sizing);
/// The same with the columns that are empty.
Table everySizingColumn(const Sizing& sizing);

/// The table with its model and host on every row, since a CSV file has no other place for them.
Table fullSizingTable(const Sizing& sizing, const RunRecord& run);

/// What the first machine carries, or why there is no table.
Phrase sizingConclusion(const Sizing& sizing);

/// The formula, where it came from and how well it fits; empty without a model.
Phrase describeModel(const Sizing& sizing);

} // namespace kneepoint
