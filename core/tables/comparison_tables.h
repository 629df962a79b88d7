#pragma once

#include "core/analysis/comparison.h"
#include "core/tables/table.h"

namespace kneepoint {

enum class DifferencesOf { Workloads, Steps, ChangedSteps };

/// Each figure at each level against the baseline.
Table differenceTable(const Comparison& comparison, DifferencesOf wanted = DifferencesOf::Workloads);

/// This table has a column for each number, so that programs can read it.
Table fullDifferenceTable(const Comparison& comparison);
Table inputTable(const Comparison& comparison);

} // namespace kneepoint
