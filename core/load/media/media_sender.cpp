#include "core/load/media/media_sender.h"

namespace kneepoint {

void MediaSender::add(const StreamPlan& plan, Nanos from, Sink sink) {
    const std::int64_t first = plan.dueBefore(from);
    m_due.emplace(plan.due(first), m_streams.size());
    m_streams.push_back({&plan, std::move(sink), first});
}

std::optional<Nanos> MediaSender::sendDueBefore(Nanos offset) {
    if (m_due.empty()) {
        return std::nullopt;
    }
    while (m_due.top().first < offset) {
        const std::size_t index = m_due.top().second;
        m_due.pop();
        Stream& stream = m_streams[index];
        for (int count = stream.plan->packetsPerFrame(); count > 0; --count) {
            stream.sink(stream.nextPacket++);
        }
        m_due.emplace(stream.plan->due(stream.nextPacket), index);
    }
    return m_due.top().first;
}

} // namespace kneepoint
