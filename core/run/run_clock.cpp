#include "core/run/run_clock.h"

#include <QTimer>

namespace kneepoint {
namespace {

class SystemClock : public RunClock {
public:
    [[nodiscard]] Instant now() const override { return Clock::now(); }

    std::unique_ptr<QObject> startTimer(Millis wait, std::function<void()> callback) override {
        auto timer = std::make_unique<QObject>();
        QTimer::singleShot(wait, Qt::PreciseTimer, timer.get(), std::move(callback));
        return timer;
    }
};

} // namespace

RunClock& RunClock::system() {
    static SystemClock clock;
    return clock;
}

} // namespace kneepoint
