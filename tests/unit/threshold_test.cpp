#include "core/charts/live_charts.h"
#include "core/charts/load_charts.h"
#include "core/experiment/thresholds.h"
#include "core/tables/json_output.h"
#include "core/tables/run_tables.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace kneepoint::test {
namespace {

/// Each stage is a level, and the p95 and p99 of a search and of a checkout there.
RunRecord shopRun(const QList<std::tuple<int, double, double>>& stages, const QList<Threshold>& thresholds = {}) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    run.outline.thresholds = thresholds;
    const auto figures = [](double count, double ms) {
        return Figures{{metric::requests, count},
                       {metric::throughput, count},
                       {metric::failedPercent, 0},
                       {metric::p95, ms},
                       {metric::p99, ms}};
    };
    for (const auto& [level, search, checkout] : stages) {
        addStage(run, level, figures(level, 420)).workloads["load"].steps = {{1, "search", figures(500, search)},
                                                                             {2, "checkout", figures(50, checkout)}};
    }
    return run;
}

QList<Threshold> objectives() {
    return {{.metric = "p99_ms", .workload = "load", .step = "checkout", .max = 800},
            {.metric = "p99_ms", .workload = "load", .step = "search", .max = 300}};
}

QJsonValue jsonOf(const RunRecord& run) {
    return runToJson(run, analyse(run));
}

Verdict verdictOf(const RunRecord& run, int stage = 0) {
    return analyse(run).assessments[stage].verdict;
}

class ThresholdTest : public QObject {
    Q_OBJECT

private slots:
    void aFastStepHasItsKneeBehindASlowOne() {
        const RunRecord run = shopRun({{50, 10, 410}, {100, 20, 415}, {200, 380, 420}, {400, 900, 2743}}, objectives());
        QCOMPARE(conclusionIn(run),
                 "Holds 100 requests/s. Degrades at 200 requests/s: `search` p99 380 ms (limit 300). "
                 "The bottleneck is unknown; add a `process`, `docker` or `cgroup` probe of the target. "
                 "Only search slowed: p95 from 15 to 380 ms.");
        const QJsonValue json = jsonOf(run);
        QCOMPARE(json["stages"][2]["thresholds"][1], (QJsonObject{{"metric", "p99_ms"},
                                                                  {"workload", "load"},
                                                                  {"step", "search"},
                                                                  {"probe", QJsonValue()},
                                                                  {"min", QJsonValue()},
                                                                  {"max", 300},
                                                                  {"value", 380},
                                                                  {"passed", false}}));
        QCOMPARE(json["stages"][2]["thresholds"][0]["passed"], true);
        QCOMPARE(json["knee"]["threshold"]["step"], "search");
        QCOMPARE(toCsv({{}, thresholdTable(analyse(run)).rows}).trimmed(),
                 "`search` p99,at most 300 ms,100,20,200,380\n`checkout` p99,at most 800 ms,200,420,400,2743");
    }

    void ofTwoThatBreakAtOneLevelTheEarlierLeads() {
        QCOMPARE(jsonOf(shopRun({{50, 280, 400}, {100, 600, 850}}, objectives()))["knee"]["threshold"]["step"],
                 "search");
        const RunRecord run = shopRun({{50, 10, 780}, {100, 310, 1500}}, objectives());
        QCOMPARE(jsonOf(run)["knee"]["threshold"]["step"], "checkout");
        QVERIFY2(!conclusionIn(run).contains("Only"), qPrintable(conclusionIn(run)));
    }

    void withoutThresholdsAStepThatJumpsIsStillAKnee() {
        QCOMPARE(conclusionIn(shopRun({{50, 10, 410}, {100, 11, 410}, {200, 12, 2743}})),
                 "Holds 100 requests/s. Degrades at 200 requests/s: `checkout` p95 2743 ms, up from 410. "
                 "The bottleneck is unknown; add a `process`, `docker` or `cgroup` probe of the target. "
                 "Only checkout slowed: p95 from 410 to 2743 ms.");
    }

    void aMinimumAllowsItsOwnValue() {
        RunRecord run = emptyRun(LevelUnit::Connections);
        run.outline.thresholds = {{.metric = "throughput", .min = 100}};
        addStage(run, 1, {{metric::throughput, 100}});
        addStage(run, 2, {{metric::throughput, 99.99}});
        addStage(run, 3, {{metric::throughput, 60}});
        QCOMPARE(verdictOf(run), Verdict::Ok);
        QCOMPARE(jsonOf(run)["stages"][1]["reasons"][0], "throughput just under its minimum of 100 per s");
        QCOMPARE(jsonOf(run)["stages"][2]["reasons"][0], "throughput 60 per s (minimum 100)");
    }

