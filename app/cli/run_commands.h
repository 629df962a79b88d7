#pragma once

#include "app/cli/command.h"

namespace kneepoint::cli {

Command runCommand();
Command demoCommand();
Command rerunCommand();
Command checkCommand();
Command tryCommand();

} // namespace kneepoint::cli
