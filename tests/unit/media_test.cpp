#include "core/load/media/stream_receiver.h"
#include "tests/support/suite.h"

#include <random>

namespace kneepoint::test {
namespace {

/// One audio stream, 50 packets a second, as a subscriber sees it.
struct Listener {
    explicit Listener(Millis warmup = 0s) : profile(1, {warmup, 24h}) {}

    void hear(std::int64_t packet, Nanos delay = 5ms) {
        const Instant sent = Instant(1h) + plan.due(packet);
        receiver.arrive(plan.header(packet, sent), plan.payloadSize(packet), sent + delay, totals);
    }

    const MediaCounts& settle(Nanos offset) {
        receiver.settle(offset, totals);
        return measured();
    }

    const MediaCounts& measured() { return totals.at(profile.windowOf(0)).counts; }

    StreamPlan plan{MediaFormat::audio(20'000), 7, 0};
    StreamReceiver receiver{plan};
    LoadProfile profile;
    MediaTotals totals{profile};
};

class MediaTest : public QObject {
    Q_OBJECT

private slots:
    void lossIsExactAcrossWrapsReorderingAndDuplicates() {
        std::mt19937 random(2);
        Listener listener;
        qint64 dropped = 0;
        qint64 doubled = 0;
        constexpr int seconds = 3000;
        for (std::int64_t second = 0; second < seconds; ++second) {
            std::vector<std::int64_t> packets;
            for (std::int64_t packet = second * 50; packet < (second + 1) * 50; ++packet) {
                const auto roll = random() % 100;
                dropped += roll < 3 ? 1 : 0;
                doubled += roll == 99 ? 1 : 0;
                packets.insert(packets.end(), roll < 3 ? 0 : roll == 99 ? 2 : 1, packet);
            }
            std::ranges::shuffle(packets, random);
            std::ranges::for_each(packets, [&](std::int64_t packet) { listener.hear(packet); });
            listener.settle((second + 1) * 1s);
        }
        const MediaCounts& counts = listener.measured();
        QCOMPARE(counts.expected, qint64{seconds} * 50);
        QCOMPARE(counts.missing, dropped);
        QCOMPARE(counts.duplicated, doubled);
        QVERIFY(counts.reordered > 0);
    }

    void aLostTailIsLoss() {
        Listener listener;
        for (int packet = 0; packet < 80; ++packet) {
            listener.hear(packet);
        }
        QCOMPARE(listener.settle(2s).missing, 20);
    }

    void aStreamThatNeverArrivesIsAllLoss() {
        Listener listener;
        const MediaCounts& counts = listener.settle(2s);
        QCOMPARE(counts.missing, 100);
        QCOMPARE(counts.newTracks, 0);
        QCOMPARE(counts.jitter.count(), 0);
    }

    void aPacketThatOutrunsTheNewsOfItsTracksEndMakesNoTrack() {
        Listener listener(1s);
        listener.hear(50);
        listener.receiver.endAt(900ms);
        const MediaCounts& counts = listener.settle(2s);
        QCOMPARE(counts.expectedTracks, 0);
        QCOMPARE(counts.newTracks, 0);
    }

    void aTrackWhosePacketsAreAllLateHasStillArrived() {
        Listener listener;
        QCOMPARE(listener.settle(1s).newTracks, 0);
        listener.hear(0, 2s);
        QCOMPARE(listener.measured().newTracks, 1);
    }

    void aLatePacketIsTakenOffTheLoss() {
        Listener listener;
        listener.settle(20ms);
        listener.hear(0, 900ms);
        QCOMPARE(listener.measured().missing, 1);
        QCOMPARE(listener.measured().late, 1);
        QCOMPARE(toMillis(*listener.measured().latency.max()), 900);
    }

    void lossInTheWarmUpStaysThere() {
        Listener listener(1s);
        for (int packet = 50; packet < 100; ++packet) {
            listener.hear(packet);
        }
        QCOMPARE(listener.settle(2s).missing, 0);
        QCOMPARE(listener.totals.at(0s).counts.missing, 50);
    }

    void jitterFollowsRfc3550() {
        Listener listener;
        listener.hear(0, 5ms);
        listener.hear(1, 13ms);
        VERIFY_NEAR(toMillis(listener.receiver.jitter()), 8.0 / 16, 1e-6);
        for (int packet = 2; packet < 400; ++packet) {
            listener.hear(packet, packet % 2 == 0 ? 5ms : 13ms);
        }
        VERIFY_NEAR(toMillis(listener.receiver.jitter()), 8, 1e-3);
    }

    void aPlanSendsItsBitrate() {
        for (const MediaFormat& format :
             {MediaFormat::audio(20'000), MediaFormat::video(300'000), MediaFormat::video(2'200'000)}) {
            const StreamPlan plan(format, 1, 0.5);
            double bytes = 0;
            for (std::int64_t packet = 0; packet < plan.dueBefore(10s); ++packet) {
                QVERIFY(plan.payloadSize(packet) <= StreamPlan::largestPayload);
                bytes += static_cast<double>(plan.payloadSize(packet));
            }
            VERIFY_NEAR(bytes * 8 / 10, format.bitsPerSecond, format.bitsPerSecond * 0.002);
        }
    }
};

KNEEPOINT_SUITE(MediaTest);

} // namespace
} // namespace kneepoint::test

#include "media_test.moc"
