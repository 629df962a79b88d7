#pragma once

#include "core/analysis/gate.h"

namespace kneepoint {

/// Which figures of one workload at one level the limits gate, each with its limit.
QList<GateCheck> levelChecks(const FigureRow& baseline, const FigureRow& row, const GateLimits& limits);

/// The times that it took to recover, or for its clients to come back.
QList<GateCheck> waitChecks(const Figures& baseline, const Figures& figures, const GateLimits& limits);

/// The checks of one of its steps.
QList<GateCheck> stepChecks(const Figures& baseline, const Figures& step, const GateLimits& limits);

} // namespace kneepoint
