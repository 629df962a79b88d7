#pragma once

#include "core/experiment/run_record.h"
#include "core/metrics/run_seconds.h"

namespace kneepoint {

/// Writes the run's report, its JSON, its experiment and a CSV for each table of its evidence. The folder appears whole
/// or not at all, and one that has anything in it is refused. Throws InputError.
void exportEvidence(const RunRecord& stored, const QString& folder, const RunSeconds& seconds);

} // namespace kneepoint
