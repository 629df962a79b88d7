#pragma once

#include "core/import/import.h"

namespace kneepoint {

/// Makes one run of tests that each hold one level, or of one that holds a ramp. `levels` may be empty. Throws
/// InputError.
Imported stageTogether(QList<Imported> files, const QList<int>& levels);

} // namespace kneepoint
