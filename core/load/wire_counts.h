#pragma once

#include "core/metrics/frame.h"

#include <array>

namespace kneepoint {

/// What one phase's HTTP requests met on the wire since the last frame, whether they succeeded or not.
class WireCounts {
public:
    /// For a final reply, which is neither an interim one nor a redirect that was followed.
    void recordStatus(int status) {
        ++m_statuses[status > 0 && status < std::ssize(m_statuses) ? static_cast<std::size_t>(status) : 0];
    }

    /// Adds the counts to a frame's tally and starts again from zero.
    void moveTo(Tally& tally);

    Histogram tcpConnect;
    Histogram tlsHandshake;
    Histogram firstByte;
    /// Requests that were sent again because their idle connection had been closed.
    qint64 retries = 0;

private:
    /// By code. The first counts whatever is not a code.
    std::array<qint64, 1000> m_statuses{};
};

/// Moves the rarest statuses to `status:other` until the frame names at most 40, and its counters fit into a frame.
void foldRareStatuses(Frame& frame);

} // namespace kneepoint
