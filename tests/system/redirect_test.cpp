#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QUrl>

namespace kneepoint::test {
namespace {

class RedirectTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    std::unique_ptr<CountingServer> m_server;

    static void addBothKinds() {
        QTest::addColumn<QString>("kind");
        QTest::newRow("http") << "http";
        QTest::newRow("journey") << "journey";
    }

    [[nodiscard]] Exit tryOnce(const QString& workload) const {
        const QString toml = "name = 'test'\n" + experiment(levels("1"), workload);
        return m_work.command({"try", m_work.write("try.toml", toml.toUtf8())});
    }

    /// `lines` are keys that the `http` workload and a journey's step have in common.
    [[nodiscard]] Exit tryOnce(const QString& kind, const QString& path, const QString& lines = {}) const {
        if (kind == u"journey") {
            return tryOnce(workloadAt(kind, m_server->url()) + stepAt(path, lines));
        }
        return tryOnce(httpByRate(m_server->url(path)) + "follow_redirects = true\n" + lines);
    }

    static QString stepAt(const QString& path, const QString& lines) {
        return "[[workload.step]]\nurl = '" + path + "'\n" + lines + '\n';
    }

    /// The server's own record: each request's method, address and body, and those of these headers that it had.
    static QStringList logOf(const CountingServer& server, const QStringList& headers = {}) {
        QStringList lines;
        for (const QJsonValue hop : server.stats()["hops"].toArray()) {
            QStringList words{hop["method"].toString(), hop["url"].toString(), hop["body"].toString()};
            for (const QString& name : headers) {
                words << hop["headers"][name].toString();
            }
            lines << words.join(' ').simplified();
        }
        return lines;
    }

    static QStringList requestLinesIn(const QString& transcript) {
        static const QRegularExpression line(R"(→ (\w+ \S+) HTTP/)");
        QStringList lines;
        for (const QRegularExpressionMatch& match : line.globalMatch(transcript)) {
            lines << match.captured(1);
        }
        return lines;
    }

    static QString leadingTo(const QString& path, const QString& address) {
        return path + "?to=" + QString::fromLatin1(QUrl::toPercentEncoding(address));
    }

private slots:
    void initTestCase() {
        m_work.environment.insert("KEY", "key");
        m_work.environment.insert("PAIR", "a=1");
    }

    void init() { m_server = CountingServer::node(); }

    void eachMethodMeetsEachStatus() {
        const QList<int> statuses{301, 302, 303, 307, 308};
        const QList<std::pair<QString, QString>> table{{"GET", "GET GET GET GET GET"},
                                                       {"HEAD", "HEAD HEAD HEAD HEAD HEAD"},
                                                       {"POST", "GET GET GET POST POST"},
                                                       {"PUT", "PUT PUT GET PUT PUT"},
                                                       {"PATCH", "PATCH PATCH GET PATCH PATCH"},
                                                       {"DELETE", "DELETE DELETE GET DELETE DELETE"},
                                                       {"OPTIONS", "OPTIONS OPTIONS GET OPTIONS OPTIONS"}};
        const auto hasBody = [](const QString& method) { return method != u"GET" && method != u"HEAD"; };
        QString steps;
        QStringList requestLines;
        QStringList log;
        for (const auto& [method, following] : table) {
            for (qsizetype column = 0; column < statuses.size(); ++column) {
                const QString path = QStringLiteral("/hop/%1").arg(statuses[column]);
                const QString content = "body = 'note'\nheaders = { Content-Type = 'text/x', content-language = 'de' }";
                steps += stepAt(path, "method = '" + method + "'\n" + (hasBody(method) ? content : QString()));
                for (const auto& [sent, to] : {std::pair(method, path), {following.split(' ')[column], "/hop"}}) {
                    requestLines << sent + ' ' + to;
                    log << requestLines.last() + (hasBody(sent) ? " note 4 text/x de" : "");
                }
            }
        }
        const Exit trial = tryOnce(workloadAt("journey", m_server->url()) + steps);
        QVERIFY2(trial.status == 0, qPrintable(trial.out + trial.errors));
        QCOMPARE(logOf(*m_server, {"content-length", "content-type", "content-language"}), log);
        QCOMPARE(requestLinesIn(trial.out), requestLines);
        QCOMPARE(trial.out.count("note"), log.filter("note").size());
    }

    void aChainKeepsWhatEachHopMadeOfIt_data() { addBothKinds(); }

