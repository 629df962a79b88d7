#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// A rising rate passes the capacity some time before a queue or a limiter's allowance shows it. This gives the points
/// that the target could not have gone on holding, judged by what it delivered once it was overloaded.
QMap<qsizetype, symptom::Outrun> findOutrunSlices(const QList<CurvePoint>& points, const Curve& curve,
                                                  const WorkloadOutline& workload);

} // namespace kneepoint
