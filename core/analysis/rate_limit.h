#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// No pool or cap is smaller than one, so a target that serves fewer requests at once is held back by something else.
constexpr double fewerThanOne = 0.5;

/// People set limits such as 200, 250 or 1,200 a second, and a rate limiter keeps to them exactly. `tolerance` is a
/// share of the rate.
bool isRoundRate(double rate, double tolerance = 0.004);

/// The successes a second, without any burst at the start of the stage.
double steadyRateOf(const Figures& figures);

/// How many requests a target that refused some was serving at once, on average.
double servedAtOnce(const Figures& figures);

/// Whether a cap of that many requests at once would have served and refused as the figures show.
bool fitsCap(double places, const Figures& figures, const WorkloadOutline& workload);

/// Returns the cap on requests at once that fits the figures, if there is one.
std::optional<double> capThatFits(const Figures& figures, const WorkloadOutline& workload);

/// Whether a rate is round for a second or for a minute, as closely as the workload's arrivals can show that.
bool isUsualLimit(double rate, const WorkloadOutline& workload);

/// A limiter without a burst passes every second or third of evenly spaced requests, which is less than its limit.
bool mayPassBySpacing(const WorkloadResult& workload);

/// Whether the stage served more at its start than chance explains, as a rate limiter with a burst allowance does.
bool showsBurst(const Figures& figures);

/// Whether a median latency shows that the requests which are served wait in no queue.
constexpr bool isAsFastAsEver(double ms, double usualMs) {
    return ms <= 1.5 * usualMs + 5;
}

/// Finds the levels that a rate limiter let through only because its burst allowance outlasted the stage. A higher
/// level has to show the limit. The keys are indices into `points`.
QMap<qsizetype, symptom::Outrun> findLevelsOnBurst(const QList<CurvePoint>& points, const Curve& curve,
                                                   const WorkloadOutline& workload);

} // namespace kneepoint
