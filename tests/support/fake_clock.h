#pragma once

#include "core/run/run_clock.h"

#include <QPointer>

#include <map>

namespace kneepoint::test {

/// A clock that jumps from one timer to the next.
class FakeClock : public RunClock {
public:
    [[nodiscard]] Instant now() const override { return m_now; }
    [[nodiscard]] std::unique_ptr<QObject> startTimer(Millis wait, std::function<void()> callback) override;

    /// Fires timers in their order, and delivers Qt's posted events between them, until there are none of either.
    void runUntilIdle();

private:
    Instant m_now{1000h};
    std::multimap<Instant, std::pair<QPointer<QObject>, std::function<void()>>> m_timers;
};

} // namespace kneepoint::test
