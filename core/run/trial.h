#pragma once

#include "core/run/run_request.h"

namespace kneepoint {

/// The experiment cut down to one second of the lightest load, to see whether it is set up right.
RunRequest trialOf(RunRequest request, const Catalog& catalog);

struct TrialOutcome {
    bool worked = false;
    QString summary{};
};

TrialOutcome judgeTrial(const RunRecord& run);

} // namespace kneepoint
