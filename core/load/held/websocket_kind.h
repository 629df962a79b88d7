#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind webSocketKind();

} // namespace kneepoint
