#pragma once

#include "app/cli/command.h"

namespace kneepoint {
struct RunRecord;
} // namespace kneepoint

namespace kneepoint::cli {

Command listCommand();
Command showCommand();
Command evidenceCommand();
Command compareCommand();

/// The run that the command's first operand names.
RunRecord namedRun(const Invocation& invocation);
QList<RunRecord> namedRuns(const Invocation& invocation);
void printRun(const Invocation& invocation, const RunRecord& stored);
void printComparison(const Invocation& invocation, const QList<RunRecord>& runs);

} // namespace kneepoint::cli
