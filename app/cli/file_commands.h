#pragma once

#include "app/cli/command.h"

namespace kneepoint::cli {

Command importCommand();
Command exportCommand();

} // namespace kneepoint::cli
