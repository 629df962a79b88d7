#include "tests/support/servers.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/probes/http_get.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

QByteArray firstLineOf(QProcess& server) {
    if (!server.waitForReadyRead()) {
        throw Error(server.program() + " did not start. Use packaging/dev test. " + server.readAllStandardError());
    }
    return server.readLine();
}

} // namespace

std::unique_ptr<CountingServer> CountingServer::demo() {
    auto server = std::make_unique<CountingServer>();
    server->m_process.start(programPath("kneepoint-demo"), {"--cpu", "2"});
    server->m_port =
        QJsonDocument::fromJson(firstLineOf(server->m_process))["http"].toString().section(':', -1).toInt();
    return server;
}

std::unique_ptr<CountingServer> CountingServer::node(const QString& script) {
    auto server = std::make_unique<CountingServer>();
    startPeer(server->m_process, script);
    server->m_port = firstLineOf(server->m_process).trimmed().toInt();
    return server;
}

QJsonValue CountingServer::stats() const {
    return QJsonDocument::fromJson(HttpGet(url("/stats"), {{}, {}, {}, true, {}, 10s, 64 * mebibyte}).fetch()).object();
}

void startPeer(QProcess& process, const QString& script, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("NODE_PATH", programPath("../peers/node_modules"));
    process.setProcessEnvironment(environment);
    process.start("node", QStringList{dataFile("../peers/" + script)} + arguments);
}

} // namespace kneepoint::test
