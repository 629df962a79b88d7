#include "app/signal_watch.h"

#include <QSocketNotifier>

#include <csignal>
#include <sys/eventfd.h>

namespace kneepoint {

void onTermination(QObject* context, const std::function<void()>& handler) {
    static const int event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action {};
    action.sa_handler = [](int) { eventfd_write(event, 1); };
    action.sa_flags = SA_RESTART;
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        // Under nohup, a hang-up must stay ignored.
        if (sigaction(number, nullptr, &inherited) == 0 && (number != SIGHUP || inherited.sa_handler != SIG_IGN)) {
            sigaction(number, &action, nullptr);
        }
    }
    auto* notifier = new QSocketNotifier(event, QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context, [handler] {
        eventfd_t count = 0;
        eventfd_read(event, &count);
        handler();
    });
}

} // namespace kneepoint
