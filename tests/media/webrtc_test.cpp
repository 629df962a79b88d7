#include "core/common/files.h"
#include "tests/media/both_servers.h"
#include "tests/support/experiments.h"
#include "tests/support/private_network.h"
#include "tests/support/sfu.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>

namespace kneepoint::test {
namespace {

QString reasonsOf(const QJsonValue& run) {
    return run["stages"][0]["reasons"].toVariant().toStringList().join("; ");
}

class WebRtcTest : public QObject {
    Q_OBJECT
    std::optional<Sfu> m_sfu;

private slots:
    void initTestCase_data() { addBothServers(); }

    void init() {
        if (hasCurrentServer()) {
            m_sfu.emplace(currentServer());
        }
    }

    void cleanup() { m_sfu.reset(); }

    void threeByThreeGetsEveryTrackWithoutLoss() {
        const Workspace work;
        const Exit run = work.run(experiment(levels("3", "3s"), m_sfu->workload()));
        const QJsonValue load = loadOf(run.json);
        QCOMPARE(run.status, 0);
        QCOMPARE(load["tracks_expected"], 18);
        QCOMPARE(load["tracks_received"], 18);
        QCOMPARE(load["loss_percent"], 0);
        QCOMPARE(load["connect_failure_percent"], 0);
        QCOMPARE(load["packets_expected"], 9 * 3 * (50 + 30));
        VERIFY_NEAR(load["mbit_per_s"].toDouble(), 9 * 0.27, 0.1);
        for (const QString phase : {"p95", "signalling", "ice", "dtls", "first_packet"}) {
            QVERIFY2(load["join_ms"][phase].toDouble() > 0, qPrintable(phase));
        }
        QVERIFY(load["latency_ms"]["p50"].toDouble() > 0 && load["jitter_ms"].toDouble() > 0);
        QVERIFY(!readFile(work.store(), mebibyte).contains("planted"));
    }

    void aRoomFollowsAProfileAndComesBackFromAStorm() {
        const Workspace work;
        const Exit run =
            work.run(experiment(profile("2 2s, 4 4s, 3 3s, 3 4s reconnect"), m_sfu->workload() + "\nworkers = 2"));
        QCOMPARE(run.status, 0);
        for (int stage = 0; const int people : {2, 4, 3, 3}) {
            const QJsonValue load = loadOf(run.json, stage++);
            QCOMPARE(load["tracks_received"], 2 * people * people);
            QCOMPARE(load["tracks_missing_percent"], 0);
            QCOMPARE(load["loss_after_repair_percent"], 0);
            QCOMPARE(load["disconnect_percent"], 0);
        }
        // Nobody joined for the third stage.
        QVERIFY(loadOf(run.json, 2)["join_ms"]["p50"].isNull());
        QCOMPARE(loadOf(run.json, 3)["storm_back"], 6);
    }

    void aKnownLossIsSeenAndRepaired() {
        // Every 50th packet that is large enough to be media. Repairs count too, so first transmissions lose a little
        // more.
        const PacketFilter filter(
            QStringLiteral("udp sport %1 udp length > 80 numgen inc mod 50 == 0").arg(mediaPorts));
        const QJsonValue load =
            loadOf(Workspace()
                       .run(experiment(levels("3", "8s") + "warmup = '4s'", m_sfu->workload() + "layout = 'speaker'"))
                       .json);
        qInfo("loss %.3f %%, after repair %.3f %%", load["loss_percent"].toDouble(),
              load["loss_after_repair_percent"].toDouble());
        VERIFY_NEAR(load["loss_percent"].toDouble(), 2, 0.3);
        // Janus repairs no audio, which is 38 % of these packets.
        QVERIFY(load["loss_after_repair_percent"].toDouble(100) < 1.3);
    }

