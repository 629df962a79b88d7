#pragma once

#include "core/run/trial.h"

#include <QObject>
#include <QSet>

namespace kneepoint {
class Runner;
}

namespace kneepoint::ui {

class RunSession;

/// Starts the window's one run or trial, once the user has confirmed its hosts and its shell commands.
class RunControl : public QObject {
    Q_OBJECT
public:
    RunControl(QString storePath, QWidget* window);

    void run(const RunRequest& request) { prepare(request, Purpose::Run); }
    void tryOnce(const RunRequest& request);
    void stop();
    [[nodiscard]] bool isBusy() const { return m_busy; }

signals:
    void busyChanged(bool busy);
    /// Connect to the runner now; it starts next.
    void runStarting(const kneepoint::Runner* runner);
    void trialEnded(const kneepoint::TrialOutcome& outcome);
    void refused(const QString& message);

private:
    enum class Purpose { Run, Trial };

    void prepare(const RunRequest& request, Purpose purpose);
    bool confirmHosts(const QStringList& hosts);
    bool confirmHooks(const Document& document);
    void launch(const RunRequest& request, const QString& storePath, Purpose purpose,
                const std::shared_ptr<void>& kept);
    void refuse(const QString& message);
    void setBusy(bool busy);

    QString m_storePath;
    QWidget* m_window;
    RunSession* m_session = nullptr;
    QSet<QString> m_confirmedHooks;
    bool m_busy = false;
    bool m_stopAsked = false;
};

} // namespace kneepoint::ui
