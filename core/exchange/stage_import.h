#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Reads a CSV table of stages. Throws InputError with the line, the column and the cause.
RunRecord readStageTable(const QString& text);

} // namespace kneepoint
