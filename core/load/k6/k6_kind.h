#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind k6Kind();

} // namespace kneepoint
