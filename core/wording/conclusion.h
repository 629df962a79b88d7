#pragma once

#include "core/analysis/findings.h"
#include "core/wording/answer.h"

namespace kneepoint {

/// Whether the stage's level means nothing, because each workload has its own.
bool hasOwnLevels(const Curve& curve);

Phrase conclusionOf(const CurveFindings& findings);
/// A line for each curve, and then for what the checks and drills showed.
Phrase conclusionOf(const RunRecord& run, const Findings& findings);

/// The same with the one sentence that matters most in front.
Answer answerOf(const RunRecord& run, const Findings& findings);

/// "200 requests/s", "at least 400 requests/s" or "under 50 requests/s". Empty without a trusted level.
QString describeCapacity(const Knee& knee, LevelUnit unit);
/// Also empty wherever the conclusion names no capacity.
QString describeCapacity(const CurveFindings& findings);

/// The scalability model of each curve that has one, in a sentence.
Phrases describeScalability(const Findings& findings);

} // namespace kneepoint
