#include "tests/support/sfu.h"

#include "tests/support/loopback.h"
#include "tests/support/private_network.h"

#include <QDir>
#include <QStandardPaths>
#include <QSysInfo>

#include "core/common/json.h"
#include <QDateTime>
#include <QMessageAuthenticationCode>
#include <sys/socket.h>

namespace kneepoint::test {

Sfu::Sfu(Kind kind, Options options) : m_kind(kind), m_options(options) {
    std::tie(m_port, m_metricsPort) = std::pair(BoundSocket(SOCK_STREAM).port, BoundSocket(SOCK_STREAM).port);
    m_process.setWorkingDirectory(m_files.path({}));
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardOutputFile(m_files.path("log"));
    kind == Kind::Janus ? startJanus() : startLiveKit();
    waitUntil([this] { return acceptsConnections(m_port); });
}

void Sfu::startJanus() {
    // Janus loads every module that it finds, so it gets folders with only these two.
    const QString modules =
        "/usr/lib/" + QSysInfo::buildCpuArchitecture().replace("arm64", "aarch64") + "-linux-gnu/janus/";
    for (const QString module : {"plugins/libjanus_videoroom.so", "transports/libjanus_websockets.so"}) {
        QDir(m_files.path({})).mkdir(module.section('/', 0, 0));
        QFile::link(modules + module, m_files.path(module));
    }
    const QString tokens = m_options.tokensOnly ? QStringLiteral("token_auth = true; token_auth_secret = \"%1\"")
                                                : QStringLiteral("api_secret = \"%1\"");
    m_files.write("janus.jcfg",
                  QStringLiteral("general: { plugins_folder = \"plugins\"; transports_folder = \"transports\"; "
                                 "loggers_folder = \"none\"; %1 }\nnat: { ice_tcp = %2; ice_lite = %2 }")
                      .arg(tokens.arg(secret), m_options.iceOverTcp ? "true" : "false")
                      .toUtf8());
    m_files.write("janus.transport.websockets.jcfg",
                  QStringLiteral(R"(general: { ws = true; ws_ip = "127.0.0.1"; ws_port = %1 })").arg(m_port).toUtf8());
    m_files.write("janus.plugin.videoroom.jcfg", "general: {}");
    m_process.start("janus",
                    {"--configs-folder", m_files.path({}), "--rtp-port-range", mediaPorts, "--debug-level", "3"});
}

void Sfu::startLiveKit() {
    // Without a STUN server of its own, LiveKit would tell lk to use public ones.
    const QString configuration = QStringLiteral(
        "{port: %1, bind_addresses: [127.0.0.1], keys: {tester: %2}, prometheus: {port: %3}, logging: {level: warn}, "
        "rtc: {node_ip: %4, use_external_ip: false, tcp_port: %5, udp_port: 20000, "
        "congestion_control: {use_send_side_bwe: %6}, stun_servers: ['127.0.0.1:3478']}}");
    m_process.start("livekit-server", {"--config-body", configuration.arg(m_port)
                                                            .arg(secret)
                                                            .arg(m_metricsPort)
                                                            .arg(mediaAddress)
                                                            .arg(m_options.iceOverTcp ? 20000 : 0)
                                                            .arg(m_options.estimatesItself ? "true" : "false")});
}

QString Sfu::janusToken() {
    const QByteArray grant =
        QByteArray::number(QDateTime::currentSecsSinceEpoch() + 3600) + ",janus,janus.plugin.videoroom";
    return grant + ':' + QMessageAuthenticationCode::hash(grant, secret, QCryptographicHash::Sha1).toBase64();
}

QString Sfu::liveKitToken(const QString& room, const QString& identity, const QJsonObject& otherClaims) {
    const auto encode = [](const QByteArray& bytes) {
        return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
    };
    QJsonObject claims{{"iss", "tester"},
                       {"sub", identity},
                       {"exp", QDateTime::currentSecsSinceEpoch() + 3600},
                       {"video", QJsonObject{{"room", room}, {"roomJoin", true}}}};
    for (const QString& key : otherClaims.keys()) {
        claims[key] = otherClaims[key];
    }
    const QByteArray body = encode(R"({"alg":"HS256"})") + '.' + encode(compactJson(claims));
    return body + '.' + encode(QMessageAuthenticationCode::hash(body, secret, QCryptographicHash::Sha256));
}

bool Sfu::isOnPath(const QString& program) {
    return !QStandardPaths::findExecutable(program).isEmpty();
}

QString Sfu::url() const {
    return QStringLiteral("ws://127.0.0.1:%1").arg(m_port);
}

QString Sfu::workload(const QString& kind) const {
    const QString server = kind == u"lk" ? "" : m_kind == Kind::Janus ? "server = 'janus'" : "server = 'livekit'";
    return QStringLiteral("kind = '%1'\n%2\nurl = '%3'\napi_key = 'tester'\napi_secret = '${env:SFU_SECRET}'\n")
        .arg(kind, server, url());
}

QString Sfu::metricsProbe() const {
    return QStringLiteral("[[probe]]\nname = 'metrics'\nkind = 'prometheus'\npreset = 'livekit'\nurl = "
                          "'http://127.0.0.1:%1/metrics'\n")
        .arg(m_metricsPort);
}

void Sfu::kill() {
    m_process.killGroup();
    m_process.waitForFinished();
}

} // namespace kneepoint::test
