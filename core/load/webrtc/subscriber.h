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

    /// The tracks of publishers who are no longer in the view end, and those of new ones are awaited.
    void follow(const QMap<int, int>& view, Instant now);
    /// Counts each awaited track from now on, if it flows as it should or has been awaited since `overdue`.
    void beginTracks(Instant now, Instant overdue);
    [[nodiscard]] qsizetype awaitedTracks() const { return m_awaited.size(); }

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

    /// Whether every track of the view flows: in the layer that it wants, or in any.
    [[nodiscard]] bool hasEverything() const { return allInView(&TrackReceiver::hasWantedLayer); }
    [[nodiscard]] bool hasEveryTrack() const { return allInView(&TrackReceiver::hasAnyLayer); }
    [[nodiscard]] std::optional<Instant> firstPacket() const { return m_firstPacket; }
    /// When the last packet that counts came.
    [[nodiscard]] Instant lastCounted() const { return m_lastCounted; }

private:
    struct Source {
        InboundStream stream;
        TrackReceiver* track = nullptr;
        int publisher = 0;
    };

    [[nodiscard]] bool allInView(bool (TrackReceiver::*holds)() const) const;

    PeerConnection& m_connection;
    const std::vector<SourcePlan>& m_plans;
    std::uint32_t m_seed;
    MediaTotals& m_totals;
    /// By publisher, and whether it is video.
    std::map<std::pair<int, bool>, TrackReceiver> m_tracks;
    QMap<std::pair<int, bool>, Instant> m_awaited;
    std::unordered_map<std::uint32_t, Source> m_sources;
    /// The payload types for which the server takes NACKs.
    std::bitset<128> m_repairable;
    bool m_hasGaps = false;
    std::optional<Instant> m_firstPacket;
    Instant m_lastCounted;
};

} // namespace kneepoint::webrtc
