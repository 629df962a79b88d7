#pragma once

#include "core/common/child_process.h"
#include "core/experiment/experiment.h"

#include <QTemporaryFile>
#include <QTimer>

namespace kneepoint {

/// One of the experiment's shell commands.
class HookRun : public QObject {
    Q_OBJECT

public:
    /// `context` adds to the command's environment.
    HookRun(const QString& command, const Experiment& experiment, const QMap<QString, QString>& context,
            QObject* parent);

    void start();
    void cancel();

signals:
    /// `failure` completes the sentence "The hook …"; it is empty if the command succeeded.
    void ended(const QString& failure);

private:
    void onExit(int code, QProcess::ExitStatus status);

    ChildProcess m_process{this};
    /// A file, because a server that the hook leaves running would die writing to a closed pipe.
    QTemporaryFile m_output{this};
    QTimer m_timeout{this};
    QString m_killedBecause;
};

} // namespace kneepoint
