#pragma once

#include "core/analysis/comparison.h"
#include "core/charts/chart_content.h"

namespace kneepoint {

/// Runs' curves, ready to be drawn against each other.
class LoadCharts {
public:
    /// `comparison` must outlive it. Where workloads took turns, `turn` says whose curve is drawn. `colours` has one
    /// for each run, or none.
    LoadCharts(const Comparison& comparison, const QString& turn, const QList<int>& colours = {});

    /// Against the level: throughput, latency, the first step that has a threshold, loss or failures, failed joins,
    /// CPU,
    /// memory and bandwidth. One that has nothing to show has no markers.
    [[nodiscard]] QList<ChartContent> overview() const;
    /// Without `x`, against the level.
    [[nodiscard]] ChartContent plot(Metric y, std::optional<Metric> x = {}) const;
    /// A chart for each step. Without a metric, each shows the one that a threshold judges for it, or else p95.
    [[nodiscard]] QList<ChartContent> steps(std::optional<Metric> y = {}) const;
    /// The figures that one of the curves has.
    [[nodiscard]] QList<Metric> measured() const;

private:
    struct Drawn {
        const RunRecord* run;
        Ink colour;
        const CurveFindings* findings;
    };

    [[nodiscard]] ChartContent blank(const QString& title) const;
    static void addCurve(ChartContent& chart, const Drawn& drawn, Metric y, const Measure& up,
                         std::optional<Metric> x = {});
    /// Of all the runs, those on that step or, without one, on no step.
    [[nodiscard]] QList<Threshold> thresholdsOn(const QString& step) const;
    void addThresholds(ChartContent& chart, Metric y, const QString& step = {}) const;

    QList<Drawn> m_curves;
};

/// The workloads that took turns in any of the runs.
QStringList turnsOf(const Comparison& comparison);

} // namespace kneepoint
