#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind commandKind();

} // namespace kneepoint
