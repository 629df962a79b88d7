#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind journeyKind();

} // namespace kneepoint
