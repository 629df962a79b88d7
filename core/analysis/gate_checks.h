#pragma once

#include "core/analysis/gate.h"

namespace kneepoint {

/// Which figures of one workload at one level the limits gate, each with its limit.
QList<GateCheck> levelChecks(const FigureRow& baseline, const FigureRow& row, const GateLimits& limits);

/// The same for one of its steps.
QList<GateCheck> stepChecks(const Figures& baseline, const Figures& step, const GateLimits& limits);

} // namespace kneepoint
