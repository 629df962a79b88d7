#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Reads a CSV table of stages as a finished run. Throws InputError with the line, the column and the cause.
RunRecord importStageTable(const QString& path);

} // namespace kneepoint
