#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrlQuery>

namespace kneepoint::test {
namespace {

QString socketAt(const QString& url) {
    return workloadAt("websocket", url);
}

QString message(const QString& lines) {
    return "[[workload.message]]\n" + lines + '\n';
}

/// Numbers the references by their first use, since only their pattern is part of the format.
QJsonArray withPlainRefs(const QJsonArray& frames) {
    QStringList seen;
    QJsonArray plain;
    for (const QJsonValue text : frames) {
        QJsonArray frame = QJsonDocument::fromJson(text.toString().toUtf8()).array();
        for (const int index : {0, 1}) {
            if (const QString ref = frame[index].toString(); !ref.isEmpty()) {
                seen << ref;
                seen.removeDuplicates();
                frame[index] = QString::number(seen.indexOf(ref));
            }
        }
        plain << frame;
    }
    return plain;
}

class WebSocketTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    std::unique_ptr<CountingServer> m_node;

    [[nodiscard]] QJsonValue load(const QString& stages, const QString& path, const QString& more) const {
        return loadOf(m_work.run(experiment(stages, socketAt(m_node->url(path)) + more)).json);
    }

private slots:
    void init() { m_node = CountingServer::node(); }

    void countsEqualTheLibrarysOverTls() {
        const Nginx nginx({m_node->port()});
        const QString url = nginx.tlsUrl("localhost", "/peer/slow").replace("https", "wss");
        const QJsonValue figures =
            loadOf(m_work
                       .run(experiment(
                           levels("10", "2s"),
                           socketAt(url) +
                               QStringLiteral("workers = 2\nsession = '700ms'\nheartbeat = '300ms'\nca_file = '%1'\n")
                                   .arg(nginx.certificate()) +
                               message("send = 'id {{$uuid}}'\nexpect = '{{$uuid}}'\npause = '20ms'")))
                       .json);
        const QJsonValue stats = m_node->stats();
        QCOMPARE(figures["failed_percent"], 0);
        QCOMPARE(figures["connected"], 10);
        QVERIFY(stats["sockets"].toInt() >= 25 && stats["pings"].toInt() >= 25);
        QCOMPARE(figures["connections_opened"], stats["sockets"]);
        QCOMPARE(figures["messages_sent"], stats["messages"]);
        QCOMPARE(figures["events"], stats["messages"]);
        QCOMPARE(figures["heartbeats"], stats["pings"]);
        QCOMPARE(figures["close_codes"], QJsonValue(QJsonObject{{"1000", stats["sockets"]}}));
        // The server answers after 50 ms, and connecting is a figure of its own.
        QVERIFY(figures["latency_ms"]["min"].toDouble() >= 49);
        QVERIFY(figures["connect_ms"]["p50"].isDouble());
    }

    void anUntrustedCertificateFailsTheRun() {
        const Nginx nginx({m_node->port()});
        const Exit run = m_work.run(experiment(levels("1"), socketAt(nginx.tlsUrl("localhost", "/peer/echo"))));
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.errors, "self-signed");
    }

    void fragmentsAroundAPingAreOneMessage() {
        const QJsonValue figures =
            load(levels("1"), "/fragments", message("send = 'x'\nexpect = 'hello'\npause = '1h'\nonce = true"));
        QCOMPARE(figures["events"], 1);
        QCOMPARE(figures["failed_percent"], 0);
    }

    void aGreetingCanBeAwaitedAndIsNoRoundTrip() {
        const QJsonValue figures =
            load(levels("2"), "/greeting",
                 message("expect = 'welcome'\nonce = true") + message("send = 'x'\nwait = false\npause = '100ms'"));
        QCOMPARE(figures["by_step"]["message 1"]["requests"], 2);
        QCOMPARE(figures["failed_percent"], 0);
        QCOMPARE(figures["messages_sent"], m_node->stats()["messages"]);
    }

    void faultsAreCountedByCause_data() {
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("code");
        for (const auto& [fault, cause, code] : {std::tuple{"huge", "too_large", "1009"},
                                                 {"endless", "too_large", "1009"},
                                                 {"drip", "timeout", "1006"},
                                                 {"reset", "reset", "1006"},
                                                 {"half", "closed", "1006"},
                                                 {"garbage", "protocol", "1006"},
                                                 {"kicked", "disconnected", "4001"}}) {
            QTest::newRow(fault) << cause << code;
        }
    }

