#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind httpKind();

} // namespace kneepoint
