#include "core/analysis/recovery_clock.h"

namespace kneepoint {
namespace {

// docs/profiles.md gives the reason for each of these.
constexpr int secondsToBeWell = 2;
constexpr std::size_t secondsOfRelapse = 3;
constexpr Nanos relapseWindow = 10s;

} // namespace

void RecoveryClock::add(Nanos end, Nanos span, std::optional<double> unwellShare) {
    if (!unwellShare) {
        // Only a reply can show that a target is well.
        m_unwellUntil = m_wellSeconds == 0 ? end : m_unwellUntil;
        m_watched = m_watched > 0ns ? end : 0ns;
        return;
    }
    m_watched = end;
    m_unwellInARow = *unwellShare > 0 ? m_unwellInARow + 1 : 0;
    if (m_unwellInARow == 0) {
        ++m_wellSeconds;
        return;
    }
    m_hiccups.push_back(end);
    std::erase_if(m_hiccups, [&](Nanos earlier) { return end - earlier >= relapseWindow; });
    if (m_wellSeconds < secondsToBeWell || m_hiccups.size() >= secondsOfRelapse) {
        m_unwellUntil = end - fromSeconds(toSeconds(span) * (1 - *unwellShare));
        m_wellSeconds = 0;
        m_hiccups.clear();
    }
}

std::optional<Nanos> RecoveryClock::recovery() const {
    const bool wasNeverUnwell = m_wellSeconds > 0 && m_unwellUntil == 0ns;
    const bool isWell = (wasNeverUnwell || m_wellSeconds >= secondsToBeWell) && m_unwellInARow < secondsToBeWell;
    return isWell ? std::optional(m_unwellUntil) : std::nullopt;
}

} // namespace kneepoint
