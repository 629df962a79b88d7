#pragma once

#include "core/analysis/saturation.h"
#include "core/analysis/threshold_results.h"

#include <variant>

namespace kneepoint {

/// The stage reached an abort limit, or an imported table calls it degraded. The text is `StageResult::breach`.
struct StatedBreach {
    QString text;
};
/// Why a stage is degraded.
using Breach = std::variant<StatedBreach, ThresholdResult, Check>;

/// These symptoms come from the shape of a curve. Most apply only where no threshold judges the figure.
namespace symptom {
struct Failures {
    QString workload;
    Metric metric;
    double percent;
};
struct NoThroughput {
    QString workload;
};
/// The tail latency of a workload, or of one of its steps, jumped far above that of the lower levels.
struct LatencyJump {
    QString workload;
    QString step;
    double usualMs;
    double ms;
    Metric metric = metric::p95;
};
struct Plateau {
    QString workload;
    LoadPoint corner;
    LoadPoint here;
    /// Set if `here` is of a higher level than the one that has the symptom.
    std::optional<int> laterLevel{};
};
struct CostJump {
    double cores;
    double expectedCores;
};
/// The next seven symptoms count whatever the thresholds say. The first two occur under a set rate, when requests wait
/// ever longer or too few finish.
struct GrowingQueue {
    QString workload;
    double msPerSecond;
};
struct Shortfall {
    QString workload;
    double finished;
    double offered;
};
/// The level was offered more than the target delivered later, once it was overloaded. It passed because it was a brief
/// slice of a ramp, or on a rate limiter's burst allowance.
struct Outrun {
    enum class Cause { Ramp, LaggingRamp, Burst };

    QString workload;
    double capacity;
    Cause cause = Cause::Ramp;
};
/// Clients that only listen get fewer events a second than at lower levels.
struct FewerEvents {
    QString workload;
    double usualEach;
    double each;
};
/// The target is out of CPU at the lowest level, and sends more listeners no more events than it sent there.
struct NoMoreEvents {
    QString workload;
    double perSecond;
};
struct Starved {
    QString workload;
    double clients;
    int of;
};
/// Replies are much smaller and much faster than at lower levels, so they may be error pages.
struct OtherReplies {
    QString workload;
    double usualBytes;
    double bytes;
};
/// The first levels were slower than a higher one.
struct ColdStart {
    QString workload;
    double earlyMs;
    double laterMs;
};
} // namespace symptom

using Symptom =
    std::variant<Breach, symptom::Failures, symptom::NoThroughput, symptom::LatencyJump, symptom::Plateau,
                 symptom::CostJump, symptom::GrowingQueue, symptom::Shortfall, symptom::Outrun, symptom::FewerEvents,
                 symptom::NoMoreEvents, symptom::Starved, symptom::OtherReplies, symptom::ColdStart>;

/// The threshold that a symptom broke, or null.
const ThresholdResult* thresholdIn(const Symptom& symptom);

} // namespace kneepoint
