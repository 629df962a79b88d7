#pragma once

#include "core/run/trial.h"

#include <QObject>
#include <QSet>

namespace kneepoint {
class Runner;
}

namespace kneepoint::ui {

class RunSession;

/// Starts the window's one run, sweep or trial, once the user has confirmed its hosts and its shell commands.
class RunControl : public QObject {
    Q_OBJECT
public:
    RunControl(QString storePath, QWidget* window);

    void run(const RunRequest& request);
    void tryOnce(const RunRequest& request);
    void stop();
    [[nodiscard]] bool isBusy() const { return m_busy; }

signals:
    void busyChanged(bool busy);
    /// Connect to the runner now; it starts next.
    void runStarting(const kneepoint::Runner* runner);
    void trialEnded(const kneepoint::TrialOutcome& outcome);
    void sweepEnded(const QList<qint64>& runs);
    void refused(const QString& message);

private:
    bool confirmHosts(const QStringList& hosts);
    bool confirmCode(const Document& document);
    void launch(const QList<RunRequest>& requests, const QString& storePath, const std::shared_ptr<void>& kept,
                const QList<qint64>& done = {});
    void refuse(const QString& message);
    void setBusy(bool busy);

    QString m_storePath;
    QWidget* m_window;
    RunSession* m_session = nullptr;
    QSet<QString> m_confirmedCode;
    bool m_busy = false;
    bool m_stopAsked = false;
};

} // namespace kneepoint::ui
