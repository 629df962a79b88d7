#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind webRtcKind();

} // namespace kneepoint
