#pragma once

#include "core/analysis/comparison.h"

namespace kneepoint {

/// A line for each curve of each run after the first. Of one run alone, it is that run's conclusion.
Phrase conclusionOf(const Comparison& comparison);
Phrases caveatsOf(const Comparison& comparison);

} // namespace kneepoint
