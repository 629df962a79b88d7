#include "core/load/media/stream_receiver.h"

namespace kneepoint {
namespace {

// A packet more than this many seconds late stays lost.
constexpr int secondsRemembered = 8;

} // namespace

void MediaCounts::moveTo(Tally& tally) {
    tally.add(counter::packetsExpected, expected);
    tally.add(counter::packetsReceived, received);
    tally.add(counter::packetsMissing, missing);
    tally.add(counter::packetsLate, late);
    tally.add(counter::packetsRepaired, repaired);
    tally.add(counter::videoMillis, videoTime / 1ms);
    tally.add(counter::lowerLayerMillis, lowerLayerTime / 1ms);
    tally.add(counter::packetsDuplicated, duplicated);
    tally.add(counter::packetsReordered, reordered);
    tally.add(counter::bytesReceived, bytes);
    tally.add(counter::tracksReceived, newTracks);
    tally.add(histogram::latency, latency);
    tally.add(histogram::jitter, jitter);
    *this = {};
}

StreamReceiver::StreamReceiver(const StreamPlan& plan, Nanos measuredFrom, Nanos from)
    : m_plan(&plan), m_first(plan.dueBefore(from)),
      m_firstMeasured(std::max(plan.dueBefore(measuredFrom), m_first) - m_first),
      m_tracker(static_cast<std::uint16_t>(plan.firstSequence() + m_first),
                plan.packetsPerSecond() * secondsRemembered) {}

void StreamReceiver::takeOverFrom(StreamReceiver& earlier) {
    m_trackCounted = std::exchange(earlier.m_trackCounted, true);
    m_jitter = earlier.m_jitter;
}

void StreamReceiver::arrive(const RtpHeader& header, std::size_t payloadBytes, Instant arrival, MediaTotals& totals,
                            bool repairs) {
    using enum SequenceTracker::Order;
    const auto [packet, order] = m_tracker.arrive(header.sequence);
    const bool measured = packet >= m_firstMeasured;
    MediaCounts& counts = measured ? totals.measured : totals.warmup;
    if (order == Duplicate || order == OutOfReach) {
        counts.duplicated += order == Duplicate ? 1 : 0;
        return;
    }
    ++counts.received;
    counts.late += order == Late ? 1 : 0;
    counts.repaired += repairs ? 1 : 0;
    counts.reordered += order == Reordered && !repairs ? 1 : 0;
    counts.bytes += static_cast<qint64>(payloadBytes);
    // Another machine's clock may put it a little after its arrival, and a damaged packet anywhere.
    const Instant sentAt = std::clamp(header.sentAt, arrival - 24h, arrival + 1s);
    counts.latency.record(arrival - sentAt);
    if (measured && !std::exchange(m_trackCounted, true)) {
        ++counts.newTracks;
    }
    if (!repairs) {
        updateJitter(arrival - sentAt);
    }
}

void StreamReceiver::updateJitter(Nanos transit) {
    if (const auto before = std::exchange(m_lastTransit, transit)) {
        m_jitter += (Seconds(std::chrono::abs(transit - *before)) - m_jitter) / 16;
        m_heardSinceSettle = true;
    }
}

void StreamReceiver::settle(Nanos offset, MediaTotals& totals) {
    const std::int64_t due = m_plan->dueBefore(offset) - m_first;
    settleThrough(std::min(due, m_firstMeasured), totals.warmup);
    settleThrough(due, totals.measured);
    if (std::exchange(m_heardSinceSettle, false)) {
        (due > m_firstMeasured ? totals.measured : totals.warmup).jitter.record(fromSeconds(m_jitter.count()));
    }
}

void StreamReceiver::settleThrough(std::int64_t packet, MediaCounts& counts) {
    counts.expected += std::max<std::int64_t>(0, packet - m_tracker.settled());
    counts.missing += m_tracker.settle(packet);
}

} // namespace kneepoint
