#pragma once

#include "core/common/time.h"

/// The clock that all workers of a media workload share, on whichever machines they run. Packets carry its times, and
/// WebRTC streams are scheduled from its zero, so a subscriber knows what is due without knowing when a publisher
/// began.
namespace kneepoint::sharedClock {

/// What to add to this machine's monotonic clock. Only the worker's load thread uses it.
inline Nanos offset{0};

inline Nanos at(Instant instant) {
    return instant.time_since_epoch() + offset;
}

inline Instant instantOf(Nanos time) {
    return Instant(time - offset);
}

} // namespace kneepoint::sharedClock
