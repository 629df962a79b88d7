#pragma once

#include "core/run/runner.h"

#include <QThread>

namespace kneepoint::ui {

/// A runner on a thread of its own, so that neither workers nor the store can hold up the window.
class RunSession : public QObject {
public:
    RunSession(RunRequest request, const QString& storePath, QObject* parent);
    Q_DISABLE_COPY_MOVE(RunSession)
    ~RunSession() override;

    /// For connecting to its signals before `start`.
    [[nodiscard]] const Runner* runner() const { return m_runner; }
    void start();
    void stop();

private:
    QThread m_thread;
    Runner* m_runner;
};

} // namespace kneepoint::ui
