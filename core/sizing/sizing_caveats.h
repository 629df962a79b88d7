#pragma once

#include "core/sizing/sizing.h"

namespace kneepoint {

/// All that a reader should know beside the rows, with the run's own caveats.
Phrases sizingCaveats(const Sizing& sizing, const RunRecord& run, const CurveFindings& findings);

} // namespace kneepoint
