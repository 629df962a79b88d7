#include "core/load/asio.h"
#include "core/load/media/stream_receiver.h"
#include "core/load/webrtc/media/bandwidth_estimator.h"
#include "core/load/webrtc/media/rtcp.h"
#include "core/load/webrtc/transport/emulated_link.h"
#include "core/load/webrtc/transport/ice_agent.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

using namespace webrtc;

QByteArray hexOf(const Bytes& packet) {
    return QByteArrayView(packet).toByteArray().toHex();
}

/// The last estimate of a subscriber behind that network, to whom a server sends 2 Mbit/s for five seconds.
double estimateBehind(const Impairment& network) {
    // The send time wraps around in the middle.
    const Instant start(62s);
    EmulatedLink link(network, 1);
    BandwidthEstimator estimator;
    std::optional<double> estimate;
    for (Instant now = start; now <= start + 5s; now += 5ms) {
        Bytes packet;
        put<std::uint32_t>(packet, static_cast<std::uint32_t>(toSeconds(now.time_since_epoch() % 64s) * 0x1p18));
        packet.resize(1250);
        link.enter(PacketKind::Rtp, packet, now);
        link.release(now, [&](PacketKind, ByteView came, Instant arrival) {
            estimator.arrive(came.size(), arrival, get<std::uint32_t>(came, 0));
        });
        estimate = (now - start) % BandwidthEstimator::interval == 0ms ? estimator.takeEstimate(now) : estimate;
    }
    return estimate.value();
}

class ClientNetworkPartsTest : public QObject {
    Q_OBJECT

private slots:
    void theEstimateFallsOnlyBehindACap() {
        VERIFY_BETWEEN(estimateBehind({.delay = 100ms}), 2e6, 3.1e6);
        VERIFY_BETWEEN(estimateBehind({.kbps = 1000}), 0.4e6, 0.85e6);
    }

    void speakersTakeTurnsAndEveryPacketHasItsTime() {
        const std::array plans{StreamPlan(MediaFormat::audio(20'000), 1, 0, {}, {3, 0}),
                               StreamPlan(MediaFormat::audio(20'000), 2, 0, {}, {3, 1}),
                               StreamPlan(MediaFormat::audio(20'000), 3, 0, {}, {3, 2})};
        for (Nanos from = 0s; from < 30s; from += 1s) {
            QList<qint64> packets;
            for (const StreamPlan& plan : plans) {
                packets << plan.dueBefore(from + 1s) - plan.dueBefore(from);
            }
            QCOMPARE(packets.takeAt(from / 4s % 3), 50);
            QCOMPARE(packets, (QList<qint64>{5, 5}));
        }
        for (std::int64_t packet = 1; packet < 1000; ++packet) {
            QCOMPARE(plans[1].dueBefore(plans[1].due(packet)), packet);
        }
    }

    void whatTheUplinkLostIsNotTheServersLoss() {
        const StreamPlan plan(MediaFormat::audio(20'000), 1, 0, {.lossShare = 0.1});
        const LoadProfile profile(1, {0s, 4s});
        MediaTotals totals(profile);
        StreamReceiver receiver(plan, 0s, Excuse::Impairment);
        qint64 sent = 0;
        for (std::int64_t packet = 0; packet < 200; ++packet) {
            const Instant due(plan.due(packet));
            // The server loses the tenth that it gets, and every other one that we lost is repaired.
            if (plan.isLostOnUplink(packet) ? packet % 2 == 0 : ++sent != 10) {
                receiver.arrive(plan.header(packet, due), 50, due + 1ms, totals, plan.isLostOnUplink(packet));
            }
        }
        receiver.settle(4s, totals);
        const MediaCounts& counts = totals.at(0s).counts;
        VERIFY_NEAR(static_cast<double>(sent), 180, 12);
        QCOMPARE((QList{counts.expected, counts.missing, counts.repaired}), (QList<qint64>{sent, 1, 0}));
    }

    void feedbackHasTheFormsOfItsDrafts() {
        Bytes estimate;
        rtcp::writeEstimate(estimate, 1'000'000, std::array<std::uint32_t, 1>{7});
        // 250,000 times 2 to the power of 2.
        QCOMPARE(hexOf(estimate), "8fce0005000000010000000052454d42010bd09000000007");

        rtcp::ArrivalLog log;
        const Instant start(640ms);
        log.arrive(65'535, 7, start + 1ms);
        log.arrive(1, 7, start + 101ms);
        Bytes arrivals;
        log.writeTo(arrivals);
        // Three statuses from 65535: came after 4 ticks, missing, and came after 400 more.
        QCOMPARE(hexOf(arrivals), "8fcd00060000000100000007ffff000300000a00d200040190000000");
        QVERIFY(log.isEmpty());
    }

    void theBestCandidateIsTriedHoweverLateItComes() {
        asio::io_context io;
        Network network{io, DtlsIdentity()};
        QString tried;
        IceAgent agent(network, MediaTransport::Udp,
                       {[](const QString&) {}, {}, {}, [&](Cause, const QString& detail) { tried = detail; }});
        agent.start({"user", "password"}, true);
        std::deque<BoundSocket> servers;
        for (int priority = 1; priority <= 100; ++priority) {
            agent.addCandidate(QStringLiteral("candidate:1 1 udp %1 127.0.0.1 %2 typ host")
                                   .arg(priority)
                                   .arg(servers.emplace_back(SOCK_DGRAM).port));
        }
        agent.giveUp();
        // Of the 64 that it keeps, the 37th came first.
        QVERIFY2(tried.startsWith(QStringLiteral("no answer from 127.0.0.1:%1,").arg(servers[36].port)),
                 qPrintable(tried));
    }
};

KNEEPOINT_SUITE(ClientNetworkPartsTest);

} // namespace
} // namespace kneepoint::test

#include "client_network_test.moc"
