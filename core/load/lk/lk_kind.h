#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind lkKind();

} // namespace kneepoint
