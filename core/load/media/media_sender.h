#pragma once

#include "core/load/media/stream_plan.h"

#include <array>
#include <functional>
#include <queue>
#include <vector>

namespace kneepoint {

/// Builds the packets of many streams as they fall due. It knows nothing of sockets or timers.
class MediaSender {
public:
    using Sink = std::function<void(std::span<const std::uint8_t> packet)>;

    /// `plan` must outlive the sender.
    void add(const StreamPlan& plan, Sink sink);

    /// Sends every packet due before `offset`, and returns when the next one is due.
    std::optional<Nanos> sendDueBefore(Nanos offset);

private:
    struct Stream {
        const StreamPlan* plan;
        Sink sink;
        std::int64_t nextPacket;
    };
    using Turn = std::pair<Nanos, std::size_t>;

    std::vector<Stream> m_streams;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> m_turns;
    std::array<std::uint8_t, RtpHeader::size + StreamPlan::largestPayload> m_packet{};
};

} // namespace kneepoint
