#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind rtpKind();

} // namespace kneepoint
