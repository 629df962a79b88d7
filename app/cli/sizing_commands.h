#pragma once

#include "app/cli/command.h"
#include "core/sizing/sizing.h"

namespace kneepoint::cli {

Command sizeCommand();
Command verifyCommand();

QList<QCommandLineOption> sizingOptions();
bool asksForSizing(const Invocation& invocation);
/// Without any sizing option, what the run remembers. Throws InputError.
SizingRequest sizingRequestOf(const Invocation& invocation, const RunRecord& run);

} // namespace kneepoint::cli
