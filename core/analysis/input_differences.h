#pragma once

#include "core/analysis/comparison.h"

namespace kneepoint {

/// What differs among the runs' experiments, with their overrides applied, their hosts and their versions.
QList<InputDifference> inputDifferences(const QList<RunRecord>& runs);

} // namespace kneepoint
