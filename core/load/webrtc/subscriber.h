#pragma once

#include "core/load/webrtc/media/inbound_stream.h"
#include "core/load/webrtc/media/source_plan.h"
#include "core/load/webrtc/media/track_receiver.h"
#include "core/load/webrtc/role.h"
#include "core/load/webrtc/transport/peer_connection.h"

#include <bitset>
#include <unordered_map>

namespace kneepoint::webrtc {

/// The receiving half of a participant: it measures its tracks, and gives the server the feedback of a real client.
class Subscriber {
public:
    /// `sources` holds each publisher's plan. It, `connection` and `totals` must outlive the subscriber.
    Subscriber(PeerConnection& connection, const Role& role, const std::vector<SourcePlan>& sources, std::uint32_t seed,
               MediaTotals& totals);

    void acceptOffer(const RemoteDescription& offer);
    void onRtp(ByteView packet, Instant arrival);
    void onRtcp(ByteView packet, Instant arrival);
    void requestRepairs(Instant now);
    void sendReports(Instant now);

    template <typename Action>
    void forEachTrack(Action action) {
        for (auto& [key, track] : m_tracks) {
            action(track);
        }
    }

    [[nodiscard]] bool hasEverything() const;
    [[nodiscard]] std::optional<Instant> firstPacket() const { return m_firstPacket; }
    /// When the last packet that counts came.
    [[nodiscard]] Instant lastCounted() const { return m_lastCounted; }

private:
    struct Source {
        InboundStream stream;
        TrackReceiver* track = nullptr;
    };

    PeerConnection& m_connection;
    std::uint32_t m_seed;
    MediaTotals& m_totals;
    /// By publisher, and whether it is video.
    std::map<std::pair<int, bool>, TrackReceiver> m_tracks;
    std::unordered_map<std::uint32_t, Source> m_sources;
    /// The payload types for which the server takes NACKs.
    std::bitset<128> m_repairable;
    bool m_hasGaps = false;
    std::optional<Instant> m_firstPacket;
    Instant m_lastCounted;
};

} // namespace kneepoint::webrtc
