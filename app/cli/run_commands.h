#pragma once

#include "app/cli/command.h"
#include "core/run/run_request.h"

namespace kneepoint::cli {

/// The options that say where the load comes from and goes to.
QList<QCommandLineOption> targetOptions();
QList<Override> overridesOf(const Invocation& invocation);

/// Makes one run, showing its progress and asking for consent. Throws Error if it could not be stored.
RunRecord carryOutOnce(const Invocation& invocation, const RunRequest& request);

Command runCommand();
Command demoCommand();
Command rerunCommand();
Command refineCommand();
Command checkCommand();
Command tryCommand();

} // namespace kneepoint::cli
