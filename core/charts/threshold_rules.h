#pragma once

#include "core/charts/chart_content.h"
#include "core/metrics/threshold.h"

namespace kneepoint {

/// A line across a chart for each of the threshold's bounds.
QList<ChartRule> rulesOf(const Threshold& threshold, bool namesWorkload, Ink ink = colour::bad);

} // namespace kneepoint
