#include "core/common/descriptor.h"
#include "core/load/address.h"
#include "tests/support/nginx.h"
#include "tests/support/recorder.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

#include <csignal>

namespace kneepoint::test {
namespace {

/// A port on 127.0.0.3 whose queue is full, so that the kernel drops every further SYN.
class SilentPort {
public:
    explicit SilentPort(int port) {
        const SocketAddress address = parseAddress("127.0.0.3", port).value();
        if (bind(m_listener.get(), address.get(), address.length) != 0 || listen(m_listener.get(), 0) != 0 ||
            ::connect(m_filler.get(), address.get(), address.length) != 0) {
            throw Error("The silent port could not be made.");
        }
    }

private:
    Descriptor m_listener{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    Descriptor m_filler{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

class ConnectionTest : public QObject {
    Q_OBJECT
    Recorder m_recorder;
    Nginx m_nginx;

    /// HTTP/2 takes libcurl.
    static void addVersions() {
        QTest::addColumn<QString>("version");
        QTest::newRow("direct") << "";
        QTest::newRow("libcurl") << "http_version = '2'\n";
    }

    /// So does a proxy, which the recorder can pass for.
    void addRoutes() const {
        QTest::addColumn<QString>("route");
        QTest::newRow("direct") << "";
        QTest::newRow("libcurl") << "proxy = '" + m_recorder.url() + "'\n";
    }

    [[nodiscard]] QString identity() const {
        return QStringLiteral("ca_file = '%1'\nclient_cert = '%1'\nclient_key = '%2'\n")
            .arg(m_nginx.certificate(), m_nginx.key());
    }

    [[nodiscard]] QString pinnedTo(const QString& addresses) const {
        return httpByConnections(m_nginx.mutualUrl("/ok")) + identity() +
               "think_time = '200ms'\nresolve = { localhost = '" + addresses + "' }\n";
    }

private slots:
    void init() {
        m_nginx.takeLog();
        std::ignore = m_recorder.takeRequests();
    }

    void connectionsAreSpreadOverANamesAddresses_data() { addVersions(); }

    void connectionsAreSpreadOverANamesAddresses() {
        QFETCH(QString, version);
        const QJsonValue load =
            loadOf(m_recorder.work.run(experiment(levels("10"), pinnedTo("127.0.0.1, 127.0.0.2") + version)).json);
        const QStringList log = m_nginx.takeLog();
        QCOMPARE(log.filter("200 GET /ok SUCCESS . localhost").size(), load["requests"].toInt());
        for (const QString address : {"127.0.0.1", "127.0.0.2"}) {
            const int counted =
                load["by_address"][address + ':' + QString::number(m_nginx.mutualPort())]["requests"].toInt();
            QCOMPARE(log.filter(address).size(), counted);
            VERIFY_BETWEEN(counted, 0.4 * load["requests"].toDouble(), 0.6 * load["requests"].toDouble());
        }
    }

    void aSilentAddressIsPassedOverWithAWarning_data() { addVersions(); }

    void aSilentAddressIsPassedOverWithAWarning() {
        QFETCH(QString, version);
        const SilentPort silent(m_nginx.mutualPort());
        const QJsonValue run =
            m_recorder.work.run(experiment(levels("2", "2s"), pinnedTo("127.0.0.3, 127.0.0.1") + version)).json;
        QCOMPARE(loadOf(run)["failed_percent"], 0);
        VERIFY_CONTAINS(warningsOf(run).value(0), "took no connection at 127.0.0.3");
    }

    void aSlowHandshakeIsNoSilentAddress_data() { addVersions(); }

    void aSlowHandshakeIsNoSilentAddress() {
        QFETCH(QString, version);
        // The kernel still accepts connections for a frozen server.
        const int server = m_nginx.workerPid();
        kill(server, SIGSTOP);
        const auto thaw = qScopeGuard([server] { kill(server, SIGCONT); });
        const auto running =
            m_recorder.work.startRun(experiment(levels("2", "2s"), pinnedTo("127.0.0.1, 127.0.0.2") + version));
        awaitProgress(*running, "Stage 1");
        QTest::qSleep(1500);
        kill(server, SIGCONT);
        const QJsonValue run = finish(*running).json;
        QCOMPARE(loadOf(run)["failed_percent"], 0);
        QCOMPARE(warningsOf(run), QStringList());
    }

    void aStreamPassesOverASilentAddressToo() {
        const SilentPort silent(m_recorder.server->port());
        const QString url = m_recorder.url("/plain").replace("http://127.0.0.1", "ws://shop.test");
        QCOMPARE(m_recorder.tryOnce(workloadAt("websocket", url) + "resolve = { 'shop.test' = '127.0.0.3, 127.0.0.1' }")
                     .status,
                 0);
    }

    void aServerThatWantsACertificateRefusesAClientWithout() {
        const Exit tried = m_recorder.tryOnce(httpByRate(m_nginx.mutualUrl("/ok")) + "verify_tls = false");
        QCOMPARE(tried.status, 3);
        VERIFY_CONTAINS(
            m_recorder.tryOnce(httpByRate(m_nginx.mutualUrl("/ok")) + "client_cert = '" + m_nginx.certificate() + '\'')
                .errors,
            "`client_key` must hold");
    }

    void eachVisitorShakesHandsAndMayResume_data() { addVersions(); }

    void eachVisitorShakesHandsAndMayResume() {
        QFETCH(QString, version);
        for (const bool resumes : {false, true}) {
            m_recorder.work.run(
                experiment(levels("5"), workloadAt("journey", m_nginx.mutualUrl("")) + identity() + version +
                                            "mode = 'rate'\nmax_users = 1\nfresh_cookies = true\nresume_tls = " +
                                            (resumes ? "true" : "false") + stepAt("/ok") + stepAt("/ok")));
            QStringList log = m_nginx.takeLog();
            QCOMPARE(log.size(), 10);
            // A line ends in its connection's number.
            QCOMPARE(log.removeDuplicates(), 5);
            QCOMPARE(log.filter("SUCCESS r").size(), resumes ? 4 : 0);
        }
    }

    void anIdleCloseThatRacesARequestIsRetriedIfThatIsSafe_data() { addRoutes(); }

    void anIdleCloseThatRacesARequestIsRetriedIfThatIsSafe() {
        QFETCH(QString, route);
        const auto loadBy = [&](const QString& method) {
            return loadOf(m_recorder.work
                              .run(experiment(levels("4"), httpByRate(m_recorder.url("/racing")) + route +
                                                               "max_connections = 1\nmethod = '" + method + '\''))
                              .json);
        };
        const QJsonValue gets = loadBy("GET");
        QCOMPARE((QJsonArray{gets["requests"], gets["failed_percent"], gets["retries"]}), (QJsonArray{4, 0, 3}));
        QCOMPARE(m_recorder.takeRequests().size(), 7);
        const QJsonValue posts = loadBy("POST");
        QCOMPARE((QJsonArray{posts["requests"], posts["failed_percent"], posts["retries"]}), (QJsonArray{4, 50, 0}));
        QCOMPARE(m_recorder.takeRequests().size(), 4);
    }

    void packedAndSloppyRepliesAreRead_data() { addRoutes(); }

    void packedAndSloppyRepliesAreRead() {
        QFETCH(QString, route);
        QString steps;
        for (const QString how : {"gzip", "deflate", "br", "zstd"}) {
            steps +=
                stepAt("/packed/" + how, "extract = { state = 'json: state' }\nexpect_values = { state = 'fine' }");
        }
        for (const QString which : {"no-reason", "length-and-chunks"}) {
            steps += stepAt("/raw/" + which, "expect_body = 'fine'");
        }
        const Exit journey = m_recorder.tryOnce(workloadAt("journey", m_recorder.url()) + route + steps);
        QVERIFY2(journey.status == 0, qPrintable(journey.out));
        const QString http =
            httpByRate(m_recorder.url("/packed/gzip")) + route + "headers = { Accept-Encoding = 'gzip' }\n";
        QCOMPARE(m_recorder.tryOnce(http + "expect_body = 'fine'").status, 0);
        QCOMPARE(m_recorder.tryOnce(http + "expect_body = 'broken'").status, 3);
    }

    void theJarAndATypedCookieMakeOneHeader_data() { addRoutes(); }

    void theJarAndATypedCookieMakeOneHeader() {
        QFETCH(QString, route);
        const auto lastCookies = [&](const QString& workload) {
            std::ignore = m_recorder.tryOnce(workload);
            return m_recorder.takeRequests().last()["headers"]["cookie"].toArray();
        };
        const QString typed = route + "headers = { Cookie = 's=1; theme=dark' }\n";
        const QString journey = workloadAt("journey", m_recorder.url());
        QCOMPARE(lastCookies(journey + typed + stepAt("/login")), QJsonArray{"s=2; theme=dark"});
        QCOMPARE(lastCookies(httpByRate(m_recorder.url("/login")) + typed + "follow_redirects = true"),
                 QJsonArray{"s=2; theme=dark"});
        QCOMPARE(lastCookies(journey + route + stepAt("/crumbs") + stepAt("/")).first().toString().size(),
                 3 * 4002 + 4);
    }

    void socketIoKeepsClientsThatAnswerItsPings() {
        const QJsonValue load = loadOf(
            m_recorder.work
                .run(experiment(levels("3", "3s"),
                                workloadAt("websocket", m_recorder.url("/socket.io/?EIO=4&transport=websocket")) + R"(
            [[workload.message]]
            send = '40'
            expect = '40{'
            once = true
            [[workload.message]]
            send = '42["ask","{{$uuid}}"]'
            expect = '{{$uuid}}')"))
                .json);
        QCOMPARE(load["failed_percent"], 0);
        QCOMPARE(load["disconnect_percent"], 0);
        QVERIFY(load["by_step"]["message 2"]["requests"].toInt() >= 6);
    }

    void binaryMessagesAndAnApplicationsHeartbeatAreSent() {
        const QString socket = workloadAt("websocket", m_recorder.url("/plain"));
        QCOMPARE(
            m_recorder.tryOnce(socket + "[[workload.message]]\nsend_hex = '00 FF 7b7b'\nexpect_hex = '00ff'").status,
            0);
        const QJsonValue frame = m_recorder.takeRequests().first();
        QCOMPARE((QJsonArray{frame["opcode"], frame["body"]}), (QJsonArray{2, "00ff7b7b"}));

        const QJsonValue load = loadOf(
            m_recorder.work
                .run(experiment(levels("1"),
                                socket + "heartbeat = '200ms'\nheartbeat_message = 'hi'\nheartbeat_reply = 'h*'"))
                .json);
        QVERIFY(load["by_step"]["heartbeat"]["requests"].toInt() >= 3);
        QCOMPARE(m_recorder.take("body").first(), "6869");
        VERIFY_CONTAINS(m_recorder.tryOnce(socket + "[[workload.message]]\nsend = 'hi'").out,
                        "somebody else's broadcast");
    }
};

KNEEPOINT_SUITE(ConnectionTest);

} // namespace
} // namespace kneepoint::test

#include "connection_test.moc"
