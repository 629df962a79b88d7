#pragma once

#include "core/experiment/experiment.h"

namespace kneepoint {

/// A sentence for each probe of the target's CPU that finds nothing now. It may block. It does not ask probes on other
/// machines, nor any if the run's demo server or hooks may yet start the target.
QStringList probesThatFindNothing(const Experiment& experiment);

} // namespace kneepoint
