#include "core/experiment/level_series.h"
#include "core/store/database.h"
#include "core/store/store.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"
#include <QRandomGenerator>
#include <QSqlQuery>

namespace kneepoint::test {
namespace {

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void anyViewOfALongSeriesKeepsItsExtremes() {
        QRandomGenerator random(3);
        LongSeries series;
        for (int second = 0; second < 50'000; ++second) {
            series.append({1.0 * second, second == 30'000 ? std::nullopt : std::optional(random.generateDouble())});
        }
        series.put({100, 7}, 0.1);
        for (int attempt = 0; attempt < 50; ++attempt) {
            const int from = attempt == 0 ? 0 : random.bounded(29'000);
            const int to = 30'001 + random.bounded(19'000);
            const Series seen = series.view({1.0 * from, 1.0 * to, 300});
            QVERIFY(seen.size() <= 601 && std::ranges::is_sorted(seen, {}, &SeriesPoint::x));
            // A block that lies across the view's edge may have its extreme outside.
            QVERIFY(std::ranges::max(seen, {}, &SeriesPoint::y).y >=
                    std::ranges::max(series.points().sliced(from + 32, to - from - 64), {}, &SeriesPoint::y).y);
            QCOMPARE(std::ranges::count(seen, std::optional<double>(), &SeriesPoint::y), 1);
        }
        QCOMPARE(series.view({10, 12, 300}).size(), 5);
    }

    void aWatchedDayKeepsItsSpikesAndItsLastMinutesInBoundedRoom() {
        constexpr int day = 86'400;
        constexpr int betweenSpikes = 3600;
        LongSeries series;
        for (int second = 0; second < day; ++second) {
            series.append({1.0 * second, second % betweenSpikes == 7 ? 100 : second % 5});
            series.thinOldPoints();
            QVERIFY(series.points().size() <= retention::mostPoints);
        }
        QCOMPARE(std::ranges::count(series.points(), 100, &SeriesPoint::y), day / betweenSpikes);
        QCOMPARE(series.view({day - 1000, day, 0}).size(), 1001);
    }

    void aRareSlowReplyShowsInTheHeat() {
        Histogram latencies;
        for (int reply = 0; reply < 100'000; ++reply) {
            latencies.record(reply == 0 ? 2s : 1ms);
        }
        const HeatColumn column = HeatColumn::of(latencies, 0, 1);
        QList<double> floors;
        for (int row = 0; const std::uint8_t share : column.shares) {
            floors += share > 0 ? QList{HeatColumn::floorOf(row)} : QList<double>();
            ++row;
        }
        QCOMPARE(floors.size(), 2);
        QVERIFY(floors[0] <= 1 && floors[0] > 1 / 1.42 && floors[1] <= 2000 && floors[1] > 2000 / 1.42);
        QCOMPARE(heatIn({column, HeatColumn::of({}, 1, 2)}, {0, 100, 10}).first().shares, column.shares);
    }

    void aCachedTimelineIsTheSameUntilARerunBegins() {
        const Workspace work;
        RunRecord run = emptyRun(LevelUnit::Rate);
        addStage(run, 5, {});
        RunSeconds seconds;
        for (int second = 1; second <= 400; ++second) {
            Frame frame;
            std::tie(frame.sequence, frame.end, frame.span) = std::tuple(second, second * 1s, 1s);
            frame.measured.add(counter::requests, 1);
            frame.measured.histograms[histogram::latency].record(second * 1ms);
            seconds.add(WorkerFrame{0, "load", 0, frame});
            seconds.add(Reading{0, "target", second * 1s, 1s, Phase::Measure,
                                second == 7 ? Gauges() : Gauges{{gauge::cpuCores, 0.5}}});
        }
        Store store(work.store());
        store.addRun(run, seconds);
        const Timeline replayed = store.timeline(run.id);
        Database(work.store()).run("DELETE FROM frames");
        const Timeline cached = store.timeline(run.id);
        QCOMPARE(replayed.series("load", metric::p95).size(), 400);
        QCOMPARE(cached.series("load", metric::p95), replayed.series("load", metric::p95));
        QCOMPARE(cached.series("target", metric::cpuMean), replayed.series("target", metric::cpuMean));
        QCOMPARE(cached.heat("load", {}).last().shares, replayed.heat("load", {}).last().shares);
        QVERIFY(!Timeline::unpack(replayed.pack().chopped(9)));

        const RunLock rerunning = store.reopenRun(run.id);
        QVERIFY(store.timeline(run.id).series("load", metric::p95).isEmpty());
        VERIFY_CONTAINS(errorOf([&] { store.remove(run.id); }), "still running");
    }

    void levelsAreSpacedAndRounded() {
        QCOMPARE(spacedLevels(125, 500, 4, Spacing::Linear), (QList{125, 250, 375, 500}));
        QCOMPARE(spacedLevels(10, 1000, 5, Spacing::Geometric), (QList{10, 32, 100, 320, 1000}));
        QCOMPARE(spacedLevels(1, 3, 9, Spacing::Geometric), (QList{1, 2, 3}));
    }
};

KNEEPOINT_SUITE(TimelineTest);

} // namespace
} // namespace kneepoint::test

#include "timeline_test.moc"
