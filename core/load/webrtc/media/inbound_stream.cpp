#include "core/load/webrtc/media/inbound_stream.h"

#include <algorithm>
#include <utility>

namespace kneepoint::webrtc {
namespace {

// A packet that was merely overtaken arrives within this, and must not pass for a repair.
constexpr Millis reorderingGrace = 10ms;
constexpr Millis askAgainAfter = 100ms;
// Janus keeps no packets for repair until it has measured a round trip of at least a millisecond. On a test network
// it would neither repair nor pay for being able to, as it does for every real client.
constexpr Millis addedRoundTrip = 2ms;
constexpr int mostRequests = 3;
constexpr std::int64_t mostGaps = 200;

} // namespace

InboundStream::InboundStream(std::uint32_t ssrc, std::uint16_t firstSequence, bool mayAskAgain)
    : m_ssrc(ssrc), m_mayAskAgain(mayAskAgain), m_first(firstSequence), m_highest(m_first - 1) {}

bool InboundStream::arrive(std::uint16_t sequence, Instant arrival) {
    const std::int64_t extended = m_highest + static_cast<std::int16_t>(sequence - m_highest);
    if (extended > m_highest) {
        for (std::int64_t gap = std::max(m_highest + 1, extended - mostGaps); gap < extended && m_mayAskAgain; ++gap) {
            m_gaps[gap] = {arrival + reorderingGrace};
        }
        while (std::ssize(m_gaps) > mostGaps) {
            m_gaps.erase(m_gaps.begin());
        }
        m_highest = extended;
        ++m_received;
        return false;
    }
    const auto gap = m_gaps.extract(extended);
    const bool repairs = m_mayAskAgain && (gap.empty() || gap.mapped().asked > 0);
    // Reports count first transmissions, as they do where repairs come on a stream of their own.
    m_received += repairs ? 0 : 1;
    return repairs;
}

std::vector<std::uint16_t> InboundStream::takeNacks(Instant now) {
    std::vector<std::uint16_t> sequences;
    for (auto& [sequence, gap] : m_gaps) {
        if (gap.askAt <= now) {
            gap = {now + askAgainAfter, gap.asked + 1};
            sequences.push_back(static_cast<std::uint16_t>(sequence));
        }
    }
    std::erase_if(m_gaps, [](const auto& entry) { return entry.second.asked >= mostRequests; });
    return sequences;
}

void InboundStream::onSenderReport(std::uint64_t ntpTime, Instant arrival) {
    m_senderReport = {static_cast<std::uint32_t>(ntpTime >> 16U), arrival};
}

rtcp::ReportBlock InboundStream::takeReport(std::uint32_t jitter, Instant now) {
    const std::int64_t total = m_highest - m_first + 1;
    const std::int64_t expected = total - std::exchange(m_expectedAtReport, total);
    const std::int64_t lost = expected - (m_received - std::exchange(m_receivedAtReport, m_received));
    const auto [lastReport, heard] = m_senderReport.value_or(std::pair(0U, now));
    return {m_ssrc,
            static_cast<std::uint8_t>(expected > 0 ? std::clamp<std::int64_t>(lost * 256 / expected, 0, 255) : 0),
            static_cast<std::uint32_t>(std::max<std::int64_t>(0, total - m_received)),
            static_cast<std::uint32_t>(m_highest),
            jitter,
            lastReport,
            static_cast<std::uint32_t>(std::max(0.0, toSeconds(now - heard - addedRoundTrip)) * 65'536)};
}

} // namespace kneepoint::webrtc
