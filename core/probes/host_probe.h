#pragma once

#include "core/probes/probe.h"

#include <QJsonObject>

namespace kneepoint {

/// The whole machine, and whatever runs on it that is neither the target nor Kneepoint.
std::unique_ptr<Probe> makeHostProbe(std::shared_ptr<TargetProcesses> targets);

/// The same as a probe that an experiment names, for a server that runs nothing but the target.
ProbeKind hostKind();

/// The machine's name, CPU, cores, memory, kernel and file limit.
QJsonObject describeHost();

} // namespace kneepoint
