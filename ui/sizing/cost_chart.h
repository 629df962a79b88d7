#pragma once

#include "core/analysis/sizing.h"
#include "ui/charts/chart_content.h"

namespace kneepoint::ui {

/// The cost model over the points that were measured.
ChartContent costChart(const Sizing& sizing);

} // namespace kneepoint::ui
