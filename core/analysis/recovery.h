#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// A target that an overload has left sick fails at levels that it held before. That says nothing of its capacity, so
/// this voids such a stage, and the bad ones between it and the overload. The stages are in the order of time.
void flagUnrecovered(QList<AssessedStage>& stages, const RunOutline& outline);

/// Whether a stage delivered much less than one that held, as a sick target does and a merely overloaded one does not.
bool hasCollapsed(std::optional<double> throughput, std::optional<double> held);

} // namespace kneepoint
