#pragma once

#include "core/analysis/findings.h"

namespace kneepoint {

Phrase conclusionOf(const CurveFindings& findings);
/// A line for each curve, and then for what the checks and drills showed.
Phrase conclusionOf(const RunRecord& run, const Findings& findings);

/// The scalability model of each curve that has one, in a sentence.
Phrases describeScalability(const Findings& findings);

} // namespace kneepoint
