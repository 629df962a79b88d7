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
