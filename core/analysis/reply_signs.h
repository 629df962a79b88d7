#pragma once

#include "core/analysis/bottleneck.h"

namespace kneepoint {

/// Looks for signs of a bottleneck by comparing one degraded stage's replies with those of the healthy levels. The
/// arguments must outlive this object.
class ReplySigns {
public:
    ReplySigns(const Curve& curve, const Knee& knee, const StageResult& stage);

    [[nodiscard]] std::optional<Bottleneck> tooManyRequests() const;
    [[nodiscard]] bool servedAsFastAsEver() const;
    /// Users who are turned away come back at once, and turning them away can keep a core busy.
    [[nodiscard]] bool refusalsUseTheCpu() const;
    /// Detects a target that refuses some requests or connections while it serves the others normally.
    [[nodiscard]] std::optional<Bottleneck> refusals() const;
    [[nodiscard]] std::optional<Bottleneck> starvation() const;
    [[nodiscard]] std::optional<Bottleneck> slowNetwork() const;
    /// Detects requests that queue. `coresInUse` is the CPU in use, and is given only if CPU and other waits are ruled
    /// out; without it, no bottleneck is named.
    [[nodiscard]] std::optional<Bottleneck> queueing(std::optional<double> coresInUse) const;

private:
    [[nodiscard]] Measure measure(Metric metric, const QString& step = {}) const;
    [[nodiscard]] double now(Metric metric, const QString& step = {}) const {
        return measure(metric, step)(m_stage).value_or(0);
    }
    /// Returns the metric's lowest value over the healthy levels, which stands for its value without a queue.
    [[nodiscard]] std::optional<double> unloaded(Metric metric, const QString& step = {}) const;
    [[nodiscard]] double shareOfStatus(const QString& code) const;
    [[nodiscard]] Figures figures() const;
    [[nodiscard]] bool isSaturated() const;
    /// The results of the bad levels at which requests were refused.
    [[nodiscard]] QList<WorkloadResult> refusingLevels() const;
    /// The cap on requests at once that fits this stage and most of `levels`, if there is one.
    [[nodiscard]] std::optional<double> commonCap(const QList<WorkloadResult>& levels) const;
    [[nodiscard]] Bottleneck tellRateFromCount() const;

    const Curve& m_curve;
    const Knee& m_knee;
    const StageResult& m_stage;
    /// The workload that is most degraded.
    WorkloadOutline m_workload;
};

} // namespace kneepoint
