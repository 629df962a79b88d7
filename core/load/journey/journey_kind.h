#pragma once

#include "core/load/workload.h"

namespace kneepoint {

constexpr int mostJourneyUsers = 50'000;

WorkloadKind journeyKind();

} // namespace kneepoint
