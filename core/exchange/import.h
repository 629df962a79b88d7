#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Reads a table of stages or the output of `lk load-test`, told apart by content, as a finished run. Throws
/// InputError with the file and the cause.
RunRecord importRun(const QString& path);

} // namespace kneepoint
