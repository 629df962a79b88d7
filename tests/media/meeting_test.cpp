#include "tests/media/both_servers.h"
#include "tests/support/experiments.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace kneepoint::test {
namespace {

class MeetingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addBothServers(); }
    void init() { hasCurrentServer(); }

    void aMixHasItsCamerasItsScreenAndItsWebinar() {
        const Sfu server(currentServer());
        const Workspace work;
        const Exit run = work.run(
            experiment(
                levels("3", "4s"),
                server.workload() +
                    "client = 'browser'\nworkers = 2\njoin_rate = 30\ncameras_percent = 50\nscreen_share_percent = 33" +
                    roomOf(4, "share = 2") + roomOf(6, "presenters = 1")) +
            probeOf(server.pid()));
        const QJsonValue load = loadOf(run.json);
        // Two meetings have four microphones and two cameras for three others each. The webinar also shares a screen.
        QCOMPARE(load["tracks_expected"], 2 * 6 * 3 + 3 * 5);
        QCOMPARE(load["tracks_received"], load["tracks_expected"]);
        QCOMPARE(load["loss_after_repair_percent"], 0);
        VERIFY_NEAR(load["participants"].toDouble(), 14, 0.01);
        // One of four speaks at 50 packets a second while the others send 5. A camera has 30, and the screen 105.
        // Where a turn ends, each of the 24 audio tracks of the meetings may have a packet more or fewer.
        VERIFY_NEAR(load["packets_expected"].toDouble(), 4 * (2 * 3 * (50 + 3 * 5 + 2 * 30) + 5 * (50 + 30 + 105)), 24);
    }

    void peopleComeAndGoWithoutLossOrExtraTracks() {
        const Sfu server(currentServer());
        const QJsonValue load = loadOf(
            Workspace()
                .run(experiment(levels("2", "9s"),
                                server.workload() +
                                    "client = 'browser'\nworkers = 2\nstay = '9s'\njoin_timeout = '3s'" + roomOf(3)))
                .json);
        QCOMPARE(load["tracks_expected"], 24);
        QCOMPARE(load["tracks_received"], 24);
        QCOMPARE(load["loss_after_repair_percent"], 0);
        QCOMPARE(load["connect_failure_percent"], 0);
        QCOMPARE(load["disconnect_percent"], 0);
        // Each departure interrupts eight of the tracks for a little over a second, so a quarter of all time is lost.
        const double withoutTurnover = 9 * 2 * 2 * (50 + 2 * 5 + 3 * 30);
        VERIFY_BETWEEN(load["packets_expected"].toDouble() / withoutTurnover, 0.4, 0.8);
    }

    void readyMadeTokensLetPeopleIn() {
        const bool janus = currentServer() == Sfu::Kind::Janus;
        const Sfu server(currentServer(), {.tokensOnly = true});
        Workspace work;
        work.environment.insert("JANUS_TOKEN", Sfu::janusToken());
        QString tokens = "Issued for the test\nidentity;token\n";
        for (const QString name : {"ann", "bob", "cy", "dee"}) {
            tokens += name + ';' + Sfu::liveKitToken("theirs", name) + '\n';
        }
        work.write("tokens.csv", tokens.toUtf8());
        const QString workload =
            workloadAt("webrtc", server.url()) + (janus ? "server = 'janus'\n" : "server = 'livekit'\n");
        const Exit run = work.run(experiment(
            levels("1, 2"), workload + (janus ? "token = '${env:JANUS_TOKEN}'" : "tokens_file = 'tokens.csv'")));
        QCOMPARE(loadOf(run.json, 1)["tracks_received"], 8);
        QVERIFY(!work.read("runs.db").contains("eyJ") && !run.out.contains("janus.plugin.videoroom:"));
        VERIFY_CONTAINS(run.json["experiment"].toString(), janus ? "${env:JANUS_TOKEN}" : "tokens.csv");
        if (janus) {
            VERIFY_CONTAINS(work.run(experiment(levels("1"), workload + "token = 'wrong'")).errors,
                            "refused the credentials");
        }
    }
};

KNEEPOINT_SUITE(MeetingTest);

} // namespace
} // namespace kneepoint::test

#include "meeting_test.moc"
