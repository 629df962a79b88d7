#pragma once

#include "app/cli/command.h"

namespace kneepoint {
struct RunRecord;
} // namespace kneepoint

namespace kneepoint::cli {

Command listCommand();
Command showCommand();
Command compareCommand();
Command importCommand();

/// The run that the command's first operand names.
RunRecord namedRun(const Invocation& invocation);
void printRun(const Invocation& invocation, const RunRecord& run);

} // namespace kneepoint::cli
