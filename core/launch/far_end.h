#pragma once

#include "core/common/time.h"

namespace kneepoint {

/// `kneepoint-worker --remote`: starts workers and samples probes for a runner on another machine, over standard input
/// and output alone. It ends, and they with it, when its input closes or falls silent.
int runFarEnd();

/// `kneepoint-worker --hold`: a pod's first process. It waits `patience` for a far end to appear beside it, and ends
/// the pod when that has gone.
int holdPod(Millis patience);

} // namespace kneepoint