    void aChainKeepsWhatEachHopMadeOfIt() {
        QFETCH(QString, kind);
        const Exit trial =
            tryOnce(kind, "/hop/307/302/303/308", "method = 'PUT'\nbody = 'note'\nexpect_body = 'arrived'");
        QCOMPARE(trial.status, 0);
        QCOMPARE(logOf(*m_server), (QStringList{"PUT /hop/307/302/303/308 note", "PUT /hop/302/303/308 note",
                                                "PUT /hop/303/308 note", "GET /hop/308", "GET /hop"}));
        QCOMPARE(requestLinesIn(trial.out), logOf(*m_server).replaceInStrings(" note", ""));
    }

    void theNextRequestOnAConnectionStartsFromTheOriginal() {
        const Exit run = m_work.run(
            experiment(levels("6", "500ms"), httpByRate(m_server->url("/hop/303")) +
                                                 "follow_redirects = true\nmax_connections = 1\nmethod = 'DELETE'"));
        QCOMPARE(loadOf(run.json)["requests"], 3);
        QCOMPARE(logOf(*m_server).join(','), QStringList(3, "DELETE /hop/303,GET /hop").join(','));
    }

    void http2FollowsTheSameRules() {
        Nginx nginx;
        m_work.run(
            experiment(levels("4", "500ms"), httpByRate(nginx.tlsUrl("localhost", "/signin")) +
                                                 "follow_redirects = true\nhttp_version = '2'\nverify_tls = false\n"
                                                 "max_connections = 1\nmethod = 'PUT'\nbody = 'note'"));
        QCOMPARE(nginx.takeLog().join(','),
                 QStringList(2, "303 HTTP/2.0 PUT /signin - -,401 HTTP/2.0 GET /account - -").join(','));
    }

    void credentialsStayAtTheirOrigin_data() { addBothKinds(); }

    void credentialsStayAtTheirOrigin() {
        QFETCH(QString, kind);
        const auto otherPort = CountingServer::node();
        const QString away = leadingTo("/hop/307", m_server->url("/hop?back"));
        const QString path = leadingTo("/hop/302/307", otherPort->url(away));
        const QStringList headers{"authorization", "cookie", "x-test"};
        QCOMPARE(
            tryOnce(kind, path, "headers = { authorization = '${env:KEY}', Cookie = '${env:PAIR}', X-Test = 'kept' }")
                .status,
            0);
        const auto withoutQuery = [](QStringList log) {
            return log.replaceInStrings(QRegularExpression(R"(\?\S+)"), "");
        };
        QCOMPARE(withoutQuery(logOf(*m_server, headers)),
                 (QStringList{"GET /hop/302/307 key a=1 kept", "GET /hop/307 key a=1 kept", "GET /hop kept"}));
        QCOMPARE(withoutQuery(logOf(*otherPort, headers)), QStringList{"GET /hop/307 kept"});
    }

    void anotherHostGetsItsOwnNameAndTheServersEscapes() {
        const QString host = QStringLiteral("localhost:%1").arg(m_server->port());
        const QString path = leadingTo("/hop/302", "http://name:word@" + host + "/hop?signed=%2f%7e#part");
        const QString lines =
            "headers = { Host = 'shop.test', Authorization = '${env:KEY}' }\nredirect_hosts = 'localhost'";
        QCOMPARE(tryOnce("http", path, lines).status, 0);
        const QStringList log = logOf(*m_server, {"host", "authorization"});
        QCOMPARE(log.size(), 2);
        QVERIFY2(log.first().endsWith(" shop.test key"), qPrintable(log.first()));
        QCOMPARE(log.last(), "GET /hop?signed=%2f%7e " + host);
    }

    void aChainEnds_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("requests");
        QTest::addColumn<QString>("ending");
        QTest::newRow("ten") << "/hop" + QString("/302").repeated(10) << 11 << "✓ done";
        QTest::newRow("eleven") << "/hop" + QString("/302").repeated(11) << 11 << "more than 10 in a row";
        QTest::newRow("not a redirect") << "/hop/300" << 1 << "✗ status 300";
        QTest::newRow("another scheme") << leadingTo("/hop/302", "mailto://127.0.0.1/") << 1 << "Location is not";
    }

    void aChainEnds() {
        QFETCH(QString, path);
        QFETCH(int, requests);
        QFETCH(QString, ending);
        VERIFY_CONTAINS(tryOnce("journey", path).out, ending);
        QCOMPARE(logOf(*m_server).size(), requests);
    }

    void onlyTheLastReplysBodyIsChecked() {
        VERIFY_CONTAINS(tryOnce("journey", "/hop/302", "expect_body = 'moved'").out, "lacks the expected text");
    }
};

KNEEPOINT_SUITE(RedirectTest);

} // namespace
} // namespace kneepoint::test

#include "redirect_test.moc"
