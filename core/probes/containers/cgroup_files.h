#pragma once

#include "core/probes/containers/usage_meter.h"

#include <functional>

/// Reading a cgroup's files, in either version of the hierarchy and wherever they come from.
namespace kneepoint::cgroupFiles {

/// Nothing for "no limit".
Usage::Amount numberOf(const QByteArray& text);
/// The sum of what the pattern's group matches.
Usage::Amount sumIn(const QByteArray& text, const QString& pattern);
Usage::Amount entryIn(const QByteArray& text, const QString& key);
Usage::Amount divided(Usage::Amount amount, Usage::Amount by);

/// The kills in the memory controller's group at `folder`, and in the groups below it.
Usage::Amount oomKillsUnder(const QString& folder);
/// The same for a container, from the /proc/PID/cgroup of one of its processes.
Usage::Amount oomKillsOfContainer(const QString& id, const QByteArray& membership,
                                  const QString& mount = "/sys/fs/cgroup");

/// Its CPU time, throttling, memory, OOM kills and processes. `read` takes a controller and a file's name.
Usage countersOf(bool unified, const std::function<QByteArray(const QString&, const QString&)>& read);

} // namespace kneepoint::cgroupFiles
