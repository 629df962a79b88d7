#pragma once

#include "core/metrics/reading.h"

/// A target's own metrics travel in readings as parts that add up over time and over replicas. So a stage's quantile
/// comes from all of its buckets, never from an average of each second's.
namespace kneepoint::series {

/// The series that analysis knows by name. One replica's is followed by `@` and its name.
constexpr auto replicas = "replicas";
constexpr auto cpuQuota = "cpu_quota_cores";
constexpr auto throttled = "throttled_percent";
constexpr auto memoryLimit = "memory_limit_mib";
constexpr auto pids = "pids";
constexpr auto pidLimit = "pids_limit";
constexpr auto fullestOpenFiles = "open_files_fullest";
constexpr auto openFileLimit = "open_files_limit";
constexpr auto connections = "connections";
constexpr auto connectionLimit = "connections_limit";
constexpr auto activeSessions = "active_sessions";
constexpr auto lockWaits = "lock_waits";

/// Adds a series whose value over a stage is its mean. Only a charted one has a peak.
void put(Gauges& gauges, const QString& name, double value, bool isCharted = true);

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
