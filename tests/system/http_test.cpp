#include "core/common/files.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>

namespace kneepoint::test {
namespace {

class HttpTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;
    Workspace m_work;

    /// A proxy takes libcurl, and nginx answers a proxy's form of request itself.
    void addBothTransports() const {
        QTest::addColumn<QString>("transport");
        QTest::newRow("direct") << "";
        QTest::newRow("libcurl") << "proxy = '" + m_nginx.url("") + "'\n";
    }

private slots:
    void init() { m_nginx.takeLog(); }

    void requestsEqualTheAccessLog_data() { addBothTransports(); }

    void requestsEqualTheAccessLog() {
        QFETCH(QString, transport);
        const Exit run = m_work.run(experiment(levels("1, 4, 16") + "warmup = '500ms'",
                                               httpByConnections(m_nginx.url("/ok")) + transport + "workers = 2"));
        QCOMPARE(run.status, 0);
        qint64 counted = 0;
        for (int stage = 0; stage < 3; ++stage) {
            const QJsonValue load = loadOf(run.json, stage);
            QCOMPARE(load["failed_percent"], 0);
            QVERIFY(load["warmup_requests"].toInt() > 0);
            counted += load["requests"].toInt() + load["warmup_requests"].toInt();
        }
        qInfo("%lld requests", counted);
        QCOMPARE(counted, m_nginx.takeLog().size());
    }

