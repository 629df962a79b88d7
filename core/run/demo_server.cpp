#include "core/run/demo_server.h"

#include <QJsonDocument>
#include <QTimer>

namespace kneepoint {

DemoServer::DemoServer(QObject* parent) : QObject(parent) {
    connect(&m_process, &QProcess::readyReadStandardOutput, this, [this] {
        if (m_process.canReadLine() && !std::exchange(m_reported, true)) {
            const QJsonDocument json = QJsonDocument::fromJson(m_process.readLine());
            emit listening({json["http"].toString(), json["relay"].toString(), m_process.processId()});
        }
    });
    connect(&m_process, &QProcess::errorOccurred, this, [this] { fail(m_process.errorString()); });
    connect(&m_process, &QProcess::finished, this,
            [this] { fail(QString::fromUtf8(m_process.readAllStandardError()).trimmed()); });
}

void DemoServer::start(double cpuCores) {
    QTimer::singleShot(10s, this, [this] { fail(tr("it did not answer")); });
    m_process.start(companionProgram("kneepoint-demo", "KNEEPOINT_DEMO"), {"--cpu", QString::number(cpuCores)});
}

void DemoServer::fail(const QString& reason) {
    if (!std::exchange(m_reported, true)) {
        emit failed(tr("The demo server %1 did not start: %2").arg(m_process.program(), reason));
    }
}

} // namespace kneepoint
