#include "core/launch/worker_channel.h"

#include "core/common/files.h"

namespace kneepoint {
namespace {

constexpr qsizetype errorOutputKept = 4096;

} // namespace

LocalChannel::LocalChannel() {
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &LocalChannel::readOutput);
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { m_errorOutput += m_process.readAllStandardError().left(errorOutputKept - m_errorOutput.size()); });
    connect(&m_process, &QProcess::finished, this, &LocalChannel::onExit);
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            emit closed(tr("could not be started from %1 (%2)").arg(m_process.program(), m_process.errorString()));
        }
    });
}

void LocalChannel::write(const QByteArray& line) {
    if (m_process.state() != QProcess::NotRunning) {
        m_process.write(line + '\n');
    }
    if (m_process.state() == QProcess::Running) {
        m_process.waitForBytesWritten(0);
    }
}

void LocalChannel::readOutput() {
    while (m_process.canReadLine()) {
        emit lineRead(m_process.readLine().trimmed());
    }
    if (m_process.bytesAvailable() > longestWorkerLine) {
        m_process.closeReadChannel(QProcess::StandardOutput);
        emit closed(tr("printed a line longer than %1 MiB").arg(longestWorkerLine / mebibyte));
    }
}

void LocalChannel::onExit(int code, QProcess::ExitStatus status) {
    readOutput();
    const QString how = status == QProcess::CrashExit ? tr("crashed (signal %1)").arg(code)
                                                      : tr("exited with status %1 before its final frame").arg(code);
    const QString said = QString::fromUtf8(m_errorOutput + m_process.readAllStandardError()).trimmed();
    emit closed(said.isEmpty() ? how : tr("%1: %2").arg(how, said));
}

} // namespace kneepoint
