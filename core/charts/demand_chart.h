#pragma once

#include "core/charts/chart_content.h"
#include "core/sizing/sizing.h"

namespace kneepoint {

/// The price of the best few machines against the demand, or their nodes if one of them has no price.
ChartContent demandChart(const Sizing& sizing);

} // namespace kneepoint
