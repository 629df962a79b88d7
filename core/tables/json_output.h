#pragma once

#include "core/analysis/comparison.h"

/// The JSON of the commands and of exports. Keys are added but never renamed; docs/commands.md lists them.
namespace kneepoint {

QJsonObject runSummaryToJson(const RunRecord& run);
QJsonObject runToJson(const RunRecord& run, const Findings& findings);
QJsonObject comparisonToJson(const Comparison& comparison);

} // namespace kneepoint
