#pragma once

#include "ui/charts/chart_content.h"

#include <array>

namespace kneepoint {
class Timeline;
struct RunRecord;
} // namespace kneepoint

namespace kneepoint::ui {

/// CPU, loss and failures, latency and throughput, from top to bottom on a time axis that ends at `end`.
std::array<ChartContent, 4> liveCharts(const RunRecord& run, const Timeline& timeline, double end);

/// Further charts on the same axis: the rest of a media workload's figures, and what targets report of themselves.
QList<ChartContent> detailCharts(const RunRecord& run, const Timeline& timeline, double end);

} // namespace kneepoint::ui
