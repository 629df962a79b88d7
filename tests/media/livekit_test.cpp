#include "tests/support/experiments.h"
#include "tests/support/private_network.h"
#include "tests/support/sfu.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>

namespace kneepoint::test {
namespace {

class LiveKitTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        if (!Sfu::isOnPath("livekit-server") || !Sfu::isOnPath("lk")) {
            QSKIP("livekit-server and lk are not both on PATH");
        }
    }

    void theServersOwnCountsAgreeWithOurs() {
        const Sfu server(Sfu::Kind::LiveKit);
        const QJsonValue run =
            Workspace()
                .run(experiment(levels("3", "10s") + "warmup = '7s'", server.workload()) + server.metricsProbe())
                .json;
        const QJsonValue series = run["stages"][0]["probes"]["metrics"]["series"];
        qInfo("%.1f packets a second by the server, %.1f by us", series["packets_out_per_s"].toDouble(),
              loadOf(run)["throughput"].toDouble());
        VERIFY_NEAR(series["packets_out_per_s"].toDouble(), loadOf(run)["throughput"].toDouble(), 15);
        QCOMPARE(series["participants"], 6);
        QCOMPARE(series["subscribed_tracks"], 18);
    }

    void layersThatNobodyWatchesArePaused() {
        const Sfu server(Sfu::Kind::LiveKit);
        const QJsonValue load =
            loadOf(Workspace()
                       .run(experiment(levels("2", "4s") + "warmup = '13s'", server.workload() + "client = 'browser'"))
                       .json);
        VERIFY_NEAR(load["packets_sent_per_s"].toDouble(), 2 * 30 + 50 + 5, 5);
        QCOMPARE(load["loss_percent"], 0);
    }

    void aCappedSubscriberIsGivenALowerLayer_data() {
        QTest::addColumn<bool>("estimatesItself");
        QTest::newRow("by our estimate") << false;
        QTest::newRow("by transport-wide feedback") << true;
    }

    void aCappedSubscriberIsGivenALowerLayer() {
        QFETCH(bool, estimatesItself);
        const Sfu server(Sfu::Kind::LiveKit, {.estimatesItself = estimatesItself});
        const QJsonValue load =
            loadOf(Workspace()
                       .run(experiment(levels("3", "8s") + "warmup = '12s'",
                                       server.workload() + "client = 'browser'\nlayout = 'speaker'\npublishers = 1" +
                                           clientNetwork("thin", 25, "kbps = 1000")))
                       .json);
        const QJsonValue thin = load["by_network"]["thin"];
        VERIFY_BETWEEN(thin["lower_layer_percent"].toDouble(), 70, 100);
        VERIFY_BETWEEN(thin["loss_after_repair_percent"].toDouble(100), 0, 15);
        QCOMPARE(load["lower_layer_percent"], 0);
        QCOMPARE(load["loss_percent"], 0);
    }

    void lkFillsEveryRoomUpToItsLayout() {
        const Sfu server(Sfu::Kind::LiveKit);
        const QJsonValue load = loadOf(
            Workspace()
                .run(experiment(levels("2", "3s"),
                                server.workload("lk") + "layout = 'speaker'\npublishers = 7\nrooms = 2\nvideo = false"))
                .json);
        QCOMPARE(load["tracks_expected"], 2 * 2 * 6);
        QCOMPARE(load["tracks_received"], 2 * 2 * 6);
        QCOMPARE(load["loss_basis"], "discarded_frames");
        QVERIFY(load["throughput"].isNull() && load["latency_ms"]["p95"].isNull());
    }

    void lkNamesAWrongKeyAlthoughItExitsWithZero() {
        const Sfu server(Sfu::Kind::LiveKit);
        Workspace work;
        work.environment.insert("SFU_SECRET", "not the secret");
        VERIFY_CONTAINS(work.run(experiment(levels("1"), server.workload("lk"))).json["message"].toString(),
                        "refused the credentials");
    }

    void lkGivesNoHealthyFiguresForADeadServer_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("killed") << SIGKILL;
        QTest::newRow("frozen") << SIGSTOP;
    }

    void lkGivesNoHealthyFiguresForADeadServer() {
        QFETCH(int, signal);
        const Sfu server(Sfu::Kind::LiveKit);
        const Workspace work;
        const auto running = work.startRun(experiment(levels("1", "9s"), server.workload("lk")));
        awaitProgress(*running, "Stage 1");
        QTest::qWait(1500);
        kill(static_cast<int>(server.pid()), signal);
        const Exit run = finish(*running);
        VERIFY_CONTAINS(run.errors, "2 × the server dropped the connection");
        QVERIFY(loadOf(run.json)["loss_percent"].isNull());
    }
};

KNEEPOINT_SUITE(LiveKitTest);

} // namespace
} // namespace kneepoint::test

#include "livekit_test.moc"
