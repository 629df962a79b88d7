#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// From this percentage on, failures always count as a symptom and never as background noise.
constexpr double intolerableFailurePercent = 5;

/// Returns, for each point, the symptoms that the workload could not sustain that level. No threshold overrules them.
QList<QList<Symptom>> findUnsteadiness(const QList<CurvePoint>& points, const Curve& curve,
                                       const WorkloadOutline& workload);

/// Returns a symptom for each of the first points that was slower than a higher level, which load cannot explain.
QList<symptom::ColdStart> findColdStart(const QList<CurvePoint>& points, const Curve& curve, const QString& workload);

/// Whether a stage's own figures show a queue that would go on growing under a set rate.
bool hasGrowingQueue(const Figures& figures);

} // namespace kneepoint
