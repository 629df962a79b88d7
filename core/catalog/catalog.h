#pragma once

#include "core/experiment/kind.h"

namespace kneepoint {

/// The descriptions of every registered workload and probe.
const Catalog& builtInCatalog();

} // namespace kneepoint
