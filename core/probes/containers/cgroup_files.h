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

/// Its CPU time, throttling, memory and processes. `read` takes a controller and a file's name.
Usage countersOf(bool unified, const std::function<QByteArray(const QString&, const QString&)>& read);

} // namespace kneepoint::cgroupFiles
