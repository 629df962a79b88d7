#pragma once

#include "core/analysis/diagnosis.h"

namespace kneepoint {

/// A rising rate exceeds the capacity some time before a queue or a rate limiter shows it. This returns the points that
/// the target could not have sustained, judged by what it delivered once overloaded.
QMap<qsizetype, symptom::Outrun> findOutrunSlices(const QList<CurvePoint>& points, const Curve& curve,
                                                  const WorkloadOutline& workload);

/// Journeys reach their last steps only after their think time, so under a rising rate those steps get the load of an
/// earlier slice. This marks the slices above the load that they got. `diagnoses` has one entry for each point.
void markLaggingSlices(QList<Diagnosis>& diagnoses, const QList<CurvePoint>& points, const Curve& curve);

} // namespace kneepoint
