#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind readinessKind();

} // namespace kneepoint
