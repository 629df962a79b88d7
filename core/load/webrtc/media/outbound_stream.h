#pragma once

#include "core/load/webrtc/media/rtcp.h"
#include "core/load/webrtc/media/source_plan.h"
#include "core/load/webrtc/media/stamp.h"

namespace kneepoint::webrtc {

/// Builds the packets of one Opus stream or one VP8 layer. They hold no sound or picture, only what an SFU reads.
class OutboundStream {
public:
    struct Identity {
        std::uint32_t seed;
        int publisher;
        /// As in `Stamp`.
        int layer;
        int mid;
        /// Only in simulcast.
        std::optional<char> rid;
        int width;
        int height;
    };

    /// `plan` must outlive the stream.
    OutboundStream(const StreamPlan& plan, Identity identity);

    [[nodiscard]] const StreamPlan& plan() const { return m_plan; }
    [[nodiscard]] std::uint32_t ssrc() const { return m_ssrc; }

    /// The packet's place in the history, for the caller to encrypt and send.
    Bytes& build(std::int64_t packet, Instant now);
    /// Empty once it is too old.
    [[nodiscard]] ByteView sentEarlier(std::uint16_t sequence) const;
    void requestKeyframe() { m_keyframeDue = Instant::min(); }
    [[nodiscard]] rtcp::SenderReport report(Instant now) const;

private:
    void writeHeader(Bytes& bytes, const RtpHeader& header) const;
    void writeVp8Start(Bytes& bytes, std::int64_t packet, Instant now);

    const StreamPlan& m_plan;
    Identity m_identity;
    std::uint32_t m_ssrc;
    std::vector<Bytes> m_history;
    Instant m_keyframeDue = Instant::min();
    bool m_inKeyframe = false;
    std::uint32_t m_packets = 0;
    std::uint32_t m_octets = 0;
};

} // namespace kneepoint::webrtc
