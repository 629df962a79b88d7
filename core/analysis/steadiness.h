#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// From this share on, failures are never just the background.
constexpr double intolerableFailurePercent = 5;

/// What shows that one workload could not go on holding a level, for each of the points. No threshold overrules these.
QList<QList<Symptom>> findUnsteadiness(const QList<CurvePoint>& points, const Curve& curve,
                                       const WorkloadOutline& workload);

/// For each of the first points that were slower than a higher level, which load cannot explain.
QList<symptom::ColdStart> findColdStart(const QList<CurvePoint>& points, const Curve& curve, const QString& workload);

/// Whether a stage's own figures show a queue that would go on growing under a set rate.
bool hasGrowingQueue(const Figures& figures);

} // namespace kneepoint
