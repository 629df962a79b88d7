#include "tests/media/both_servers.h"
#include "tests/support/coturn.h"
#include "tests/support/experiments.h"
#include "tests/support/private_network.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace kneepoint::test {
namespace {

class ClientNetworkTest : public QObject {
    Q_OBJECT

    static void verifyEveryTrackCame(const Exit& run, int tracks) {
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        QCOMPARE(loadOf(run.json)["tracks_received"], tracks);
        QCOMPARE(loadOf(run.json)["loss_after_repair_percent"], 0);
    }

private slots:
    void initTestCase_data() { addBothServers(); }
    void init() { hasCurrentServer(); }

    void addedLossAndDelayAreTheNetworksAndNotTheServers() {
        const Sfu server(currentServer());
        const Workspace work;
        const Exit run = work.run(experiment(levels("4", "6s") + "warmup = '3s'",
                                             server.workload() + "client = 'browser'\nvideo_kbps = [600]\nworkers = 2" +
                                                 clientNetwork("far: away", 50, "loss_percent = 10\ndelay = '200ms'")));
        const QJsonValue load = loadOf(run.json);
        verifyEveryTrackCame(run, 32);
        QCOMPARE(load["loss_percent"], 0);
        QCOMPARE(load["packets_duplicated"], 0);
        VERIFY_BETWEEN(load["latency_ms"]["p50"].toDouble(), 0.01, 100);

        // Half of the publishers are far away, so every subscriber misses 5 %, and a far one a tenth of the rest.
        const QJsonValue far = load["by_network"]["far: away"];
        const QJsonValue near = load["by_network"]["others"];
        QCOMPARE(far["tracks_received"], 16);
        VERIFY_NEAR(far["participants"].toDouble(), 4, 0.01);
        VERIFY_NEAR(far["added_loss_percent"].toDouble(), 10, 2);
        QCOMPARE(near["added_loss_percent"], 0);
        VERIFY_NEAR(near["loss_percent"].toDouble(), 5, 2);
        VERIFY_NEAR(far["loss_percent"].toDouble(), 14.5, 3);
        QVERIFY(near["loss_after_repair_percent"].toDouble(100) < near["loss_percent"].toDouble() / 2);
        // Janus repairs no audio, which is a fifth of these packets.
        QVERIFY(far["loss_after_repair_percent"].toDouble(100) < far["added_loss_percent"].toDouble() * 0.6);
        VERIFY_BETWEEN(far["latency_ms"]["p50"].toDouble(), 200, 500);
        VERIFY_CONTAINS(work.command({"show", "1"}).out, "far: away");
    }

    void theServersOwnLossShowsBesideAddedLoss() {
        const Sfu server(currentServer());
        const PacketFilter filter(
            QStringLiteral("udp sport %1 udp length > 200 numgen inc mod 50 == 0").arg(mediaPorts));
        const Exit run = Workspace().run(
            experiment(levels("3", "6s") + "warmup = '2s'", server.workload() + "audio_kbps = 0\nvideo_kbps = [1000]" +
                                                                clientNetwork("lossy", 100, "loss_percent = 8")));
        VERIFY_NEAR(loadOf(run.json)["loss_percent"].toDouble(), 2, 0.6);
        VERIFY_NEAR(loadOf(run.json)["added_loss_percent"].toDouble(), 8, 1.5);
        // No video is left whose freezes would be the server's.
        QVERIFY(loadOf(run.json)["freezes"].isNull());
    }

    void aCapHoldsBothDirections() {
        const Sfu server(currentServer());
        const Exit run = Workspace().run(experiment(levels("3", "3s") + "warmup = '2s'",
                                                    server.workload() + "client = 'browser'\nlayout = 'speaker'" +
                                                        clientNetwork("thin", 100, "kbps = 500")));
        verifyEveryTrackCame(run, 18);
        // Each publisher fits only its lowest layer, of 30 packets a second, and one of them speaks.
        VERIFY_NEAR(loadOf(run.json)["packets_sent_per_s"].toDouble(), 3 * 30 + 50 + 2 * 5, 15);
        VERIFY_BETWEEN(loadOf(run.json)["by_network"]["thin"]["mbit_per_s"].toDouble(), 0.2, 3 * 0.5);
    }

    void relayedClientsUseOnlyTheRelay_data() {
        QTest::addColumn<QString>("url");
        QTest::newRow("udp") << QStringLiteral("turn:127.0.0.1:%1").arg(Coturn::port);
        QTest::newRow("tcp") << QStringLiteral("turn:127.0.0.1:%1?transport=tcp").arg(Coturn::port);
        QTest::newRow("tls") << QStringLiteral("turns:127.0.0.1:%1").arg(Coturn::tlsPort);
    }

    void relayedClientsUseOnlyTheRelay() {
        QFETCH(QString, url);
        const Sfu server(currentServer());
        const Coturn turn;
        const PacketFilter filter(QStringLiteral("udp dport %1 udp sport != %2").arg(mediaPorts, Coturn::relayPorts));
        const Workspace work;
        const auto running =
            work.startRun(experiment(levels("2", "2s"), server.workload() + turn.keys(url) +
                                                            clientNetwork("office", 100, "transport = 'relay'")));
        awaitProgress(*running, "Stage 1");
        waitUntil([] { return Coturn::allocations() == 4; });
        const Exit run = finish(*running);
        verifyEveryTrackCame(run, 8);
        QVERIFY(!run.out.contains("planted"));
        waitUntil([] { return Coturn::allocations() == 0; });
    }

    void aWrongTurnPasswordIsNamed() {
        const Sfu server(currentServer());
        const Coturn turn;
        Workspace work;
        work.environment.insert("TURN_PASSWORD", "not the password");
        const Exit run = work.run(experiment(
            levels("1"), server.workload() + turn.keys(QStringLiteral("turn:127.0.0.1:%1").arg(Coturn::port)) +
                             clientNetwork("office", 100, "transport = 'relay'")));
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.json["message"].toString(), "it refused `turn_username` and `turn_password`");
    }

    void tcpClientsNeedNoUdp() {
        const Sfu server(currentServer(), {.iceOverTcp = true});
        const PacketFilter filter("meta l4proto udp");
        verifyEveryTrackCame(
            Workspace().run(
                experiment(levels("2", "2s"), server.workload() + clientNetwork("office", 100, "transport = 'tcp'"))),
            8);
    }

    void aServerWithoutTcpIsNamed() {
        const Sfu server(currentServer());
        const Exit run =
            Workspace().run(experiment(levels("1"), server.workload() + "join_timeout = '2s'" +
                                                        clientNetwork("office", 100, "transport = 'tcp'")));
        VERIFY_CONTAINS(run.json["message"].toString(), "the server offered no TCP address");
    }
};

KNEEPOINT_SUITE(ClientNetworkTest);

} // namespace
} // namespace kneepoint::test

#include "client_network_test.moc"
