#pragma once

#include "core/experiment/experiment.h"

namespace kneepoint {

/// Gives each workload and probe the sites that its own `on`, or that of `[remote]`, names.
Problems placeOnSites(Experiment& experiment);

} // namespace kneepoint
