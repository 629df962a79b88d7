#pragma once

#include "core/analysis/findings.h"

namespace kneepoint {

/// Two runs' CPU milliseconds for each unit of work.
struct CpuCosts {
    double baseline = 0;
    /// Empty if the other run did not measure it at all of those levels.
    std::optional<double> other;
};

/// Over the healthy levels of the baseline that both runs trust. Each counts by the baseline's work there, so that a
/// light level, where CPU is measured worst, counts least. Empty if the baseline has no such level with a cost.
std::optional<CpuCosts> compareCpuCosts(const CurveFindings& baseline, const Curve& other);

} // namespace kneepoint
