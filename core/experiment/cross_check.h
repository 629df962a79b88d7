#pragma once

#include "core/experiment/experiment.h"

namespace kneepoint {

/// What is wrong between tables that are each valid on their own. The problems have no line yet.
Problems crossCheck(const Experiment& experiment);

} // namespace kneepoint
