#pragma once

#include "core/analysis/comparison.h"
#include "core/tables/table.h"

class QJsonArray;

namespace kneepoint {

/// A row for each run, the best first.
Table scorecardTable(const Comparison& comparison);
QJsonArray scorecardsToJson(const Comparison& comparison);

} // namespace kneepoint
