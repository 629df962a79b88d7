#include "core/catalog/catalog.h"
#include "core/common/files.h"
#include "core/experiment/overrides.h"
#include "core/experiment/resolve.h"
#include "core/metrics/server_series.h"
#include "core/run/load_guard.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

Resolution ordersWith(const QString& threshold, const QList<Override>& overrides = {}) {
    const QString toml = readTextFile(dataFile("orders.toml"), mebibyte) +
                         "\n[[probe]]\nname = 'api'\nkind = 'process'\npid = 1\n[[threshold]]\n" + threshold;
    return resolve({Document::parse(toml), overrides}, builtInCatalog());
}

/// Feeds a guard one second at a time.
class GuardedRun {
public:
    explicit GuardedRun(const QString& threshold) : m_guard(ordersWith(threshold + "\nabort = true").experiment) {
        nextStage();
    }

    void nextStage() { m_guard.beginStage({.workerSites = {{"shop", {"local"}}}}); }

    /// Seconds in each of which one search takes that many milliseconds, or none comes back. Gives the run's ending.
    QString searches(const QList<std::optional<int>>& seconds, Phase phase = Phase::Measure) {
        std::optional<Ending> ending;
        for (const std::optional<int> milliseconds : seconds) {
            Frame frame;
            std::tie(frame.sequence, frame.span, frame.phase) = std::tuple(++m_sequence, 1s, phase);
            if (milliseconds) {
                frame.measured.histograms[{SeriesLabel::Step, "search", 1}].record(Millis(*milliseconds));
            }
            ending = ending ? ending : m_guard.check(WorkerFrame{0, "shop", 0, frame});
        }
        return ending.value_or(Ending()).message;
    }

    bool endsOn(const QString& probe, const Gauges& gauges) {
        return m_guard.check(Reading{0, probe, 1s, 1s, Phase::Measure, gauges}).has_value();
    }

private:
    LoadGuard m_guard;
    int m_sequence = 0;
};

class ThresholdFileTest : public QObject {
    Q_OBJECT

private slots:
    void aSlipIsNamedBeforeAnyLoad_data() {
        QTest::addColumn<QString>("threshold");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char* threshold, const char* problem) {
            QTest::newRow(problem) << threshold << problem;
        };
        row("metric = 'p99'\nmax = 1", "did you mean `p99_ms`?");
        row("metric = 'queue_depth'\nmax = 1", "name the `probe` whose series it is");
        row("metric = 'p99_ms'", "needs a bound");
        row("metric = 'p99_ms'\nmin = 5\nmax = 1", "nothing could pass");
        row("metric = 'p99_ms'\nstep = 'serach'\nmax = 1", "did you mean `search`?");
        row("metric = 'p99_ms'\nworkload = 'shoop'\nmax = 1", "did you mean `shop`?");
        row("metric = 'queue'\nprobe = 'apj'\nmax = 1", "no probe is named `apj`");
        row("metric = 'loss_percent'\nmax = 1", "no workload here measures `loss_percent`");
        row("metric = 'tls_p95_ms'\nstep = 'search'\nmax = 1", "a step has no `tls_p95_ms`");
        row("metric = 'cpu_cores'\nstep = 'search'\nmax = 1", "takes no `workload` or `step`");
        row("metric = 'queue'\nprobe = 'api'\nworkload = 'shop'\nmax = 1", "not on both");
        row("metric = 'requests'\nmin = 1\nabort = true", "cannot abort");
    }

    void aSlipIsNamedBeforeAnyLoad() {
        QFETCH(QString, threshold);
        QFETCH(QString, problem);
        const Problems problems = ordersWith(threshold).problems;
        QCOMPARE(problems.size(), 1);
        VERIFY_CONTAINS(problems[0].message, problem);
        QVERIFY(problems[0].line > 40);
    }

    void aThresholdIsSetByWhatItJudges() {
        const Resolution resolution =
            ordersWith("metric = 'P95_MS'\nstep = 'buy'\nmax = 1", {parseOverride("threshold.search.p99_ms.max=250")});
        QVERIFY(resolution.problems.isEmpty());
        QCOMPARE(resolution.experiment.thresholds.first(),
                 (Threshold{.metric = "p99_ms", .workload = "shop", .step = "search", .max = 250}));
        QCOMPARE(resolution.experiment.thresholds.last().metric, "p95_ms");
        VERIFY_CONTAINS(ordersWith("metric = 'error_percent'\nmax = 1").warnings.value(0).message,
                        "only transport errors");
    }

    void threeSecondsInARowAbort() {
        const QString slowSearch = "metric = 'p99_ms'\nstep = 'search'\nmax = 300";
        QCOMPARE(GuardedRun(slowSearch).searches({400, 400, 300, 400, 400}), "");
        QCOMPARE(
            GuardedRun(slowSearch).searches({400, 400, 400}),
            "Aborted to protect the target: `shop` showed `search` p99 400 ms, above the abort limit of 300, for 3 s.");
    }

    void aStreakEndsAtAGapAndWithItsStage() {
        GuardedRun run("metric = 'p99_ms'\nstep = 'search'\nmax = 300");
        QCOMPARE(run.searches({400, 400, std::nullopt, 400, 400}), "");
        run.nextStage();
        QCOMPARE(run.searches({400, 400}), "");
        VERIFY_CONTAINS(run.searches({400}), "Aborted");
    }

    void aMinimumAbortsOnlyUnderFullLoad() {
        GuardedRun run("metric = 'throughput'\nstep = 'search'\nmin = 1");
        QCOMPARE(run.searches({{}, {}, {}}, Phase::Warmup), "");
        VERIFY_CONTAINS(run.searches({5, {}, {}, {}}), "below the abort limit of 1");
    }

    void aProbeAbortsByItsOwnReadings() {
        Gauges queue;
        series::put(queue, "queue", 11);
        for (const auto& [threshold, gauges] : {std::pair{"metric = 'queue'\nprobe = 'api'\nmax = 10", queue},
                                                {"metric = 'memory_mib'\nmax = 10", {{gauge::memoryMib, 11}}}}) {
            GuardedRun run(threshold);
            for (const Gauges& second : {gauges, gauges, Gauges(), gauges, gauges}) {
                QVERIFY(!run.endsOn("api", second) && !run.endsOn(hostProbe, gauges));
            }
            QVERIFY(run.endsOn("api", gauges));
        }
    }
};

KNEEPOINT_SUITE(ThresholdFileTest);

} // namespace
} // namespace kneepoint::test

#include "threshold_file_test.moc"
