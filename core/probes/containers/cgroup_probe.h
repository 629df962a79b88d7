#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind cgroupKind();

} // namespace kneepoint