    void layoutsChooseTracksAndLayers_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<int>("tracks");
        QTest::addColumn<int>("kbps");
        const auto row = [](const char* name, const QString& settings, int tracks, int kbps) {
            QTest::newRow(name) << settings << tracks << kbps;
        };
        row("speaker", "layout = 'speaker'\npublishers = 8\njoin_rate = 30", 2 * 12, 2 * (1700 + 5 * 250 + 6 * 20));
        row("two layers", "layout = '3x3'\nvideo_kbps = [200, 500]\naudio_kbps = 0", 4, 4 * 500);
        row("the lower of two", "video_kbps = [200, 500]", 8, 4 * 220);
        row("one layer", "video_kbps = [400]", 8, 4 * 420);
        row("meetings", "everyone_publishes = true\npublishers = 3\nworkers = 2", 2 * 12, 2 * 6 * 270);
    }

    void layoutsChooseTracksAndLayers() {
        QFETCH(QString, settings);
        QFETCH(int, tracks);
        QFETCH(int, kbps);
        const QJsonValue load =
            loadOf(Workspace().run(experiment(levels("2", "2s"), m_sfu->workload() + settings)).json);
        QCOMPARE(load["tracks_expected"], tracks);
        QCOMPARE(load["tracks_received"], tracks);
        VERIFY_NEAR(load["mbit_per_s"].toDouble() * 1000, kbps, 0.06 * kbps);
    }

    void aStalledServerShowsAsFreezesAndLatency() {
        const Workspace work;
        const auto running = work.startRun(experiment(levels("2", "3s"), m_sfu->workload() + "video_kbps = [250]"));
        awaitProgress(*running, "Stage 1");
        QTest::qWait(1000);
        kill(static_cast<int>(m_sfu->pid()), SIGSTOP);
        QTest::qSleep(600);
        kill(static_cast<int>(m_sfu->pid()), SIGCONT);
        const QJsonValue load = loadOf(finish(*running).json);
        QVERIFY(load["freezes"].toInt() >= 4);
        VERIFY_NEAR(load["latency_ms"]["max"].toDouble(), 650, 100);
    }

    void aWrongKeyIsNamed() {
        Workspace work;
        work.environment.insert("SFU_SECRET", "not the secret");
        const Exit run = work.run(experiment(levels("1"), m_sfu->workload()));
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.json["message"].toString(), "refused the credentials");
        QVERIFY(!run.out.contains("eyJ"));
    }

    void anUnreachableServerIsNamed() {
        m_sfu->kill();
        VERIFY_CONTAINS(Workspace().run(experiment(levels("1"), m_sfu->workload())).json["message"].toString(),
                        "connection refused (127.0.0.1:");
    }

    void blockedUdpIsNamed() {
        const PacketFilter filter("meta l4proto udp");
        const Exit run = Workspace().run(experiment(levels("1"), m_sfu->workload() + "join_timeout = '1s'"));
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.json["message"].toString(),
                        QString("no UDP path to the server (no answer from ") + mediaAddress);
    }

    void aServerKilledMidStageIsNamed() {
        const Workspace work;
        const auto running = work.startRun(experiment(levels("2", "4s"), m_sfu->workload()));
        awaitProgress(*running, "Stage 1");
        QTest::qWait(2000);
        m_sfu->kill();
        const QJsonValue run = finish(*running).json;
        VERIFY_CONTAINS(reasonsOf(run), "4 × the server dropped the connection");
        QCOMPARE(loadOf(run)["disconnect_percent"], 100);
        VERIFY_NEAR(loadOf(run)["loss_percent"].toDouble(), 50, 10);
    }

    void stopInventsNoLoss() {
        const Workspace work;
        const auto running = work.startRun(experiment(levels("2", "60s"), m_sfu->workload() + "workers = 2"));
        awaitProgress(*running, "Stage 1");
        QTest::qWait(1500);
        running->terminate();
        const QJsonValue run = finish(*running).json;
        QCOMPARE(run["status"], "stopped");
        QCOMPARE(loadOf(run)["loss_percent"], 0);
    }
};

KNEEPOINT_SUITE(WebRtcTest);

} // namespace
} // namespace kneepoint::test

#include "webrtc_test.moc"
