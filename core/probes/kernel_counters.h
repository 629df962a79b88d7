#pragma once

#include "core/metrics/reading.h"

#include <QByteArray>

#include <functional>

namespace kneepoint {

/// Gives a file's content, or nothing if it cannot be read.
using FileReader = std::function<QByteArray(const QString& path)>;

/// What the kernel has counted since it started, by names of our own. What it does not tell is left out.
using KernelCounters = QMap<QString, double>;

/// Pressure stalls, disks and network links.
KernelCounters machineCounters(const FileReader& read);
/// TCP and UDP in the network namespace of a folder such as /proc/1234/net.
KernelCounters socketCounters(const FileReader& read, const QString& folder);

/// Adds the series that two readings of the same counters give.
void putKernelRates(Gauges& gauges, const KernelCounters& before, const KernelCounters& now, Seconds elapsed);

} // namespace kneepoint
