#pragma once

#include "core/checks/inspection.h"

namespace kneepoint {

CheckKind logKind();

} // namespace kneepoint
