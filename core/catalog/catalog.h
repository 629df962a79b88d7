#pragma once

#include "core/experiment/kind.h"

namespace kneepoint {

/// The descriptions of every registered workload, probe and check.
const Catalog& builtInCatalog();

} // namespace kneepoint
