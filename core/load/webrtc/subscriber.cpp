#include "core/load/webrtc/subscriber.h"

namespace kneepoint::webrtc {
namespace {

constexpr std::size_t mostSources = 4096;

ByteView payloadOf(ByteView packet) {
    std::size_t start = 12 + std::size_t{4} * (packet[0] & 0x0FU);
    if ((packet[0] & 0x10U) != 0) {
        start += 4 + std::size_t{4} * get<std::uint16_t>(packet, start + 2);
    }
    const std::size_t padding = (packet[0] & 0x20U) != 0 ? packet.back() : 0;
    return start + padding <= packet.size() ? packet.subspan(start, packet.size() - start - padding) : ByteView();
}

} // namespace

Subscriber::Subscriber(PeerConnection& connection, const Role& role, const std::vector<SourcePlan>& sources,
                       std::uint32_t seed, MediaTotals& totals)
    : m_connection(connection), m_plans(sources), m_seed(seed), m_totals(totals) {
    follow(role.view, Clock::now());
}

void Subscriber::follow(const QMap<int, int>& view, Instant now) {
    for (auto& [key, track] : m_tracks) {
        if (!view.contains(key.first)) {
            track.endAt(sharedClock::at(now) - workerSkew);
            m_awaited.remove(key);
        }
    }
    // A source that has gone would be reported on for ever. One that the server uses again starts afresh.
    std::erase_if(m_sources, [&](const auto& entry) {
        return entry.second.track != nullptr && !view.contains(entry.second.publisher);
    });
    for (const auto& [publisher, layer] : view.asKeyValueRange()) {
        const SourcePlan& source = m_plans.at(static_cast<std::size_t>(publisher));
        for (const bool video : {false, true}) {
            const auto& layers = video ? source.video : source.audio;
            if (layers.empty() || m_awaited.contains({publisher, video})) {
                continue;
            }
            if (TrackReceiver& track = m_tracks.try_emplace({publisher, video}, layers, layer, video).first->second;
                !track.isCounted()) {
                track.awaitPublisher();
                m_awaited[{publisher, video}] = now;
            }
        }
    }
}

void Subscriber::beginTracks(Instant now, Instant overdue) {
    m_awaited.removeIf([&](const auto& entry) {
        TrackReceiver& track = m_tracks.at(entry.key());
        if (track.hasWantedLayer() || entry.value() <= overdue) {
            track.begin(sharedClock::at(now));
        }
        return track.isCounted();
    });
}

void Subscriber::acceptOffer(const RemoteDescription& offer) {
    for (const RemoteDescription::Section& section : offer.sections) {
        if (section.payloadType && section.feedback.contains("nack")) {
            m_repairable.set(static_cast<std::size_t>(*section.payloadType) % m_repairable.size());
        }
    }
}

void Subscriber::onRtp(ByteView packet, Instant arrival) {
    const auto sequence = get<std::uint16_t>(packet, 2);
    const auto ssrc = get<std::uint32_t>(packet, 8);
    auto found = m_sources.find(ssrc);
    if (found == m_sources.end()) {
        if (m_sources.size() >= mostSources) {
            return;
        }
        found = m_sources.emplace(ssrc, Source{{ssrc, sequence, m_repairable[packet[1] & 0x7FU]}}).first;
    }
    Source& source = found->second;
    const bool repairs = source.stream.arrive(sequence, arrival);
    m_hasGaps = m_hasGaps || source.stream.hasGaps();
    const ByteView payload = payloadOf(packet);
    const auto stamp = Stamp::read(payload, m_seed);
    const auto track = stamp ? m_tracks.find({stamp->publisher, stamp->layer != Stamp::audio}) : m_tracks.end();
    if (track != m_tracks.end()) {
        source.track = &track->second;
        source.publisher = stamp->publisher;
        m_firstPacket = m_firstPacket.value_or(arrival);
        if (source.track->arrive(*stamp, payload.size(), arrival, repairs, m_totals)) {
            m_lastCounted = arrival;
        }
    }
}

void Subscriber::onRtcp(ByteView packet, Instant arrival) {
    rtcp::read(packet, {.senderReport = [&](std::uint32_t ssrc, std::uint64_t ntpTime) {
                   if (const auto found = m_sources.find(ssrc); found != m_sources.end()) {
                       found->second.stream.onSenderReport(ntpTime, arrival);
                   }
               }});
}

// Feedback goes one source to a packet, because Janus routes a compound packet by its first source alone.
void Subscriber::requestRepairs(Instant now) {
    if (!std::exchange(m_hasGaps, false)) {
        return;
    }
    for (auto& [ssrc, source] : m_sources) {
        if (const auto sequences = source.stream.takeNacks(now); !sequences.empty()) {
            Bytes packet;
            rtcp::writeNack(packet, ssrc, sequences);
            m_connection.sendRtcp(std::move(packet));
        }
        m_hasGaps = m_hasGaps || source.stream.hasGaps();
    }
}

void Subscriber::sendReports(Instant now) {
    for (auto& [ssrc, source] : m_sources) {
        Bytes packet;
        rtcp::writeReceiverReport(packet,
                                  source.stream.takeReport(source.track != nullptr ? source.track->jitter() : 0, now));
        if (source.track != nullptr && source.track->needsKeyframe()) {
            rtcp::writeKeyframeRequest(packet, ssrc);
        }
        m_connection.sendRtcp(std::move(packet));
    }
}

bool Subscriber::allInView(bool (TrackReceiver::*holds)() const) const {
    return std::ranges::all_of(m_tracks, [&](const auto& entry) {
        return (entry.second.*holds)() || (!entry.second.isCounted() && !m_awaited.contains(entry.first));
    });
}

} // namespace kneepoint::webrtc
