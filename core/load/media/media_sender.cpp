#include "core/load/media/media_sender.h"

namespace kneepoint {

void MediaSender::add(const StreamPlan& plan, Sink sink) {
    m_turns.emplace(plan.due(0), m_streams.size());
    m_streams.push_back({&plan, std::move(sink), 0});
}

std::optional<Nanos> MediaSender::sendDueBefore(Nanos offset) {
    if (m_turns.empty()) {
        return std::nullopt;
    }
    while (m_turns.top().first < offset) {
        const std::size_t index = m_turns.top().second;
        m_turns.pop();
        Stream& stream = m_streams[index];
        stream.plan->header(stream.nextPacket, Clock::now()).write(m_packet);
        stream.sink(std::span(m_packet).first(RtpHeader::size + stream.plan->payloadSize(stream.nextPacket)));
        m_turns.emplace(stream.plan->due(++stream.nextPacket), index);
    }
    return m_turns.top().first;
}

} // namespace kneepoint
