#include "core/load/webrtc/media/outbound_stream.h"

#include "core/load/webrtc/transport/sdp.h"

#include <QRandomGenerator>

#include <bit>

namespace kneepoint::webrtc {
namespace {

constexpr Millis keyframeInterval = 10s;
/// One full-band frame of 20 ms.
constexpr std::uint8_t opusTableOfContents = 0x78;
constexpr std::uint64_t ntpSecondsBeforeUnix = 2'208'988'800;

} // namespace

OutboundStream::OutboundStream(const StreamPlan& plan, Identity identity)
    : m_plan(plan), m_identity(identity), m_ssrc(QRandomGenerator::global()->bounded(2U, 0x7FFFFFFFU)),
      m_history(std::bit_ceil(static_cast<std::size_t>(plan.packetsPerSecond()))) {}

Bytes& OutboundStream::build(std::int64_t packet, Instant now) {
    const RtpHeader header = m_plan.header(packet, now);
    Bytes& bytes = m_history[header.sequence % m_history.size()];
    bytes.clear();
    writeHeader(bytes, header);
    const std::size_t end = bytes.size() + m_plan.payloadSize(packet);
    if (m_identity.layer == Stamp::audio) {
        put<std::uint8_t>(bytes, opusTableOfContents);
    } else {
        writeVp8Start(bytes, packet, now);
    }
    bytes.resize(end - Stamp::size);
    Stamp{static_cast<std::uint16_t>(m_identity.publisher), static_cast<std::uint8_t>(m_identity.layer), m_inKeyframe,
          packet, now}
        .appendTo(bytes, m_identity.seed);
    ++m_packets;
    m_octets += static_cast<std::uint32_t>(m_plan.payloadSize(packet));
    return bytes;
}

void OutboundStream::writeHeader(Bytes& bytes, const RtpHeader& header) const {
    const bool audio = m_identity.layer == Stamp::audio;
    put<std::uint8_t>(bytes, 0x90);
    put<std::uint8_t>(bytes, audio ? opusPayloadType : vp8PayloadType | (header.marker ? 0x80 : 0));
    put<std::uint16_t>(bytes, header.sequence);
    put<std::uint32_t>(bytes, header.timestamp);
    put<std::uint32_t>(bytes, m_ssrc);
    // One word of one-byte extensions (RFC 8285), by which the server binds this source to its track and layer.
    put<std::uint32_t>(bytes, 0xBEDE0001);
    put<std::uint16_t>(bytes, midExtension << 12 | ('0' + m_identity.mid));
    put<std::uint16_t>(bytes, m_identity.rid ? ridExtension << 12 | *m_identity.rid : 0);
}

/// The payload descriptor (RFC 7741) and, at the start of a frame, the frame header (RFC 6386).
void OutboundStream::writeVp8Start(Bytes& bytes, std::int64_t packet, Instant now) {
    const bool startsFrame = packet % m_plan.packetsPerFrame() == 0;
    put<std::uint16_t>(bytes, startsFrame ? 0x9080 : 0x8080);
    put<std::uint16_t>(bytes, 0x8000 | packet / m_plan.packetsPerFrame());
    if (!startsFrame) {
        return;
    }
    m_inKeyframe = now >= m_keyframeDue;
    put<std::uint8_t>(bytes, m_inKeyframe ? 0x10 : 0x11);
    if (m_inKeyframe) {
        m_keyframeDue = now + keyframeInterval;
        put<std::uint8_t>(bytes, 0);
        put<std::uint32_t>(bytes, 0x9D012A);
        put<std::uint16_t>(bytes, qbswap(static_cast<std::uint16_t>(m_identity.width)));
        put<std::uint16_t>(bytes, qbswap(static_cast<std::uint16_t>(m_identity.height)));
    }
}

ByteView OutboundStream::sentEarlier(std::uint16_t sequence) const {
    const Bytes& bytes = m_history[sequence % m_history.size()];
    return get<std::uint16_t>(bytes, 2) == sequence ? ByteView(bytes) : ByteView();
}

rtcp::SenderReport OutboundStream::report(Instant now) const {
    const Nanos wall = std::chrono::system_clock::now().time_since_epoch();
    const auto fraction = static_cast<std::uint64_t>(toSeconds(wall % 1s) * 0x1p32);
    const auto ticks =
        static_cast<std::int64_t>(toSeconds(sharedClock::at(now) - m_plan.due(0)) * m_plan.format().clockRate);
    return {m_ssrc, (static_cast<std::uint64_t>(wall / 1s) + ntpSecondsBeforeUnix) << 32U | fraction,
            static_cast<std::uint32_t>(m_plan.header(0, now).timestamp + ticks), m_packets, m_octets};
}

} // namespace kneepoint::webrtc
