#pragma once

#include "core/metrics/reading.h"

/// A target's own metrics travel in readings as parts that add up over time and over replicas. So a stage's quantile
/// comes from all of its buckets, never from an average of each second's.
namespace kneepoint::series {

/// A series is the sum of its numerators over the sum of its denominators.
QString numerator(const QString& name);
QString denominator(const QString& name);
/// Or it is a quantile of cumulative buckets.
QString bucket(const QString& name, double quantile, double bound);
/// A counter's increase.
QString increase(const QString& name);
/// The value to chart.
QString charted(const QString& name);

bool isPart(const QString& key);
void addParts(Gauges& sums, const Gauges& gauges);

/// Each leaves out what cannot be worked out.
QMap<QString, double> valuesOf(const Gauges& sums);
QMap<QString, double> increasesOf(const Gauges& sums);
QMap<QString, double> chartedIn(const Gauges& gauges);

} // namespace kneepoint::series
