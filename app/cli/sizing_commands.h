#pragma once

#include "app/cli/command.h"

namespace kneepoint::cli {

Command sizeCommand();
Command exportCommand();

} // namespace kneepoint::cli
