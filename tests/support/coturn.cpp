#include "tests/support/coturn.h"

#include "tests/support/loopback.h"
#include "tests/support/private_network.h"
#include "tests/support/sfu.h"
#include "tests/support/stack.h"

namespace kneepoint::test {

Coturn::Coturn() {
    QProcess openssl;
    openssl.start("openssl",
                  QStringLiteral("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=turn "
                                 "-addext subjectAltName=IP:127.0.0.1")
                          .split(' ')
                      << "-keyout" << m_files.path("key.pem") << "-out" << m_files.path("cert.pem"));
    openssl.waitForFinished();
    m_process.setWorkingDirectory(m_files.path({}));
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardOutputFile(m_files.path("log"));
    const QString ports = relayPorts;
    m_process.start(
        peerFolder("coturn/usr/bin/turnserver"),
        QStringLiteral("-n --no-cli --no-dtls --lt-cred-mech --realm test --user tester:%1 --listening-ip 127.0.0.1 "
                       "--relay-ip %2 --listening-port %3 --tls-listening-port %4 --min-port %5 --max-port %6 "
                       "--cert cert.pem --pkey key.pem --db users.db --pidfile pid --log-file stdout")
            .arg(Sfu::secret, mediaAddress, QString::number(port), QString::number(tlsPort), ports.section('-', 0, 0),
                 ports.section('-', 1))
            .split(' '));
    waitUntil([] { return acceptsConnections(port) && acceptsConnections(tlsPort); });
}

QString Coturn::keys(const QString& url) const {
    return QStringLiteral(
               "turn_url = '%1'\nturn_username = 'tester'\nturn_password = '${env:TURN_PASSWORD}'\nca_file = '%2'\n")
        .arg(url, m_files.path("cert.pem"));
}

qsizetype Coturn::allocations() {
    const QString ports = relayPorts;
    QProcess sockets;
    sockets.start(
        "ss",
        {"-Hanu", QStringLiteral("sport >= %1 and sport <= %2").arg(ports.section('-', 0, 0), ports.section('-', 1))});
    return finish(sockets).out.count('\n');
}

} // namespace kneepoint::test
