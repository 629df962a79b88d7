#pragma once

#include "core/charts/chart_content.h"
#include "core/sizing/sizing.h"

namespace kneepoint {

/// The cost model over the points that were measured.
ChartContent costChart(const Sizing& sizing);

} // namespace kneepoint
