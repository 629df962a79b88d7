#pragma once

#include "core/analysis/bottleneck.h"

namespace kneepoint {

/// What the replies of one degraded stage show of a bottleneck, beside those of the healthy levels. The arguments must
/// outlive it.
class ReplySigns {
public:
    ReplySigns(const Curve& curve, const Knee& knee, const StageResult& stage);

    [[nodiscard]] std::optional<Bottleneck> tooManyRequests() const;
    /// Users who are turned away come back at once, and turning them away can keep a core busy.
    [[nodiscard]] bool refusalsUseTheCpu() const;
    /// Some are turned away while the others are served as fast as ever.
    [[nodiscard]] std::optional<Bottleneck> refusals() const;
    [[nodiscard]] std::optional<Bottleneck> starvation() const;
    [[nodiscard]] std::optional<Bottleneck> slowNetwork() const;
    /// Requests wait their turn. Without `idleCores`, the CPU that is in use, they may be waiting for anything.
    [[nodiscard]] std::optional<Bottleneck> queueing(std::optional<double> idleCores) const;

private:
    [[nodiscard]] Measure measure(Metric metric, const QString& step = {}) const;
    [[nodiscard]] double now(Metric metric, const QString& step = {}) const {
        return measure(metric, step)(m_stage).value_or(0);
    }
    /// The least of the healthy levels, which is the figure without a queue.
    [[nodiscard]] std::optional<double> unloaded(Metric metric, const QString& step = {}) const;
    [[nodiscard]] double shareOfStatus(const QString& code) const;
    [[nodiscard]] double steadyRate(const StageResult& stage) const;
    [[nodiscard]] bool servedAsFastAsEver() const;
    [[nodiscard]] bool isSaturated() const;
    [[nodiscard]] Bottleneck tellRateFromCount() const;

    const Curve& m_curve;
    const Knee& m_knee;
    const StageResult& m_stage;
    /// The one that suffers most.
    WorkloadOutline m_workload;
};

} // namespace kneepoint