    void aProbeIsJudgedByItsFiguresAndItsSeries() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        StageResult& stage = addStage(run, 200, {{metric::units, 200}}, {{metric::cpuMean, 0.5}});
        stage.servers["target"] = {{{"restarts", 2}}, {{"queue", 7}, {"p95_ms", 3}}, {}};
        for (const auto& [threshold, value] : {std::pair{Threshold{"cpu_cores"}, 0.5},
                                               {{"cpu_ms_per_unit"}, 2.5},
                                               {{.metric = "queue", .probe = "target"}, 7},
                                               {{.metric = "restarts", .probe = "target"}, 2},
                                               {{.metric = "p95_ms", .probe = "target"}, 3}}) {
            run.outline.thresholds = {threshold};
            run.outline.thresholds[0].max = 0.1;
            QCOMPARE(jsonOf(run)["stages"][0]["thresholds"][0]["value"], value);
            QCOMPARE(verdictOf(run), Verdict::Degraded);
        }
    }

    void aStatusIsCountedAsZeroOnlyWhereStatusesWereCounted() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.outline.thresholds = {{.metric = "status_429", .max = 0}};
        addStage(run, 1, {}).workloads["load"].statuses = {{"200", 9}};
        addStage(run, 2, {}).workloads["load"].statuses = {{"200", 9}, {"429", 1}};
        addStage(run, 3, {});
        QCOMPARE((QList{verdictOf(run, 0), verdictOf(run, 1), verdictOf(run, 2)}),
                 (QList{Verdict::Ok, Verdict::Degraded, Verdict::Invalid}));
    }

    void whatWasNotMeasuredNeverPassesAndMakesNoKnee() {
        RunRecord run = shopRun({{50, 10, 410}, {100, 10, 410}, {200, 10, 410}, {400, 900, 410}}, objectives());
        for (const int stage : {0, 2, 3}) {
            run.stages[stage].workloads["load"].steps.removeLast();
        }
        // Here the checkout is never reached because the step before it fails.
        run.stages[2].workloads["load"].steps[0].figures.set(metric::failedPercent, 100);
        QCOMPARE(jsonOf(run)["stages"][0]["thresholds"][0]["passed"], false);
        QCOMPARE((QList{verdictOf(run, 0), verdictOf(run, 1), verdictOf(run, 2), verdictOf(run, 3)}),
                 (QList{Verdict::Invalid, Verdict::Ok, Verdict::Degraded, Verdict::Degraded}));
        VERIFY_CONTAINS(caveatsIn(run), "`checkout` p99 could not be measured");
    }

    void oneWithoutASourceJudgesEachWorkloadThatHasTheFigure() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.outline.workloads.append({.name = "plain", .workUnit = WorkUnit::Requests});
        run.outline.thresholds = {{.metric = "tls_p95_ms", .max = 50}};
        addStage(run, 1, {{findMetric("tls_p95_ms")->metric, 20}}).workloads["plain"] = {
            1, {{metric::failedPercent, 0}}, {}, {}};
        QCOMPARE(jsonOf(run)["stages"][0]["thresholds"].toArray().size(), 1);
        QCOMPARE(verdictOf(run), Verdict::Ok);
    }

    void aLimitOnErrorsCoversEveryKindOfError() {
        RunRecord run = emptyRun(LevelUnit::Users);
        run.outline.thresholds = limitsFromJson({{"error_percent", 1}, {"loss_percent", 1}});
        addStage(run, 1,
                 {{metric::failedPercent, 0.5}, {metric::failedJourneyPercent, 5}, {metric::failedCheckPercent, 0.5}});
        QCOMPARE(analyse(run).assessments[0].breaches.size(), 1);
        QCOMPARE(jsonOf(run)["stages"][0]["reasons"][0], "failed journeys 5 % (limit 1)");
    }

    void chartsDrawEachThresholdWithItsOwnLine() {
        LiveScene scene{shopRun({{50, 10, 410}, {100, 380, 410}}, objectives())};
        const QList<ChartContent> steps = LoadCharts(compareRuns({scene.run}), {}).steps();
        QCOMPARE(steps.size(), 2);
        QCOMPARE(steps[0].title, "search: p99 (ms)");
        QCOMPARE(steps[0].limits.value(0).at, 300);
        QCOMPARE(steps[0].lines[0].points, (Series{{50, 10}, {100, 380}}));

        Frame frame;
        frame.end = frame.span = 1s;
        frame.measured.histograms[{SeriesLabel::Step, "search", 1}].record(70ms);
        scene.timeline.watch(objectives());
        scene.timeline.add(scene.run.stages[0].header);
        scene.timeline.add(WorkerFrame{0, "load", 0, frame});
        const ChartContent latency = liveCharts(scene, {0, 2, 100})[2];
        QCOMPARE(latency.lines.value(0).name, "search p99");
        QCOMPARE(latency.lines[0].points, (Series{{0.5, 70}}));
        QCOMPARE(latency.limits.value(1).label.text(), "search p99 ≤ 300");
    }
};

KNEEPOINT_SUITE(ThresholdTest);

} // namespace
} // namespace kneepoint::test

#include "threshold_test.moc"
