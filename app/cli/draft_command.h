#pragma once

#include "app/cli/command.h"

namespace kneepoint::cli {

Command draftCommand();

} // namespace kneepoint::cli
