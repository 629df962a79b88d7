#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind sseKind();

} // namespace kneepoint
