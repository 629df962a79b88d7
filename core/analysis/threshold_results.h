#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// How one stage stands against one threshold.
struct ThresholdResult {
    /// A figure that is absent because requests failed is `Broken`. `Unmeasured` has no such cause.
    enum class Outcome { Met, Broken, Unmeasured };

    /// Narrowed to one metric of one workload, step or probe.
    Threshold threshold;
    std::optional<double> value{};
    Outcome outcome = Outcome::Met;

    [[nodiscard]] bool isBroken() const { return outcome == Outcome::Broken; }
};

/// The workload's metrics that the threshold judges. A limit on errors or on loss judges several.
QList<Metric> metricsJudgedBy(const Threshold& threshold, const WorkloadOutline& workload);

QList<ThresholdResult> checkThresholds(const StageResult& stage, const RunOutline& outline);

/// Many good requests can hide other failures: the clients that are connected do all the talking, and a journey fails
/// only once. But a share of errors that is no worse than the failed requests would say the same twice.
bool addsToFailedRequests(Metric metric, std::optional<double> value, std::optional<double> failedPercent);

} // namespace kneepoint
