#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Reads saved output of `lk load-test`, one stage for each test in it. Empty if the text is no such output.
std::optional<RunRecord> readLkOutput(const QString& text);

} // namespace kneepoint
