#include "core/load/webrtc/media/inbound_stream.h"
#include "core/load/webrtc/media/source_plan.h"
#include "core/load/webrtc/media/track_receiver.h"
#include "core/load/webrtc/signalling/proto.h"
#include "core/load/webrtc/transport/dtls.h"
#include "core/load/webrtc/transport/sdp.h"
#include "tests/support/suite.h"

#include <random>

namespace kneepoint::test {
namespace {

using namespace webrtc;

constexpr Nanos origin = 1000h;

/// A video track whose subscriber wants the middle layer, measured for four seconds.
struct Viewer {
    Viewer() {
        totals.setOrigin(origin);
        track.begin(origin);
        track.endAt(origin + 4s);
    }

    /// Forwards one layer's packets, starting with a keyframe.
    void forward(
        std::uint8_t layer, Nanos from, Nanos until,
        const std::function<bool(Nanos)>& passes = [](Nanos) { return true; }) {
        const StreamPlan& plan = source.layersOf(TrackKind::Camera)[layer];
        const std::int64_t first = plan.dueBefore(origin + from);
        for (std::int64_t packet = first; packet < plan.dueBefore(origin + until); ++packet) {
            const Instant sent(plan.due(packet));
            if (passes(plan.due(packet) - origin)) {
                track.arrive({0, layer, packet < first + plan.packetsPerFrame(), packet, sent}, 100, sent + 1ms, false,
                             totals);
            }
        }
    }

    const MediaCounts& settle() {
        track.settle(origin + 4s, totals);
        return totals.at(origin).counts;
    }

    SourcePlan source{trackFormatsOf(20, {250, 600, 1700}), 0, {}};
    TrackReceiver track{source.layersOf(TrackKind::Camera), 1, true};
    LoadProfile profile{1, {0s, 4s}};
    MediaTotals totals{profile};
};

/// Runs a handshake between two of our own sessions.
DtlsSession::State shakeHands(bool rightFingerprint) {
    const DtlsIdentity ours;
    const DtlsIdentity theirs;
    Bytes wire;
    const auto send = [&](ByteView packet) { wire.assign(packet.begin(), packet.end()); };
    DtlsSession client(ours, DtlsSession::Role::Client, (rightFingerprint ? theirs : ours).fingerprint(), send);
    DtlsSession server(theirs, DtlsSession::Role::Server, ours.fingerprint(), send);
    for (int flight = 0; flight < 3; ++flight) {
        client.advance(std::exchange(wire, {}));
        server.advance(std::exchange(wire, {}));
    }
    return client.advance();
}

class WebRtcPartsTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeOfLayerIsNotLoss() {
        Viewer viewer;
        viewer.forward(1, 0s, 1s);
        viewer.forward(0, 1s, 2s);
        viewer.forward(2, 2s, 5s);
        const MediaCounts& counts = viewer.settle();
        QCOMPARE(counts.missing, 0);
        QCOMPARE(counts.expected, 80 + 30 + 2 * 180);
        QCOMPARE(counts.newTracks, 1);
        QVERIFY(counts.lowerLayerTime == 1s && counts.videoTime == 4s);
        QCOMPARE(viewer.track.takeFreezes(Instant(origin + 5s)), 0);
    }

    void aSilentTrackLosesTheWantedLayer() { QCOMPARE(Viewer().settle().missing, 4 * 80); }

    void anUnrepairedPacketFreezesUntilAKeyframe() {
        Viewer viewer;
        viewer.forward(1, 0s, 2s, [](Nanos due) { return due != 1s; });
        QVERIFY(viewer.track.needsKeyframe());
        viewer.forward(1, 2s, 4s);
        QVERIFY(!viewer.track.needsKeyframe());
        QCOMPARE(viewer.track.takeFreezes(Instant(origin + 4s)), 1);
        QCOMPARE(viewer.settle().missing, 4);
    }

    void aRepairIsToldFromReordering() {
        const Instant now(origin);
        InboundStream stream(7, 65'533, true);
        for (const int sequence : {65'533, 65'535, 65'534, 2}) {
            QVERIFY(!stream.arrive(static_cast<std::uint16_t>(sequence), now));
        }
        QVERIFY(stream.takeNacks(now).empty());
        QVERIFY(stream.takeNacks(now + 20ms) == (std::vector<std::uint16_t>{0, 1}));
        QVERIFY(stream.arrive(0, now + 30ms));
        const rtcp::ReportBlock report = stream.takeReport(0, now);
        QCOMPARE(report.totalLost, 2U);
        QCOMPARE(report.fractionLost, 256 / 3);
        QCOMPARE(report.highestSequence, 65'538U);
    }

    void aNackListsWhatItWasGiven() {
        const std::vector<std::uint16_t> wanted{65'530, 65'531, 10, 11, 26, 27, 500};
        Bytes packet;
        rtcp::writeNack(packet, 9, wanted);
        std::vector<std::uint16_t> heard;
        rtcp::read(packet, {.missing = [&](std::uint32_t, std::uint16_t sequence) { heard.push_back(sequence); }});
        QVERIFY(heard == wanted);
    }

    // The sample request of RFC 5769, section 2.1.
    void stunIntegrityMatchesTheRfc() {
        const QByteArray sample = QByteArray::fromHex(
            "000100582112a442b7e7a701bc34d686fa87dfae802200105354554e207465737420636c69656e74002400046e0001ff"
            "80290008932ff9b151263b36000600096576746a3a68367659202020000800149aeaa70cbfd8cb56781ef2b5b2d3f249c1b571a280"
            "280004e57a3bcf");
        const Bytes bytes(sample.begin(), sample.end());
        QVERIFY(stun::Message::read(bytes).value().isSealedWith("VOkJxbRl1RmTxUk/WvJxBt"));
        QVERIFY(!stun::Message::read(bytes).value().isSealedWith("another"));
    }

    void dtlsChecksTheFingerprint() {
        QCOMPARE(shakeHands(true), DtlsSession::State::Secured);
        QCOMPARE(shakeHands(false), DtlsSession::State::Failed);
    }

    void damagedMessagesAreHarmless() {
        std::mt19937 random(5);
        const QByteArray good = Proto().set(1, Proto().set(2, "text")).set(3, 77).bytes();
        QCOMPARE(Proto(good)[1].text(2), "text");
        for (int round = 0; round < 5000; ++round) {
            Bytes noise(random() % 64);
            std::ranges::generate(
                noise, [&] { return static_cast<std::uint8_t>(random() % 2 == 0 ? random() : 200 + random() % 7); });
            int calls = 0;
            rtcp::read(noise, {[&](auto, auto) { ++calls; }, [&](auto, auto) { ++calls; }, [&](auto) { ++calls; }});
            QVERIFY(calls <= 17 * std::ssize(noise) / 4);
            QVERIFY(!stun::Message::read(noise));
            QVERIFY(Proto(QByteArrayView(noise).toByteArray()).all(1).size() <= std::ssize(noise));
        }
    }
};

KNEEPOINT_SUITE(WebRtcPartsTest);

} // namespace
} // namespace kneepoint::test

#include "webrtc_test.moc"
