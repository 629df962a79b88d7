#include "core/load/media/sequence_tracker.h"

#include <algorithm>
#include <bit>

namespace kneepoint {

SequenceTracker::SequenceTracker(std::uint16_t firstSequence, int reach)
    : m_firstSequence(firstSequence), m_reach(std::clamp(reach, 1, 32'767)),
      m_seen(std::bit_ceil(static_cast<std::size_t>(2 * m_reach))) {}

std::vector<bool>::reference SequenceTracker::seen(std::int64_t packet) {
    return m_seen[static_cast<std::size_t>(packet) & (m_seen.size() - 1)];
}

void SequenceTracker::markLatest() {
    for (; m_unmarked > 0; --m_unmarked) {
        seen(m_highest - m_unmarked + 1) = true;
    }
}

SequenceTracker::Arrival SequenceTracker::arrive(std::uint16_t sequence) {
    // Unwrapping against the settled point, not the last arrival, survives an outage of any length.
    const auto distance = static_cast<std::int16_t>(sequence - m_firstSequence - m_settled);
    const std::int64_t packet = m_settled + distance;
    if (packet < 0 || distance < -m_reach || distance >= m_reach) {
        return {packet, Order::OutOfReach};
    }
    // Nearly every packet is the next one. Among thousands of streams, touching its bit would miss the cache.
    if (packet == m_highest + 1 && packet >= m_settled) {
        m_highest = packet;
        ++m_unmarked;
        return {packet, Order::InOrder};
    }
    markLatest();
    if (seen(packet)) {
        return {packet, Order::Duplicate};
    }
    seen(packet) = true;
    const bool overtaken = packet < m_highest;
    m_highest = std::max(m_highest, packet);
    if (packet < m_settled) {
        return {packet, Order::Late};
    }
    return {packet, overtaken ? Order::Reordered : Order::InOrder};
}

std::int64_t SequenceTracker::settle(std::int64_t packet) {
    markLatest();
    std::int64_t missing = 0;
    for (; m_settled < packet; ++m_settled) {
        missing += seen(m_settled) ? 0 : 1;
        seen(m_settled + m_reach) = false;
    }
    return missing;
}

} // namespace kneepoint
