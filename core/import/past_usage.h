#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Gives an imported run's stages what a `promql` probe would have measured, by their times. Throws InputError if the
/// run has no times, and Error if the server does not answer or knows nothing of them.
void addPastUsage(RunRecord& run, const ProbeSpec& probe);

} // namespace kneepoint
