#pragma once

#include "core/analysis/sizing.h"
#include "core/charts/chart_content.h"

namespace kneepoint {

/// The cost model over the points that were measured.
ChartContent costChart(const Sizing& sizing);

} // namespace kneepoint
