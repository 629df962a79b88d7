#include "core/load/webrtc/publisher.h"

namespace kneepoint::webrtc {

Publisher::Publisher(PeerConnection& connection, const SourcePlan& plan, const Conference& conference, int person)
    : m_connection(connection) {
    for (const StreamPlan& audio : plan.audio) {
        m_streams.emplace_back(audio, OutboundStream::Identity{conference.seed, person, Stamp::audio, 0, {}, 0, 0});
        m_tracks.append({TrackKind::Audio, {m_streams.back().ssrc()}});
    }
    OfferedTrack video{TrackKind::Video, {}};
    for (std::size_t index = 0; index < plan.video.size(); ++index) {
        const auto layer = static_cast<int>(index);
        const auto rid = plan.video.size() > 1 ? std::optional(layerRids.at(index)) : std::nullopt;
        m_streams.emplace_back(plan.video[index],
                               OutboundStream::Identity{conference.seed, person, layer,
                                                        static_cast<int>(m_tracks.size()), rid,
                                                        conference.video[layer].width, conference.video[layer].height});
        video.ssrcs.push_back(m_streams.back().ssrc());
    }
    if (!video.ssrcs.empty()) {
        m_tracks << video;
    }
}

Publisher::~Publisher() {
    for (const std::size_t stream : std::as_const(m_sending)) {
        m_sender->remove(stream);
    }
}

void Publisher::startSending(MediaSender& sender) {
    m_sender = &sender;
    for (OutboundStream& stream : m_streams) {
        m_sending << sender.add(stream.plan(), sharedClock::at(Clock::now()), [this, &stream](std::int64_t packet) {
            m_connection.sendRtp(stream.build(packet, Clock::now()),
                                 (packet + 1) % stream.plan().packetsPerFrame() == 0);
            ++m_packetsSent;
        });
    }
}

OutboundStream* Publisher::streamOf(std::uint32_t ssrc) {
    const auto found = std::ranges::find(m_streams, ssrc, &OutboundStream::ssrc);
    return found == m_streams.end() ? nullptr : &*found;
}

void Publisher::onRtcp(ByteView packet) {
    const auto sendAgain = [this](std::uint32_t ssrc, std::uint16_t sequence) {
        if (const OutboundStream* stream = streamOf(ssrc);
            stream != nullptr && !stream->sentEarlier(sequence).empty()) {
            m_connection.resend(stream->sentEarlier(sequence));
        }
    };
    const auto sendKeyframe = [this](std::uint32_t ssrc) {
        if (OutboundStream* stream = streamOf(ssrc)) {
            stream->requestKeyframe();
        }
    };
    rtcp::read(packet, {.missing = sendAgain, .keyframeWanted = sendKeyframe});
}

void Publisher::sendReports(Instant now) {
    // One packet each: Janus routes a compound packet by its first source alone.
    for (const OutboundStream& stream : m_streams) {
        Bytes packet;
        rtcp::writeSenderReport(packet, stream.report(now));
        m_connection.sendRtcp(std::move(packet));
    }
}

} // namespace kneepoint::webrtc
