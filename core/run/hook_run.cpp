#include "core/run/hook_run.h"

#include "core/run/shell_command.h"

namespace kneepoint {
namespace {

constexpr qint64 outputKept = 4096;

} // namespace

HookRun::HookRun(const QString& command, const Experiment& experiment, const QMap<QString, QString>& context,
                 QObject* parent)
    : QObject(parent) {
    setShellCommand(m_process, command, experiment, context);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardOutputFile(m_output.open() ? m_output.fileName() : QProcess::nullDevice());
    m_timeout.setSingleShot(true);
    m_timeout.setInterval(experiment.hooks.timeout);
    connect(&m_timeout, &QTimer::timeout, this, [this] {
        m_killedBecause = tr("did not end within %1").arg(formatDuration(m_timeout.intervalAsDuration()));
        m_process.killGroup();
    });
    connect(&m_process, &QProcess::finished, this, &HookRun::onExit);
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            emit ended(tr("could not be started (%1)").arg(m_process.errorString()));
        }
    });
}

void HookRun::start() {
    m_timeout.start();
    m_process.start();
}

void HookRun::cancel() {
    m_killedBecause = tr("was stopped");
    m_process.killGroup();
}

void HookRun::onExit(int code, QProcess::ExitStatus status) {
    m_timeout.stop();
    if (status == QProcess::NormalExit && code == 0) {
        emit ended({});
        return;
    }
    m_output.seek(std::max<qint64>(0, m_output.size() - outputKept));
    const QString lastLine = QString::fromUtf8(m_output.read(outputKept)).trimmed().section('\n', -1);
    const QString how = m_killedBecause.isEmpty() ? tr("failed with status %1").arg(code) : m_killedBecause;
    emit ended(lastLine.isEmpty() ? how : tr("%1: %2").arg(how, lastLine));
}

} // namespace kneepoint
