#include "core/load/webrtc/media/track_receiver.h"

#include <cmath>

namespace kneepoint::webrtc {
namespace {

constexpr Millis latestArrival = 8s;

} // namespace

TrackReceiver::TrackReceiver(std::span<const StreamPlan> layers, int wantedLayer, bool video, Excuse excuse)
    : m_layers(layers), m_wanted(std::min(static_cast<std::size_t>(wantedLayer), layers.size() - 1)), m_video(video),
      m_excuse(excuse) {}

void TrackReceiver::awaitPublisher() {
    m_layer.reset();
    m_playout = {};
}

void TrackReceiver::begin(Nanos from) {
    const std::size_t layer = m_layer.value_or(m_wanted);
    m_settled = m_stretches.empty() ? from : m_settled;
    m_stretches.push_back({layer, from, Nanos::max(), StreamReceiver(m_layers[layer], from, m_excuse)});
    // A track whose publisher or subscriber is replaced is still one track.
    if (m_stretches.size() > 1) {
        m_stretches.back().receiver.takeOverFrom(m_stretches[m_stretches.size() - 2].receiver);
    }
    m_playout.takeFreezes(sharedClock::instantOf(from));
}

void TrackReceiver::endAt(Nanos until) {
    for (Stretch& stretch : m_stretches) {
        stretch.until = std::min(stretch.until, until);
    }
}

bool TrackReceiver::arrive(const Stamp& stamp, std::size_t payloadBytes, Instant arrival, bool repairs,
                           MediaTotals& totals) {
    const std::size_t layer = stamp.layer;
    if (layer >= m_layers.size()) {
        return false;
    }
    const StreamPlan& plan = m_layers[layer];
    const Nanos due = plan.due(stamp.packet);
    if (layer != m_layer && !repairs && (stamp.keyframe || due > m_newest)) {
        switchTo(layer, due);
    }
    m_heard = true;
    m_newest = std::max(m_newest, due);
    if (m_video && layer == m_layer) {
        m_playout.arrive(stamp, plan, arrival);
    }
    for (Stretch& stretch : m_stretches) {
        if (stretch.layer == layer && due >= stretch.from && due < stretch.until) {
            stretch.receiver.arrive(plan.header(stamp.packet, stamp.sentAt), payloadBytes, arrival, totals, repairs);
            return true;
        }
    }
    return false;
}

void TrackReceiver::switchTo(std::size_t layer, Nanos due) {
    m_layer = layer;
    if (m_stretches.empty() || m_stretches.back().layer == layer || due >= m_stretches.back().until) {
        return;
    }
    Stretch& last = m_stretches.back();
    const Nanos from = std::max({due, m_settled, last.from});
    m_stretches.push_back(
        {layer, from, std::exchange(last.until, from), StreamReceiver(m_layers[layer], from, m_excuse)});
    m_stretches.back().receiver.takeOverFrom(last.receiver);
}

void TrackReceiver::settle(Nanos offset, MediaTotals& totals) {
    for (Stretch& stretch : m_stretches) {
        const Nanos end = std::min(offset, stretch.until);
        stretch.receiver.settle(end, totals);
        for (Nanos from = std::max(stretch.from, m_settled); m_video && m_excuse == Excuse::None && from < end;) {
            const MediaTotals::Stretch part = totals.at(from);
            const Nanos length = std::min(end, part.until) - from;
            part.counts.videoTime += length;
            part.counts.lowerLayerTime += stretch.layer < m_wanted ? length : 0ns;
            from += length;
        }
    }
    m_settled = std::max(m_settled, offset);
    while (m_stretches.size() > 1 && m_stretches.front().until < offset - latestArrival) {
        m_stretches.pop_front();
    }
}

std::uint32_t TrackReceiver::jitter() const {
    const double seconds = m_stretches.empty() ? 0 : m_stretches.back().receiver.jitter().count();
    return static_cast<std::uint32_t>(seconds * m_layers.front().format().clockRate);
}

} // namespace kneepoint::webrtc
