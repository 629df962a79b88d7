#pragma once

#include "app/cli/command.h"
#include "core/sizing/sizing.h"

namespace kneepoint::cli {

Command sizeCommand();

QList<QCommandLineOption> sizingOptions();
SizingRequest sizingRequestOf(const Invocation& invocation);

} // namespace kneepoint::cli
