#pragma once

#include "core/load/workload.h"

namespace kneepoint {

WorkloadKind httpKind();

/// For other kinds, whose key of this name means the same.
Field httpField(const QString& key);
/// `method` for kinds in which a body makes it POST.
Field methodByBodyField();

} // namespace kneepoint