    void faultsAreCountedByCause() {
        QFETCH(QString, cause);
        QFETCH(QString, code);
        const QString script =
            cause == "timeout" ? "timeout = '600ms'\n" + message("send = 'x'\npause = '0'") : QString();
        const QJsonValue figures =
            load(levels("10", "1500ms"), QString("/fault/") + QTest::currentDataTag(), "reconnect = false\n" + script);
        QCOMPARE(figures["failures"], QJsonValue(QJsonObject{{cause, 10}}));
        QCOMPARE(figures["close_codes"], QJsonValue(QJsonObject{{code, 10}}));
        QCOMPARE(figures["disconnect_percent"], 100);
    }

    void manyEndlessMessagesStayWithinTheBudget() {
        const QJsonValue stage = m_work
                                     .run(experiment(levels("40", "3s"), socketAt(m_node->url("/fault/endless")) +
                                                                             "max_message_kib = 65536"))
                                     .json["stages"][0];
        QVERIFY(stage["workloads"]["load"]["failures"]["out_of_memory"].toInt() > 0);
        VERIFY_BETWEEN(stage["probes"]["workers"]["memory_mib_max"].toDouble(), 5, 450);
        QCOMPARE(stage["verdict"], "invalid");
    }

    void aServerThatReadsNothingIsFoundOut() {
        QCOMPARE(load(levels("3"), "/deaf",
                      "heartbeat = '100ms'\ntimeout = '300ms'\nreconnect = false")["failures"]["silent"],
                 3);
        const QString flood =
            message(QStringLiteral("send = '%1'\nwait = false\npause = '0'").arg(QString(100'000, 'x')));
        QCOMPARE(load(levels("3"), "/deaf", "timeout = '300ms'\nreconnect = false\n" + flood)["failures"]["timeout"],
                 3);
    }

    void anUnansweredMessageIsTimedFromItsSending() {
        const auto running = m_work.startRun(experiment(
            levels("1", "30s"), socketAt(m_node->url("/deaf")) + message("send = 'x'\nwait = false\npause = '2s'") +
                                    message("send = 'y'\npause = '0'")));
        awaitProgress(*running, "Stage 1");
        const Instant connected = Clock::now();
        QTest::qSleep(3000);
        running->terminate();
        const QJsonValue figures = loadOf(finish(*running).json);
        QCOMPARE(figures["failures"]["unanswered"], 1);
        VERIFY_BETWEEN(figures["failed_latency_ms"]["p50"].toDouble(), 1,
                       1000 * toSeconds(Clock::now() - connected - 1s));
    }

    void aRefusedUpgradeIsAReplyWithItsStatus() {
        const QJsonValue figures = load(levels("2", "500ms"), "/forbidden", {});
        QCOMPARE(figures["non_2xx_percent"], 100);
        QCOMPARE(figures["failure_details"]["status"], "401");
        QCOMPARE(figures["connected"], 0);
    }

    void phoenixFramesAreThoseOfItsOwnClient() {
        ChildProcess client;
        startPeer(client, "phoenix_client.cjs", {m_node->url("/socket").replace("http", "ws")});
        QCOMPARE(finish(client).status, 0);
        const QJsonValue theirs = std::exchange(m_node, CountingServer::node())->stats();
        const QJsonValue figures = load(levels("1", "800ms"), "/socket?token=a%20b",
                                        "protocol = 'phoenix'\ntopic = 'room:lobby'\nheartbeat = '500ms'\njoin = "
                                        "'{\"name\": \"Zoë \\\"Z\\\"\"}'\n" +
                                            message("event = 'new_msg'\nsend = '{\"body\": \"hi\"}'\nonce = true"));
        const QJsonValue ours = m_node->stats();
        QCOMPARE(figures["failed_percent"], 0);
        QCOMPARE(theirs["frames"].toArray().size(), 3);
        QCOMPARE(withPlainRefs(ours["frames"].toArray()), withPlainRefs(theirs["frames"].toArray()));
        QCOMPARE(ours["targets"], theirs["targets"]);
    }

    void aPhoenixReplyIsFoundByItsReference() {
        const QString channel = "protocol = 'phoenix'\ntopic = 'room:1'\n";
        QVERIFY(load(levels("2"), "/socket", channel + message("event = 'slow'\npause = '0'"))["latency_ms"]["min"]
                    .toDouble() >= 99);
        const QJsonValue crashed =
            load(levels("2"), "/socket", channel + "reconnect = false\n" + message("event = 'crash'\npause = '0'"));
        QCOMPARE(crashed["failures"], QJsonValue(QJsonObject{{"disconnected", 2}}));
        const QJsonValue refused = load(levels("2", "500ms"), "/socket", "protocol = 'phoenix'\ntopic = 'room:secret'");
        QCOMPARE(refused["connected"], 0);
        QCOMPARE(refused["failed_percent"], 100);
    }
};

KNEEPOINT_SUITE(WebSocketTest);

} // namespace
} // namespace kneepoint::test

#include "websocket_test.moc"
