#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// The newest action at or before an event, or null.
const Event* actionBefore(const Event& event, const Evidence& evidence);

/// A sentence for each check of the run that did not pass, then for its outages and its alerts.
Phrases describeEvidence(const RunRecord& run);

/// "check `name` failed: …", for a check that did not pass.
QString describeSetback(const Check& check);

} // namespace kneepoint
