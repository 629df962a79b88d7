#pragma once

#include "core/analysis/bottleneck.h"
#include "core/charts/chart_content.h"
#include "core/metrics/timeline.h"

namespace kneepoint {

/// What the charts against time are drawn from.
struct LiveScene {
    RunRecord run{};
    /// One for each stage that has ended.
    QList<Assessment> assessments{};
    Timeline timeline{};
    /// Drawn faintly behind, each stage beneath the stage of the same level.
    std::optional<Timeline> baseline{};
    std::optional<Bottleneck> bottleneck{};
};

/// CPU, loss and failures, latency and throughput, from top to bottom. With `heatOf`, latency is a heat map of that
/// workload.
QList<ChartContent> liveCharts(const LiveScene& scene, const TimeView& view, const QString& heatOf = {});

/// The series that shows the bottleneck. It has no lines if there is none.
ChartContent bottleneckChart(const LiveScene& scene, const TimeView& view);

/// Further charts on the same axis: the rest of a media workload's figures, and what targets report of themselves.
QList<ChartContent> detailCharts(const LiveScene& scene, const TimeView& view);

} // namespace kneepoint
