#pragma once

#include "core/load/media/stream_plan.h"
#include "core/load/webrtc/media/stamp.h"

#include <set>

namespace kneepoint::webrtc {

/// When a decoder could have shown each frame: once it is whole, and so is every frame since a keyframe.
class Playout {
public:
    void arrive(const Stamp& stamp, const StreamPlan& plan, Instant arrival);

    /// The freezes that began since the last call. As in WebRTC's statistics, a freeze is a pause between frames of
    /// three times the usual one, and at least 150 ms more than it.
    int takeFreezes(Instant now);
    /// Packets come but no frame can be shown, so only a keyframe will help.
    [[nodiscard]] bool isStuck() const;

private:
    void noteFreeze(Instant now);

    const StreamPlan* m_plan = nullptr;
    std::int64_t m_needed = 0;
    std::set<std::int64_t> m_ahead;
    std::optional<Instant> m_lastShown;
    std::optional<Instant> m_waitingSince;
    Instant m_lastArrival;
    bool m_frozen = false;
    int m_freezes = 0;
};

} // namespace kneepoint::webrtc
