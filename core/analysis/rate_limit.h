#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// People set limits such as 200, 250 or 1,200 a second, and a rate limiter keeps to them exactly. `tolerance` is a
/// share of the rate.
bool isRoundRate(double rate, double tolerance = 0.004);

/// Whether a median latency shows that the requests which are served wait in no queue.
constexpr bool isAsFastAsEver(double ms, double usualMs) {
    return ms <= 1.5 * usualMs + 5;
}

/// Finds the levels that a rate limiter let through only because its burst allowance outlasted the stage. A higher
/// level has to show the limit. The keys are indices into `points`.
QMap<qsizetype, symptom::Outrun> findLevelsOnBurst(const QList<CurvePoint>& points, const Curve& curve,
                                                   const WorkloadOutline& workload);

} // namespace kneepoint
