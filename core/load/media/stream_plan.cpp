#include "core/load/media/stream_plan.h"

namespace kneepoint {
namespace {

/// Scatters the starting numbers, which RFC 3550 wants unpredictable, so that wrap-around occurs in every run.
constexpr std::uint32_t scatter(std::uint32_t ssrc) {
    return ssrc * 2654435761U;
}

} // namespace

StreamPlan::StreamPlan(MediaFormat format, std::uint32_t ssrc, double phase)
    : m_format(format), m_ssrc(ssrc), m_frames(format.framesPerSecond),
      m_delay(fromSeconds(phase / format.framesPerSecond)),
      m_packetsPerFrame((format.bitsPerSecond - 1) / (8 * format.framesPerSecond * largestPayload) + 1) {}

std::uint16_t StreamPlan::firstSequence() const {
    return static_cast<std::uint16_t>(scatter(m_ssrc) >> 16U);
}

RtpHeader StreamPlan::header(std::int64_t packet, Instant sentAt) const {
    const std::int64_t ticks = packet / m_packetsPerFrame * m_format.clockRate / m_format.framesPerSecond;
    return {.payloadType = m_format.payloadType,
            .marker = (packet + 1) % m_packetsPerFrame == 0,
            .sequence = static_cast<std::uint16_t>(firstSequence() + packet),
            .timestamp = static_cast<std::uint32_t>(scatter(m_ssrc) + ticks),
            .ssrc = m_ssrc,
            .sentAt = sentAt};
}

std::size_t StreamPlan::payloadSize(std::int64_t packet) const {
    // The difference of running totals, so that rounding never shifts the bitrate. A frame's packets are alike.
    const std::int64_t frame = packet / m_packetsPerFrame;
    const auto bytesBefore = [this](std::int64_t index) {
        return index * m_format.bitsPerSecond / (std::int64_t{8} * packetsPerSecond());
    };
    return static_cast<std::size_t>(bytesBefore(frame + 1) - bytesBefore(frame));
}

} // namespace kneepoint
