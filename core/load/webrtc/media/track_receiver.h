#pragma once

#include "core/load/media/stream_receiver.h"
#include "core/load/webrtc/media/playout.h"

#include <deque>

namespace kneepoint::webrtc {

/// One subscribed track, measured from end to end. The server chooses the layer, so packets are expected of the one
/// that it is forwarding, or of the wanted one while it forwards none. Times are those of `sharedClock::at`.
class TrackReceiver {
public:
    /// `layers` must outlive the receiver; audio has one.
    TrackReceiver(std::span<const StreamPlan> layers, int wantedLayer, bool video, Excuse excuse = Excuse::None);

    /// Nothing is counted before `begin` or after `endAt`. It may then begin again, once its publisher is back.
    void begin(Nanos from);
    void endAt(Nanos until);
    [[nodiscard]] bool isCounted() const { return !m_stretches.empty() && m_stretches.back().until == Nanos::max(); }
    /// Forgets what the last publisher sent.
    void awaitPublisher();

    /// Returns whether the packet was counted.
    bool arrive(const Stamp& stamp, std::size_t payloadBytes, Instant arrival, bool repairs, MediaTotals& totals);
    /// Counts as missing whatever was due before `offset` and is not here.
    void settle(Nanos offset, MediaTotals& totals);
    /// Freezes and lower layers are counted only where no excuse applies, since either end's network can cause them.
    int takeFreezes(Instant now) { return m_excuse == Excuse::None ? m_playout.takeFreezes(now) : 0; }

    /// Whether a packet came since the last call.
    bool takeHeard() { return std::exchange(m_heard, false); }

    [[nodiscard]] bool hasWantedLayer() const { return m_layer == m_wanted; }
    [[nodiscard]] bool hasAnyLayer() const { return m_layer.has_value(); }
    [[nodiscard]] bool needsKeyframe() const { return m_playout.isStuck(); }
    /// In units of the stream's clock.
    [[nodiscard]] std::uint32_t jitter() const;

private:
    /// A stretch of time in which one layer was forwarded.
    struct Stretch {
        std::size_t layer;
        Nanos from;
        Nanos until;
        StreamReceiver receiver;
    };

    void switchTo(std::size_t layer, Nanos due);

    std::span<const StreamPlan> m_layers;
    std::size_t m_wanted;
    bool m_video;
    Excuse m_excuse;
    bool m_heard = false;
    std::optional<std::size_t> m_layer;
    Nanos m_newest{0};
    Nanos m_settled{0};
    std::deque<Stretch> m_stretches;
    Playout m_playout;
};

} // namespace kneepoint::webrtc
