#pragma once

#include "core/analysis/curve.h"
#include "core/wording/answer.h"

namespace kneepoint {

/// A sentence or two for each fall of the load and each reconnect storm. Of repeats, the worst speaks.
QList<Answer> describeAftermath(const RunRecord& run, const Curve& curve);

/// The same in a few words, for a stage's notes.
Phrases aftermathRemarks(const Figures& figures);

} // namespace kneepoint
