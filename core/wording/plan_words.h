#pragma once

#include "core/experiment/experiment.h"

namespace kneepoint {

/// What is sent besides the stages' own load, a sentence for each workload that logs in.
QStringList describeLogins(const Experiment& experiment);

} // namespace kneepoint
