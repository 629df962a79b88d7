#pragma once

#include "core/experiment/experiment.h"

#include <QObject>

namespace kneepoint {

class HookRun;

/// Runs one stage's timed commands.
class ActionSet : public QObject {
    Q_OBJECT

public:
    /// The stage has just begun. `experiment` must outlive the set, and `context` adds to the commands' environment.
    ActionSet(const Experiment& experiment, int level, const QMap<QString, QString>& context, QObject* parent);

    /// Starts no more, and calls back when those under way have ended.
    void finish(std::function<void()> then);
    void cancel();

signals:
    /// An event's time is on the steady clock.
    void happened(const kneepoint::Event& event);

private:
    void reportIfFinished();

    QList<HookRun*> m_running;
    bool m_over = false;
    std::function<void()> m_then;
};

} // namespace kneepoint
