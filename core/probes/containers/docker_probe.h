#pragma once

#include "core/probes/probe.h"

namespace kneepoint {

ProbeKind dockerKind();

} // namespace kneepoint
