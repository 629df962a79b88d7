#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// Whether the events on held connections answer the clients' own messages.
bool makesRoundTrips(const QList<CurvePoint>& points, const Curve& curve, const WorkloadOutline& workload);

/// Looks at one point for signs that clients who only listen get fewer events than the server means to send.
std::optional<Symptom> findMissedEvents(const QList<CurvePoint>& points, qsizetype index, const Curve& curve,
                                        const WorkloadOutline& workload);

} // namespace kneepoint
