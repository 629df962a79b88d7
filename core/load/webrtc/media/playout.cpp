#include "core/load/webrtc/media/playout.h"

#include <utility>

namespace kneepoint::webrtc {
namespace {

constexpr Millis leastExtraPause = 150ms;
constexpr Millis longestWaitForRepair = 500ms;
constexpr std::size_t mostPacketsAhead = 2000;

} // namespace

void Playout::arrive(const Stamp& stamp, const StreamPlan& plan, Instant arrival) {
    m_lastArrival = arrival;
    m_waitingSince = m_waitingSince.value_or(arrival);
    const std::int64_t frameStart = stamp.packet - stamp.packet % plan.packetsPerFrame();
    if (stamp.keyframe && (&plan != m_plan || frameStart > m_needed)) {
        m_plan = &plan;
        m_needed = frameStart;
        m_ahead.clear();
    }
    if (&plan != m_plan || stamp.packet != m_needed) {
        if (&plan == m_plan && stamp.packet > m_needed && m_ahead.size() < mostPacketsAhead) {
            m_ahead.insert(stamp.packet);
        }
        return;
    }
    do {
        if (++m_needed % plan.packetsPerFrame() == 0) {
            noteFreeze(arrival);
            m_frozen = false;
            m_lastShown = arrival;
            m_waitingSince.reset();
        }
    } while (m_ahead.erase(m_needed) > 0);
}

void Playout::noteFreeze(Instant now) {
    if (m_lastShown && !m_frozen) {
        const Nanos usual = Nanos(1s) / m_plan->format().framesPerSecond;
        m_frozen = now - *m_lastShown > std::max<Nanos>(3 * usual, usual + leastExtraPause);
        m_freezes += m_frozen ? 1 : 0;
    }
}

int Playout::takeFreezes(Instant now) {
    noteFreeze(now);
    return std::exchange(m_freezes, 0);
}

bool Playout::isStuck() const {
    return m_waitingSince && m_lastArrival - *m_waitingSince > longestWaitForRepair;
}

} // namespace kneepoint::webrtc
