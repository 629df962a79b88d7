#include "core/load/media/media_sender.h"

namespace kneepoint {

std::size_t MediaSender::add(const StreamPlan& plan, Nanos from, Sink sink) {
    const std::int64_t first = plan.dueBefore(from);
    m_due.emplace(plan.due(first) + plan.uplink().delay, m_streams.size());
    m_streams.push_back({&plan, std::move(sink), first});
    return m_streams.size() - 1;
}

std::optional<Nanos> MediaSender::sendDueBefore(Nanos offset) {
    while (!m_due.empty() && m_due.top().first < offset) {
        const std::size_t index = m_due.top().second;
        m_due.pop();
        Stream& stream = m_streams[index];
        if (!stream.sink) {
            continue;
        }
        for (int count = stream.plan->packetsPerFrame(); count > 0; --count) {
            stream.sink(stream.nextPacket++);
        }
        m_due.emplace(stream.plan->due(stream.nextPacket) + stream.plan->uplink().delay, index);
    }
    return m_due.empty() ? std::nullopt : std::optional(m_due.top().first);
}

} // namespace kneepoint
