#pragma once

#include <QString>

namespace kneepoint {

/// While one lives, `formatNumber` on its thread writes numbers as the window's language does. Files and the terminal
/// never use it, so they read the same everywhere.
class LocalNumbers {
public:
    LocalNumbers() { ++depth; }
    Q_DISABLE_COPY_MOVE(LocalNumbers)
    ~LocalNumbers() { --depth; }

    static bool areInUse() { return depth > 0; }

private:
    static inline thread_local int depth = 0;
};

} // namespace kneepoint
