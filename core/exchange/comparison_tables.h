#pragma once

#include "core/analysis/comparison.h"
#include "core/exchange/table.h"

namespace kneepoint {

/// Each figure at each level against the baseline; only `metric` if one is given.
Table differenceTable(const Comparison& comparison, std::optional<Metric> metric = {});

Table inputTable(const Comparison& comparison);

} // namespace kneepoint
