#include "core/common/background.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

namespace kneepoint {

void runInBackground(QObject* context, std::function<void()> work,
                     std::function<void(const std::optional<QString>&)> done) {
    // These jobs mostly wait, and one that stalls must not hold up the rest.
    constexpr int mostThreads = 128;
    QThreadPool::globalInstance()->setMaxThreadCount(mostThreads);

    using Failure = std::optional<QString>;
    const auto promise = std::make_shared<QPromise<Failure>>();
    auto* watcher = new QFutureWatcher<Failure>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done(watcher->result());
    });
    promise->start();
    watcher->setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, work = std::move(work)] {
        Failure failure;
        try {
            work();
        } catch (const std::exception& error) {
            failure = QString::fromUtf8(error.what());
        }
        promise->addResult(failure);
        promise->finish();
    });
}

} // namespace kneepoint
