#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

QString sse(const QString& url) {
    return workloadAt("sse", url);
}

class SseTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    std::unique_ptr<CountingServer> m_node;

    [[nodiscard]] QString audited(const QString& path, const QString& metrics) const {
        return experiment(levels("20", "2s"),
                          sse(m_node->url(path)) +
                              "gauge = 'open'\nsettle = '300ms'\nfresh_clients = 3\nmemory_growth_mib = 200") +
               probeOf(m_node->pid()) +
               QStringLiteral("[[probe]]\nkind = 'prometheus'\nurl = '%1'\nseries = { open = 'open_streams' }")
                   .arg(m_node->url(metrics));
    }

private slots:
    void init() { m_node = CountingServer::node(); }

    void streamsAndEventsEqualTheLibrarysOverTls() {
        const Nginx nginx({m_node->port()});
        const QJsonValue load =
            loadOf(m_work
                       .run(experiment(
                           levels("30"),
                           sse(nginx.tlsUrl("localhost", "/peer/sse")) +
                               QStringLiteral("event = 'ready'\nworkers = 2\nca_file = '%1'").arg(nginx.certificate())))
                       .json);
        const QJsonValue stats = m_node->stats();
        QCOMPARE(load["connected"], 30);
        QCOMPARE(load["requests"], stats["streams"]);
        QCOMPARE(load["events"], stats["events"]);
        QCOMPARE(load["events_per_stream"].toDouble(), stats["events"].toDouble() / 30);
        QCOMPARE(load["failed_percent"], 0);
        VERIFY_NEAR(load["open_connections"].toDouble(), 30, 0.2);
        // The named event comes 150 ms after the first, and a comment every 200 ms.
        QVERIFY(load["latency_ms"]["min"].toDouble() >= 149);
        QVERIFY(load["heartbeats"].toInt() >= 30 * 4);
        QVERIFY(load["longest_heartbeat_gap_ms"].toDouble() >= 190);
        QCOMPARE(load["throughput"], 0);
    }

    void aWarmupLeavesTheTimeToTheFirstEvent() {
        const QJsonValue load =
            loadOf(m_work.run(experiment(levels("5") + "warmup = '500ms'", sse(m_node->url("/sse")))).json);
        QCOMPARE(load["requests"], 5);
        QCOMPARE(load["connected"], 5);
        QVERIFY(load["latency_ms"]["p95"].isDouble());
    }

    void reconnectsCarryTheLastEventId() {
        const QJsonValue load = loadOf(m_work.run(experiment(levels("1", "2s"), sse(m_node->url("/sse/ending")))).json);
        const QJsonArray ids = m_node->stats()["lastEventIds"].toArray();
        // Only the server's retry of 100 ms leaves time for this many.
        QVERIFY(ids.size() >= 4);
        for (int stream = 0; stream < ids.size(); ++stream) {
            QCOMPARE(ids[stream], 2 * stream);
        }
        QCOMPARE(load["reconnects"], ids.size() - 1);
        QCOMPARE(load["connected"], 1);
        QVERIFY(load["down_percent"].toDouble() > 20);
    }

    void aStreamThatIsMeantToEndIsNoDrop() {
        const QJsonValue load =
            loadOf(m_work.run(experiment(levels("3"), sse(m_node->url("/sse/ending")) + "server_ends = true")).json);
        QCOMPARE(load["failed_percent"], 0);
        QCOMPARE(load["drops"], 0);
        QVERIFY(load["requests"].toInt() > 6);
        QCOMPARE(load["requests"], m_node->stats()["streams"]);
    }

    void faultsAreCountedByCause_data() {
        QTest::addColumn<QString>("cause");
        for (const auto& [fault, cause] : {std::pair{"endless", "too_large"},
                                           {"drip", "silent"},
                                           {"silent", "silent"},
                                           {"reset", "reset"},
                                           {"half", "closed"},
                                           {"ends", "disconnected"}}) {
            QTest::newRow(fault) << cause;
        }
    }

    void faultsAreCountedByCause() {
        QFETCH(QString, cause);
        const QString silence = cause == "silent" ? "heartbeat_within = '400ms'" : "";
        const QJsonValue run = m_work
                                   .run(experiment(levels("20", "1500ms"),
                                                   sse(m_node->url(QString("/stream/") + QTest::currentDataTag())) +
                                                       "reconnect = false\n" + silence))
                                   .json;
        QCOMPARE(loadOf(run)["failures"], QJsonValue(QJsonObject{{cause, 20}}));
        QCOMPARE(loadOf(run)["requests"], 20);
        QCOMPARE(loadOf(run)["failed_percent"], 100);
        VERIFY_BETWEEN(run["stages"][0]["probes"]["workers"]["memory_mib_max"].toDouble(), 5, 60);
    }

    void whatIsNoStreamDoesNotConnect() {
        const auto attempt = [&](const QString& path, const QString& more = {}) {
            return loadOf(
                m_work.run(experiment(levels("2", "500ms"), sse(m_node->url(path)) + "reconnect = false\n" + more))
                    .json);
        };
        QCOMPARE(attempt("/missing")["non_2xx_percent"], 100);
        QCOMPARE(attempt("/metrics")["failures"]["protocol"], 2);
        const QJsonValue unnamed = attempt("/sse", "event = 'never'\ntimeout = '300ms'");
        QCOMPARE(unnamed["failures"]["timeout"], 2);
        QCOMPARE(unnamed["connected"], 0);
        QVERIFY(unnamed["latency_ms"]["p50"].isNull());
    }

    void aQuietStreamIsHealthy() {
        const Exit run = m_work.runUndisturbed(experiment(levels("2, 4"), sse(m_node->url("/stream/silent"))));
        VERIFY_CONTAINS(run.json["conclusion"].toString(), "No degradation up to 4 clients");
    }

    void theAuditPassesATidyServer() {
        const Exit run = m_work.runUndisturbed(audited("/stream/silent", "/metrics"));
        QCOMPARE(checksOf(run.json), (QMap<QString, QJsonValue>{
                                         {"peak", true}, {"leak", true}, {"memory", true}, {"fresh_clients", true}}));
        QCOMPARE(run.json["stages"][0]["verdict"], "ok");
        QCOMPARE(loadOf(run.json)["requests"], 20);
        QCOMPARE(m_work.command({"show", QString::number(run.json["id"].toInt()), "--json"}).json["stages"],
                 run.json["stages"]);
    }

    void theAuditFindsALeak() {
        const Exit run = m_work.runUndisturbed(audited("/stream/leak", "/metrics"));
        QCOMPARE(checksOf(run.json)["leak"], false);
        QCOMPARE(run.json["stages"][0]["verdict"], "degraded");
    }

    void aGaugeThatCannotBeReadPassesNothing() {
        const Exit run = m_work.run(audited("/stream/silent", "/missing"));
        QVERIFY(checksOf(run.json)["leak"].isNull() && checksOf(run.json)["peak"].isNull());
        QVERIFY(run.json["stages"][0]["verdict"] != "ok");
    }

    void runningOutOfFilesIsTheGeneratorsLimit() {
        Workspace work;
        work.environment.insert("KNEEPOINT_WORKER",
                                work.script("worker", "ulimit -n 40; exec " + programPath("kneepoint-worker")));
        for (const QString& workload : {sse(m_node->url("/sse")), workloadAt("websocket", m_node->url("/echo"))}) {
            const QJsonValue stage = work.run(experiment(levels("60"), workload)).json["stages"][0];
            QCOMPARE(stage["verdict"], "invalid");
            VERIFY_CONTAINS(stage["doubts"].toArray().last()["remedy"].toString(), "ulimit -Hn");
        }
    }
};

KNEEPOINT_SUITE(SseTest);

} // namespace
} // namespace kneepoint::test

#include "sse_test.moc"
