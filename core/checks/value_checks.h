#pragma once

#include "core/checks/inspection.h"

namespace kneepoint {

CheckKind valueKind();
CheckKind countsRestoredKind();
CheckKind rowsWrittenKind();

} // namespace kneepoint
