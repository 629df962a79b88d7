#pragma once

#include "core/analysis/comparison.h"
#include "core/tables/table.h"

namespace kneepoint {

/// Each figure at each level against the baseline; only `metric` if one is given.
Table differenceTable(const Comparison& comparison, std::optional<Metric> metric = {});

/// With a column for each number, for programs.
Table fullDifferenceTable(const Comparison& comparison);
Table inputTable(const Comparison& comparison);

} // namespace kneepoint