    void probeCpuAgreesWithTheScheduler() {
        const Nanos before = m_nginx.scheduledTime();
        const Exit run = m_work.run(experiment(levels("1000, 3000, 6000", "2s"), httpByRate(m_nginx.url("/ok"))) +
                                    probeOf(m_nginx.pid()));
        const double kernel = toSeconds(m_nginx.scheduledTime() - before);
        double probed = 0;
        for (int stage = 0; stage < 3; ++stage) {
            probed += 2 * run.json["stages"][stage]["probes"]["server"]["cpu_cores_mean"].toDouble();
        }
        qInfo("probe %.4f s, scheduler %.4f s", probed, kernel);
        VERIFY_NEAR(probed, kernel, 0.02 * kernel);
        QCOMPARE(m_nginx.takeLog().size(), 20'000);
        QCOMPARE(run.json["stages"][0]["probes"]["server"]["threads_max"], 2);
        QVERIFY(run.json["stages"][0]["probes"]["workers"]["cpu_cores_mean"].toDouble() > 0);
    }

    void aKnownDelayIsMeasured_data() { addBothTransports(); }

    void aKnownDelayIsMeasured() {
        QFETCH(QString, transport);
        const QJsonValue load = loadOf(m_work
                                           .run(experiment(levels("10", "2s"), httpByConnections(m_nginx.url("/slow")) +
                                                                                   transport + "think_time = '50ms'"))
                                           .json);
        VERIFY_NEAR(load["latency_ms"]["p50"].toDouble(), 55, 5.5);
        VERIFY_NEAR(load["throughput"].toDouble(), 93, 8);
    }

    void aFreezeShowsInThePercentiles() {
        const auto running = m_work.startRun(experiment(levels("100", "10s"), httpByRate(m_nginx.url("/ok"))));
        const int server = m_nginx.workerPid();
        awaitProgress(*running, "Stage 1");
        QTest::qWait(2500);
        kill(server, SIGSTOP);
        QTest::qSleep(5000);
        kill(server, SIGCONT);
        const QJsonValue load = loadOf(finish(*running).json);
        qInfo("p75 %.0f ms", load["latency_ms"]["p75"].toDouble());
        QCOMPARE(load["requests"], 1000);
        VERIFY_NEAR(load["latency_ms"]["p75"].toDouble(), 2500, 250);
        VERIFY_NEAR(load["latency_ms"]["max"].toDouble(), 5000, 250);
    }

    void failuresAreToldApart_data() { addBothTransports(); }

    void failuresAreToldApart() {
        QFETCH(QString, transport);
        QString toml = "[stages]\n" + levels("20");
        const auto add = [&](const QString& name, const QString& path, const QString& more = {}) {
            toml += "[[workload]]\nname = '" + name + "'\n" + httpByRate(m_nginx.url(path)) + transport + more + '\n';
        };
        add("status", "/broken");
        add("expected", "/broken", "expect_status = [503]");
        add("check", "/ok", "expect_body = 'goodbye'");
        add("dropped", "/dropped");
        add("timeout", "/stuck", "timeout = '300ms'");
        add("closing", "/closing", "expect_body = 'hello'");
        add("head", "/ok", "method = 'HEAD'");
        const QJsonValue workloads = m_work.run(toml).json["stages"][0]["workloads"];
        const auto shares = [&](const QString& name) {
            QList<double> figures;
            for (const QString key :
                 {"requests", "failed_percent", "error_percent", "non_2xx_percent", "failed_check_percent"}) {
                figures << workloads[name][key].toDouble(-1);
            }
            return figures;
        };
        QCOMPARE(shares("status"), (QList<double>{20, 100, 0, 100, 0}));
        QCOMPARE(shares("expected"), (QList<double>{20, 0, 0, 100, 0}));
        QCOMPARE(shares("check"), (QList<double>{20, 100, 0, 0, 100}));
        QCOMPARE(shares("dropped"), (QList<double>{20, 100, 100, 0, 0}));
        QCOMPARE(shares("timeout"), (QList<double>{20, 100, 100, 0, 0}));
        QCOMPARE(shares("closing"), (QList<double>{20, 0, 0, 0, 0}));
        QCOMPARE(shares("head"), (QList<double>{20, 0, 0, 0, 0}));
        QVERIFY(workloads["timeout"]["latency_ms"]["p50"].isNull());
        VERIFY_NEAR(workloads["timeout"]["failed_latency_ms"]["p50"].toDouble(), 350, 52);
        QCOMPARE(m_nginx.takeLog().filter("/dropped").size(), 20);
    }

    void methodHeadersAndBodyArriveAndSecretsAreNotKept_data() { addBothTransports(); }

    void methodHeadersAndBodyArriveAndSecretsAreNotKept() {
        QFETCH(QString, transport);
        Workspace work;
        work.environment.insert("TOKEN", "planted-secret");
        const Exit run = work.run(
            experiment(levels("2"),
                       httpByRate(m_nginx.url("/echo")) + transport +
                           "method = 'PUT'\nbody = 'a=1'\nexpect_body = 'a=1'\nheaders = { X-Test = '${env:TOKEN}' }"));
        QCOMPARE(m_nginx.takeLog(), QStringList(2, "200 HTTP/1.1 PUT /echo planted-secret a=1"));
        QCOMPARE(loadOf(run.json)["failed_percent"], 0);
        const QByteArray stored = readFile(work.store(), mebibyte);
        QVERIFY(stored.contains("${env:TOKEN}") && !stored.contains("planted") &&
                !(run.out + run.errors).contains("planted"));
    }

    void certificatesAreVerified_data() {
        QTest::addColumn<QString>("transport");
        QTest::newRow("direct") << "";
        QTest::newRow("libcurl") << "http_version = '2'\n";
    }

    void certificatesAreVerified() {
        QFETCH(QString, transport);
        const auto attempt = [&](const QString& host, const QString& more) {
            return m_work.run(
                experiment(levels("4", "500ms"), httpByRate(m_nginx.tlsUrl(host, "/ok")) + transport + more));
        };
        const QString trust = "ca_file = '" + m_nginx.certificate() + "'";
        for (const Exit& refused : {attempt("localhost", {}), attempt("127.0.0.1", trust)}) {
            QCOMPARE(refused.status, 3);
            VERIFY_CONTAINS(refused.json["message"].toString(), "ca_file");
        }
        QCOMPARE(m_nginx.takeLog().size(), 0);
        for (const Exit& accepted : {attempt("localhost", trust), attempt("127.0.0.1", "verify_tls = false")}) {
            QCOMPARE(loadOf(accepted.json)["failed_percent"], 0);
        }
        QCOMPARE(m_nginx.takeLog().size(), 4);
    }

    void http2IsSpokenWithAndWithoutTls() {
        for (const QString& url : {m_nginx.h2Url("/ok"), m_nginx.tlsUrl("localhost", "/ok")}) {
            // nginx ends each connection after 1,000 requests.
            const Exit run =
                m_work.run(experiment(levels("2"), httpByConnections(url) + "http_version = '2'\nverify_tls = false"));
            QCOMPARE(loadOf(run.json)["failed_percent"], 0);
            QCOMPARE(m_nginx.takeLog(), QStringList(loadOf(run.json)["requests"].toInt(), "200 HTTP/2.0 GET /ok - -"));
        }
    }

    void aProxyCarriesTheRequests() {
        // nginx answers a proxy's form of request itself, so the port in the URL is never used.
        m_work.run(experiment(levels("3"), httpByRate("http://localhost:1/ok") + "proxy = '" + m_nginx.url("") + "'"));
        QCOMPARE(m_nginx.takeLog().filter("200 ").size(), 3);
    }

    void redirectsStayOnNamedHosts() {
        const auto follow = [&](const QString& path) {
            return loadOf(
                m_work.run(experiment(levels("3"), httpByRate(m_nginx.url(path)) + "follow_redirects = true")).json);
        };
        QCOMPARE(follow("/moved")["failed_percent"], 0);
        QCOMPARE(m_nginx.takeLog().size(), 6);
        QCOMPARE(follow("/elsewhere")["failed_percent"], 100);
        QCOMPARE(m_nginx.takeLog().filter("/ok").size(), 0);
    }

    void searchBracketsARateLimit() {
        const Exit run = m_work.runUndisturbed(
            experiment("search = { from = 10, to = 5000, precision_percent = 10 }\nwarmup = '1s'\nduration = '2s'",
                       httpByRate(m_nginx.url("/limited"))) +
            "[limits]\nerror_percent = 1");
        const int good = run.json["knee"]["last_good"].toInt();
        const int bad = run.json["knee"]["first_bad"].toInt();
        qInfo("%d to %d in %lld stages", good, bad, run.json["stages"].toArray().size());
        QVERIFY(good <= Nginx::limitedRate * 1.01 && bad > Nginx::limitedRate && bad <= good * 1.1);
        QVERIFY(run.json["stages"].toArray().size() <= 10);
    }
};

KNEEPOINT_SUITE(HttpTest);

} // namespace
} // namespace kneepoint::test

#include "http_test.moc"
