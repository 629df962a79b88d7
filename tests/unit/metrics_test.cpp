#include "core/common/units.h"
#include "core/load/pacing.h"
#include "core/metrics/stage_totals.h"
#include "core/metrics/timeline.h"
#include "tests/support/suite.h"

#include <QJsonObject>

#include <random>

namespace kneepoint::test {
namespace {

Frame frameOf(Phase phase, Nanos end, int requests, Nanos latency) {
    Frame frame;
    frame.phase = phase;
    frame.end = end;
    frame.sequence = static_cast<int>(end / 1s) - 1;
    frame.span = 1s;
    Tally& tally = phase == Phase::Warmup ? frame.warmup : frame.measured;
    for (const char* name : {counter::requests, counter::replies, counter::succeeded}) {
        tally.add(name, requests);
    }
    for (int request = 0; request < requests; ++request) {
        tally.histograms[histogram::latency].record(latency);
    }
    return frame;
}

class MetricsTest : public QObject {
    Q_OBJECT

private slots:
    void percentilesStayWithinOnePercent() {
        std::mt19937 random(1);
        for (int round = 0; round < 50; ++round) {
            std::lognormal_distribution<double> spread(-9 + round * 0.2, 1.5);
            std::vector<Nanos> samples(2000);
            std::array<Histogram, 3> parts;
            for (Nanos& sample : samples) {
                sample = fromSeconds(spread(random));
                parts.at(random() % parts.size()).record(sample);
            }
            Histogram merged;
            for (const Histogram& part : parts) {
                merged.merge(Histogram::fromJson(part.toJson()));
            }
            std::ranges::sort(samples);
            for (const std::size_t percent : {1U, 50U, 95U, 99U, 100U}) {
                const double exact = toSeconds(samples[percent * samples.size() / 100 - 1]);
                VERIFY_NEAR(toSeconds(*merged.percentile(static_cast<double>(percent))), exact, exact * 0.01);
            }
        }
    }

    void noPercentileExceedsTheMaximum() {
        Histogram histogram;
        QVERIFY(!histogram.percentile(50));
        histogram.record(596ms);
        QCOMPARE(toMillis(*histogram.percentile(99)), 596);
    }

    void workersAreMergedNotAveraged() {
        WorkloadTotals totals;
        totals.add(0, frameOf(Phase::Measure, 1s, 900, 1ms));
        totals.add(1, frameOf(Phase::Measure, 1s, 100, 1s));
        VERIFY_NEAR(*totals.figures()[metric::p50], 1, 0.01);
        VERIFY_NEAR(*totals.figures()[metric::p95], 1000, 10);
        QCOMPARE(*totals.figures()[metric::throughput], 1000);
    }

    void moreSuccessesThanRequestsGiveNoFailureRate() {
        Frame frame = frameOf(Phase::Measure, 1s, 10, 1ms);
        frame.measured.counters[counter::succeeded] = 11;
        WorkloadTotals totals;
        totals.add(0, frame);
        QCOMPARE(*totals.figures()[metric::requests], 10);
        QVERIFY(!totals.figures()[metric::failedPercent]);
    }

    void warmUpIsChartedButNotCounted() {
        const StageHeader header{.level = 1, .timing = {1s, 1s}, .workloadLevels = {{"load", 1}}};
        StageTotals totals(header);
        Timeline timeline;
        timeline.add(header);
        for (const Frame& frame : {frameOf(Phase::Warmup, 1s, 5, 900ms), frameOf(Phase::Measure, 2s, 70, 2ms)}) {
            totals.add(WorkerFrame{0, "load", 0, frame});
            timeline.add(WorkerFrame{0, "load", 0, frame});
        }
        const Figures figures = totals.result(true).workloads["load"].figures;
        QCOMPARE(*figures[metric::requests], 70);
        QCOMPARE(*figures[metric::maxLatency], 2);
        QVERIFY(timeline.series("load", metric::throughput) == (Series{{0.5, 5}, {1.5, 70}}));
    }

    void whatWasNotMeasuredIsNull() {
        WorkloadTotals totals;
        totals.add(0, frameOf(Phase::Measure, 1s, 0, 0ms));
        const QJsonValue json = totals.figures().toJson(metricsOf(family::workloads));
        QVERIFY(json["latency_ms"]["p95"].isNull());
        QVERIFY(json["loss_percent"].isNull());
        QVERIFY(json["error_percent"].isNull());
    }

    void aBadFrameNamesItsFault() {
        const QJsonObject good = frameOf(Phase::Measure, 1s, 3, 1ms).toJson();
        QCOMPARE(Frame::fromJson(good).toJson(), good);
        for (const QString key : {"type", "protocol", "sequence", "phase", "end_s", "span_s"}) {
            QJsonObject bad = good;
            bad[key] = -1;
            VERIFY_CONTAINS(errorOf([&] { Frame::fromJson(bad); }), key);
        }
    }

    void workersShareARateExactly() {
        for (const std::int64_t rate : {1, 7, 1000, 999'983}) {
            std::int64_t total = 0;
            for (int worker = 0; worker < 3; ++worker) {
                const Pacer pacer(rate, worker, 3);
                const std::int64_t count = pacer.dueBefore(168h);
                QVERIFY(pacer.due(count - 1) < 168h && pacer.due(count) >= 168h);
                total += count;
            }
            QCOMPARE(total, rate * 168 * 3600);
        }
    }

    void thinningKeepsSpikesAndGaps() {
        Series series;
        for (int x = 0; x < 20'000; ++x) {
            series.append({1.0 * x, 5});
        }
        series[777].y = 90;
        series[4242].y = 1;
        series[9000].y.reset();
        const Series thinned = thin(series, 100);
        QVERIFY(thinned.size() <= 400);
        QVERIFY(thinned.contains(series[777]) && thinned.contains(series[4242]) && thinned.contains(series[9000]));
    }

    void durationsNeedAUnit() {
        QVERIFY(parseDuration("250ms") == 250ms);
        QVERIFY(parseDuration("1.5 S") == 1500ms);
        QVERIFY(parseDuration("1m30s") == 90s);
        QVERIFY(parseDuration("0") == 0s);
        for (const QString text : {"10", "", "-1s", "fast", "1s later"}) {
            QVERIFY2(!parseDuration(text), qPrintable(text));
        }
    }
};

KNEEPOINT_SUITE(MetricsTest);

} // namespace
} // namespace kneepoint::test

#include "metrics_test.moc"
