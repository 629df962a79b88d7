#pragma once

#include "core/load/media/sequence_tracker.h"
#include "core/load/media/stream_plan.h"
#include "core/metrics/frame.h"

namespace kneepoint {

/// A packet counts as missing this long after it was due. If it comes after all, it is taken off the loss again.
constexpr Millis mediaPatience = 500ms;
/// How long after the last packet was sent the subscribers may go on listening.
constexpr Millis longestMediaDrain = 5s;

/// One phase's packets since the last frame, over all of a worker's streams.
struct MediaCounts {
    qint64 expected = 0;
    qint64 received = 0;
    qint64 missing = 0;
    qint64 late = 0;
    qint64 repaired = 0;
    qint64 duplicated = 0;
    qint64 reordered = 0;
    qint64 bytes = 0;
    qint64 newTracks = 0;
    /// Summed over tracks.
    Nanos videoTime{0};
    Nanos lowerLayerTime{0};
    Histogram latency;
    Histogram jitter;

    /// Adds the counts to a frame's tally and starts again from zero.
    void moveTo(Tally& tally);
};

struct MediaTotals {
    MediaCounts warmup;
    MediaCounts measured;
};

/// Loss, jitter and latency of one stream at one subscriber. It knows nothing of sockets.
class StreamReceiver {
public:
    /// Counts the packets due at or after `from`; those due before `measuredFrom` are warm-up. `plan` must outlive
    /// the receiver.
    StreamReceiver(const StreamPlan& plan, Nanos measuredFrom, Nanos from = 0ns);

    /// For a track that goes on in another stream.
    void takeOverFrom(StreamReceiver& earlier);

    void arrive(const RtpHeader& header, std::size_t payloadBytes, Instant arrival, MediaTotals& totals,
                bool repairs = false);

    /// Counts as missing whatever was due before `offset` and is not here, and samples the jitter.
    void settle(Nanos offset, MediaTotals& totals);

    /// The interarrival jitter of RFC 3550, section 6.4.1. It is timed from when each packet really left, so that the
    /// publisher's own pacing is not in it.
    [[nodiscard]] Seconds jitter() const { return m_jitter; }

private:
    void updateJitter(Nanos transit);
    void settleThrough(std::int64_t packet, MediaCounts& counts);

    const StreamPlan* m_plan;
    std::int64_t m_first;
    /// Counted from `m_first`, as in the tracker.
    std::int64_t m_firstMeasured;
    SequenceTracker m_tracker;
    Seconds m_jitter{0};
    std::optional<Nanos> m_lastTransit;
    bool m_trackCounted = false;
    bool m_heardSinceSettle = false;
};

} // namespace kneepoint
