#pragma once

#include "core/common/descriptor.h"

#include <QString>

namespace kneepoint {

/// Marks a run as being written. The kernel drops the lock however its holder ends, so a run that is stored as
/// running but is not locked was interrupted. Unlike a stored pid, it cannot be fooled by reuse or a reboot.
class RunLock {
public:
    /// Throws Error when the run is already locked.
    RunLock(const QString& storePath, qint64 run);

    static bool isHeld(const QString& storePath, qint64 run);

private:
    Descriptor m_file;
};

} // namespace kneepoint
