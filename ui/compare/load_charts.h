#pragma once

#include "core/analysis/comparison.h"
#include "ui/charts/chart_content.h"

namespace kneepoint::ui {

/// The runs' curves against load: throughput, latency, loss or failures, and CPU. Where workloads took turns,
/// `turn` says whose curve is drawn.
std::array<ChartContent, 4> loadCharts(const Comparison& comparison, const QString& turn);

} // namespace kneepoint::ui
