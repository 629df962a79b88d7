#pragma once

#include "app/cli/command.h"

namespace kneepoint::cli {

Command gateCommand();
Command baselineCommand();

} // namespace kneepoint::cli
