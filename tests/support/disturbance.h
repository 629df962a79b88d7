#pragma once

#include "core/common/descriptor.h"
#include "core/common/time.h"

#include <QString>

#include <functional>

namespace kneepoint::test {

/// The worst that the machine did to a test. It is measured without any of the product's probes, so that it can tell a
/// true trust flag from a false one.
struct Disturbance {
    /// Over the worst second: the cores used by programs that the test did not start, and those the hypervisor
    /// withheld.
    double otherCores = 0;
    double stolenCores = 0;
    double hostCores = 1;
    /// The latest that a sleeping thread was woken, on any core.
    Nanos longestStall{0};

    [[nodiscard]] bool canSpoilAStage() const;
    [[nodiscard]] QString describe() const;
};

Disturbance disturbanceDuring(const std::function<void()>& work);

/// Idle cores poll instead of halting while the result is open, since a busy hypervisor is slow to wake a halted one.
/// It takes root, and does nothing without.
[[nodiscard]] Descriptor keepCoresAwake();

/// Calls `attempt`, which gives its reasons for distrusting a run, until there are none. It tries again only if the
/// machine was disturbed meanwhile, and logs each retry. Gives why the test has failed, or nothing.
[[nodiscard]] QString
retryIfDisturbed(const std::function<QString()>& attempt,
                 const std::function<Disturbance(const std::function<void()>&)>& measure = disturbanceDuring);

} // namespace kneepoint::test
