#include "tests/support/fake_clock.h"

#include <QCoreApplication>

namespace kneepoint::test {

std::unique_ptr<QObject> FakeClock::startTimer(Millis wait, std::function<void()> callback) {
    auto timer = std::make_unique<QObject>();
    m_timers.insert({m_now + wait, {timer.get(), std::move(callback)}});
    return timer;
}

void FakeClock::runUntilIdle() {
    while (!m_timers.empty()) {
        const auto due = m_timers.extract(m_timers.begin());
        if (const auto& [timer, callback] = due.mapped(); timer) {
            m_now = due.key();
            callback();
        }
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QCoreApplication::sendPostedEvents();
    }
}

} // namespace kneepoint::test
