#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

constexpr int mostSearchStages = 40;

/// What a capacity search does next. It is worked out afresh from all stages so far, so a later stage can overturn
/// an earlier one.
struct SearchStep {
    /// Empty when the search is over.
    std::optional<int> level{};
    /// Why it ended without a confirmed bracket; empty if it has one, or found that there is none in its range.
    QString failure{};
};

/// No level has held yet, but the target keeps up with the load, so a higher one may still overturn them.
bool mayStillBeCold(const Curve& curve);

constexpr double usualRefinePercent = 5;

/// By turn, the search that narrows each of the run's brackets that is wider than the precision.
QMap<QString, SearchSpec> searchesToRefine(const RunRecord& run, double precisionPercent = usualRefinePercent);

/// Each end of the bracket must be seen `confirmations` times.
SearchStep nextSearchStep(const SearchSpec& spec, const Curve& curve, int confirmations);

} // namespace kneepoint
