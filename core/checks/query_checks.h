#pragma once

#include "core/checks/inspection.h"

namespace kneepoint {

CheckKind sameRowsKind();
CheckKind planKind();

} // namespace kneepoint
