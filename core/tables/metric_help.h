#pragma once

#include "core/metrics/figures.h"

namespace kneepoint {

/// What a figure means, in a sentence or two; empty for one whose name says it all.
QString helpOn(Metric metric);

} // namespace kneepoint
