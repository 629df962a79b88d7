#pragma once

#include "app/cli/command.h"

namespace kneepoint::cli {

Command runCommand();
Command demoCommand();
Command rerunCommand();
Command refineCommand();
Command checkCommand();
Command tryCommand();

} // namespace kneepoint::cli
