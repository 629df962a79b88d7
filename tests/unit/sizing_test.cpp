#include "core/catalog/quick_start.h"
#include "core/charts/demand_chart.h"
#include "core/experiment/schema.h"
#include "core/import/import.h"
#include "core/metrics/server_series.h"
#include "core/report/export.h"
#include "core/run/verification.h"
#include "core/tables/sizing_answer.h"
#include "core/tables/sizing_json.h"
#include "tests/support/runs.h"
#include "tests/support/simulated_run.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QRandomGenerator>

namespace kneepoint::test {
namespace {

RunRecord loaded(const SimulatedServer& server, const QList<int>& levels) {
    return SimulatedRun(LevelUnit::Rate, {1s, 4s}, server).levels(levels);
}

/// It delivers 400 a second on 0.23 cores.
RunRecord poolOfEight() {
    return withCpu(loaded(poolOf(8, 20), {100, 200, 300, 380, 600}), 0.575);
}

/// Eight threads that together deliver `capacity` once they have used up the quota.
RunRecord underQuota(double quota, double capacity, qint64 id = 1) {
    QList<int> levels;
    for (const double share : {0.25, 0.5, 0.75, 0.95, 1.5}) {
        levels << static_cast<int>(std::lround(share * capacity));
    }
    RunRecord run =
        withCpu(loaded(queueOf(capacity, 0), levels), 1000 * quota / capacity, 8, {{series::cpuQuota, quota}});
    run.id = id;
    return run;
}

SizingRequest onCores(const QList<double>& cores, double headroomPercent = 60) {
    SizingRequest request{.machines = {}, .headroomPercent = headroomPercent};
    std::ranges::transform(cores, std::back_inserter(request.machines),
                           [](double each) { return Machine{.cores = each}; });
    return request;
}

QString columnOf(const Sizing& sizing, const QString& key) {
    QStringList cells;
    for (const auto row : sizingToJson(sizing)["rows"].toArray()) {
        cells << row.toObject()[key].toVariant().toString();
    }
    return cells.join(' ');
}

/// Judged by the stages' raw figures and verdicts, without the models that made the row. Empty if nothing contradicts
/// it.
QString contradictionOf(const SizingRow& row, const RunRecord& run, const QList<int>& healthy, double headroom,
                        double capacity, bool wantsCores) {
    const auto coresIn = [](const StageResult& stage) { return stage.probes["target"][metric::cpuMean].value_or(0); };

    double mostCoresSoFar = 0;
    for (const StageResult& stage : run.stages) {
        const double cores = coresIn(stage);
        const double level = stage.header.level;
        mostCoresSoFar = std::max(mostCoresSoFar, cores);
        const bool overloaded = level > capacity;
        // Where noise makes two stages disagree, the one that did more with less is no less true.
        const bool outdone = std::ranges::any_of(run.stages, [&](const StageResult& other) {
            return other.header.level > level && other.header.level <= capacity && coresIn(other) <= cores;
        });
        const bool tooMuch = overloaded ? row.units > capacity && (!wantsCores || row.usableCores <= cores)
                                        : !outdone && row.units > level && row.usableCores < cores * (1 - 1e-9);
        const bool tooLittle = healthy.contains(stage.header.level) && row.usableCores >= mostCoresSoFar &&
                               row.units + 1 < level * headroom;
        if (tooMuch || tooLittle) {
            return QStringLiteral("%1 on %2 cores, but %3 took %4")
                .arg(row.units)
                .arg(row.usableCores)
                .arg(level)
                .arg(cores);
        }
    }
    return {};
}

class SizingTest : public QObject {
    Q_OBJECT

private slots:
    void aTierNeedsNoLessCpuThanAStageUsedAtThatLoad() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        for (const auto& [level, cores] : {std::pair{100, 0.3}, {200, 0.45}, {300, 0.6}, {400, 0.9}}) {
            addStage(run, level, {{metric::throughput, level}, {metric::units, level}, {metric::p95, 10}},
                     {{metric::cpuMean, cores}});
        }
        SizingRequest request;
        request.demand = 400;
        const Sizing sizing = sizeMachines(run, request);
        VERIFY_NEAR(coresForDemand(sizing, sizing.tiers.value(0)).value_or(0), 0.9 / 0.6, 0.001);
    }

    void aPoolCarriesTheSameOnAnyMachine() {
        SizingRequest request = onCores({2, 16}, 100);
        QCOMPARE(columnOf(sizeMachines(poolOfEight(), request), "units"), "380 380");
        request.headroomPercent = 60;
        request.demand = 5000;
        const Sizing sizing = sizeMachines(poolOfEight(), request);
        VERIFY_BETWEEN(sizing.rows[1].units, 238, 240);
        QCOMPARE(columnOf(sizing, "bound_by"), "concurrency concurrency");
        QCOMPARE(columnOf(sizing, "nodes"), "22 22");
        // Each takes 0.138 of the 1.2 and 9.6 usable cores.
        QCOMPARE(columnOf(sizing, "instances_per_machine"), "8 69");
        VERIFY_CONTAINS(sizingConclusion(sizing).text(), "For 5000 requests/s: 22 × 2 cores.");
        VERIFY_CONTAINS(sizingConclusion(sizing).text(), "limited by a pool of 8.");
        VERIFY_CONTAINS(describeRecommendation(sizing).text(),
                        "the 400 requests/s that it still served when overloaded.");
    }

    void theCheapStepsOfStuckJourneysAreNoCapacity() {
        // Two requests to a journey. At most 200 get through the second, and the first is served regardless.
        RunRecord run = emptyRun(LevelUnit::Arrivals);
        for (const int level : {40, 80, 160, 320}) {
            const double completed = std::min(level, 200);
            addStage(run, level,
                     {{metric::throughput, level + completed},
                      {metric::units, level + completed},
                      {metric::journeyRate, completed},
                      {metric::p95, level > 200 ? 2000 : 20},
                      {metric::failedPercent, 0}});
        }
        const Sizing sizing = sizeMachines(withCpu(run, 1.9), onCores({2}));
        QCOMPARE(sizing.bottleneck->kind(), Bottleneck::Kind::SingleThread);
        QCOMPARE(sizing.rows[0].allowed[Resource::Instance], 0.6 * 2 * 200);
    }

    void theRangeReachesAsFarAsTheBracketAllows_data() {
        QTest::addColumn<double>("requests");
        QTest::addColumn<double>("logins");
        QTest::addColumn<double>("journeys");
        QTest::addColumn<double>("most");
        QTest::newRow("logins took a third of what it served") << 290.0 << 105.0 << 185.0 << 290.0;
        QTest::newRow("it served the first steps of stuck journeys") << 390.0 << 0.0 << 220.0 << 220.0;
        QTest::newRow("it collapsed") << 50.0 << 0.0 << 50.0 << 400.0;
    }

    void theRangeReachesAsFarAsTheBracketAllows() {
        QFETCH(double, requests);
        QFETCH(double, logins);
        QFETCH(double, journeys);
        QFETCH(double, most);
        RunRecord run = emptyRun(LevelUnit::Arrivals);
        for (const int level : {50, 100, 200, 400}) {
            const bool holds = level <= 200;
            addStage(run, level,
                     {{metric::throughput, holds ? level : requests},
                      {metric::units, holds ? level : requests},
                      {metric::journeyRate, holds ? level : journeys},
                      {metric::p95, holds ? 20 : 2000},
                      {metric::failedPercent, 0}})
                .workloads["load"]
                .steps = {{1, "log in", {{metric::throughput, holds ? 0 : logins}}}};
        }
        const SizingRow row = sizeMachines(withCpu(run, 0.5), onCores({2}, 50)).rows.first();
        QCOMPARE(row.units, 100);
        QCOMPARE(row.range->high, most / 2);
    }

    void aSpikesReportAdvisesOnHardwareOnlyIfAsked() {
        RunRecord run = poolOfEight();
        const auto report = [&](const SizingRequest& request) {
            return exportRun(run, request, ExportFormat::Markdown, ExportContent::Everything, {});
        };
        QVERIFY(report({}).contains("Hardware"));
        run.stages = {run.stages.first(), run.stages.last(), run.stages.first()};
        run.stages.last().header.part = {.followsHigher = true};
        QVERIFY(!report({}).contains("Hardware"));
        QVERIFY(report(onCores({2})).contains("Hardware"));
    }

    void theChartOfDemandAgreesWithTheTable() {
        SizingRequest request{
            .machines = {{.name = "small", .cores = 2, .price = 20}, {.name = "large", .cores = 8, .price = 90}},
            .demand = 2500,
            .growth = 2};
        const ChartContent chart = demandChart(sizeMachines(poolOfEight(), request));
        QCOMPARE(chart.lines.size(), 2);
        QCOMPARE(chart.lines[0].name, "small (2 cores)");
        QCOMPARE(std::ranges::lower_bound(chart.lines[0].points, 5000, {}, &SeriesPoint::x)->y, 22 * 20);
        QCOMPARE(chart.lines[1].points.first().y, 2 * 90);
    }

    void aLineThroughCpuIsDrawnOnlyOnRequestAndLabelled() {
        SizingRequest request = onCores({16});
        request.assumeLinear = true;
        const Sizing sizing = sizeMachines(poolOfEight(), request);
        VERIFY_NEAR(sizing.rows[0].units, 9.6 / 0.000575, 2);
        VERIFY_CONTAINS(sizingConclusion(sizing).text(), "grows in proportion to cores");
    }

    void oneThreadGainsNothingFromMoreCores() {
        const RunRecord full = withCpu(loaded(queueOf(460, 0), {100, 200, 300, 440, 600}), 2.15);
        const Sizing sizing = sizeMachines(full, onCores({2, 16}, 100));
        QCOMPARE(columnOf(sizing, "units"), "440 440");
        QCOMPARE(columnOf(sizing, "bound_by"), "single_thread single_thread");
        const RunRecord light = withCpu(loaded(queueOf(460, 0), {100, 200, 300, 400}), 2.15);
        VERIFY_BETWEEN(sizeMachines(light, onCores({16}, 100)).rows[0].units, 400, 465);
    }

    void aQuotaScalesWithCoresAsFarAsTheThreadsSpread() {
        const Sizing sizing = sizeMachines(underQuota(0.5, 200), onCores({1.5, 64}, 100));
        VERIFY_BETWEEN(sizing.rows[0].units, 570, 600);
        VERIFY_NEAR(sizing.rows[1].units, 8 * 400, 2);
        QCOMPARE(columnOf(sizing, "bound_by"), "cpu single_thread");
        QCOMPARE(columnOf(sizing, "basis"), "beyond_knee beyond_knee");
    }

    void dearLightStagesDoNotHoldBackATargetThatRanOutOfCores() {
        const RunRecord run = imported("level,throughput,p95,cpu_cores,host_cores\n100,100,9,1.6,2\n200,200,9,2,2\n"
                                       "300,300,9,2,2\n600,320,900,2,2");
        QCOMPARE(sizeMachines(run, onCores({6}, 100)).rows[0].units, 900);
    }

    void theSfuStudyStaysWithinItsStages() {
        const Sizing sizing = sizeMachines(importFiles({dataFile("sfu-stages.csv")}).run, onCores({2, 8, 16}));
        // 50 tracks took 0.42 cores and 200 took 1.55. It held 800, and degraded at 1,050.
        VERIFY_BETWEEN(sizing.rows[0].units, 50, 199);
        VERIFY_BETWEEN(sizing.rows[1].units, 480, 800);
        VERIFY_BETWEEN(sizing.rows[2].units, 480, 800);
    }

    void aPoorFitFallsBackToTheRatio() {
        const RunRecord run = imported("level,throughput,p95,cpu_cores\n20,20,9,0.33\n40,40,9,0.19\n60,60,9,0.3\n"
                                       "80,80,9,0.52\n100,100,9,0.36");
        const Sizing sizing = sizeMachines(run, onCores({0.5, 4}));
        QCOMPARE(sizing.tiers[0].model.method, CostMethod::Ratio);
        QCOMPARE(sizing.rows[0].units, 60);
        VERIFY_BETWEEN(sizing.rows[1].units, 60, 100);
    }

    void withoutCpuADemandStillGivesInstances() {
        const RunRecord run = loaded(queueOf(200), {50, 100, 190, 300});
        VERIFY_CONTAINS(sizeMachines(run, {}).refusal.text(), "Give a demand");
        const Sizing sizing = sizeMachines(run, {.demand = 500, .growth = 2, .spareNodes = 2});
        QCOMPARE(sizing.rows.size(), 1);
        VERIFY_BETWEEN(sizing.rows[0].units, 114, 120);
        QCOMPARE(sizing.rows[0].nodes, 9 + 2);
    }

    void eachTierHasItsOwnCost() {
        RunRecord run = withCpu(loaded(queueOf(5000), {100, 200, 400, 800}), 1, 8);
        run.outline.probes << "db";
        for (StageResult& stage : run.stages) {
            stage.probes["db"].set(metric::cpuMean, stage.header.level * 0.004);
        }
        const Sizing sizing = sizeMachines(run, onCores({2}));
        QCOMPARE(sizing.tiers.size(), 2);
        QCOMPARE(sizing.rows[0].tier, "db");
        // Added up, they would allow 240.
        QCOMPARE(sizing.rows[0].units, 300);
    }

    void severalRunsGiveDiminishingReturns() {
        const QList<RunRecord> runs{underQuota(1, 200, 1), underQuota(2, 360, 2), underQuota(4, 600, 3)};
        const Sizing sizing = sizeMachines(runs, onCores({2, 3, 4, 8}, 100));
        QCOMPARE(sizing.rows[0].units, 342);
        // The largest run did 450 on three cores.
        QCOMPARE(sizing.rows[1].units, 450);
        QCOMPARE(sizing.rows[2].units, 570);
        // These capacities follow Amdahl's law with a serial share of a ninth, which gives 900 on 8 cores.
        VERIFY_NEAR(sizing.rows[3].units, 0.95 * 900, 5);
        VERIFY_CONTAINS(errorOf([&] { sizeMachines({runs[0], underQuota(1, 200, 2)}, {}); }), "no difference in cores");
    }

    void aScalingCurveKeepsToTheStagesOfItsRuns() {
        const auto unitsOf = [](const QList<QByteArray>& tables, const QList<double>& cores) {
            QList<RunRecord> runs;
            for (const QByteArray& rows : tables) {
                runs << imported("level,throughput,p95,cpu_cores,host_cores\n" + rows);
                runs.last().id = runs.size();
            }
            return columnOf(sizeMachines(runs, onCores(cores)), "units");
        };
        // Both have a base cost of one core.
        QCOMPARE(unitsOf({"100,100,20,1.6,4\n200,200,20,2.2,4\n400,400,22,3.4,4\n600,490,900,3.97,4",
                          "200,200,20,2.2,8\n400,400,20,3.4,8\n1000,1000,22,7,8\n1400,1150,900,7.95,8"},
                         {1, 2}),
                 "0 33");
        // The larger never reached its knee.
        QCOMPARE(unitsOf({"200,200,20,0.8,2\n400,400,20,1.6,2\n600,490,900,1.98,2",
                          "100,100,20,0.4,8\n200,200,20,0.8,8\n300,300,20,1.2,8"},
                         {2, 4, 8}),
                 "294 294 294");
        // Neither needed even one core.
        QCOMPARE(unitsOf({"100,100,20,0.1,4\n200,200,20,0.2,4\n400,400,25,0.4,4\n500,400,900,0.41,4",
                          "100,100,20,0.1,8\n200,200,20,0.2,8\n400,400,25,0.4,8\n500,400,900,0.41,8"},
                         {1, 16}),
                 "240 240");
    }

    void memoryKeepsToTheStagesToo() {
        const auto unitsOn = [](double memoryGib, const QByteArray& rows) {
            const RunRecord run = imported("level,throughput,p95,cpu_cores,memory_mib\n" + rows);
            return sizeMachines(run, {.machines = {{.cores = 2, .memoryGib = memoryGib}}, .demand = 9}).rows[0].units;
        };
        QCOMPARE(unitsOn(2, "100,100,20,0.1,900\n200,200,20,0.2,2300\n300,300,20,0.3,2400\n400,400,20,0.4,2450"), 182);
        QCOMPARE(unitsOn(1, "100,100,20,0.4,6000\n200,120,900,0.5,6100"), 0);
        QCOMPARE(unitsOn(8, "100,100,20,0.4,6000\n200,120,900,0.5,6100"), 60);
    }

    void aTableWithoutMediansShowsAColdStartAndAFullCpu() {
        const RunRecord run =
            imported("level,throughput,p95,error_percent,cpu_cores,host_cores\n50,50,400,0,1.9,4\n"
                     "200,200,20,0,0.8,4\n400,400,20,0,1.6,4\n800,800,25,0,3.2,4\n1000,400,5000,60,3.99,4");
        QCOMPARE(columnOf(sizeMachines(run, onCores({4, 8})), "units"), "600 1200");
    }

    void oneOddRepeatDoesNotLowerWhatWasHeld() {
        const RunRecord run =
            imported("level,throughput,p95\n200,200,20\n400,400,20\n400,400,20\n400,100,3000\n600,400,900");
        QCOMPARE(sizeMachines(run, {.demand = 9}).rows[0].units, 240);
    }

    void theCheapestMachineIsRecommended() {
        const SizingRequest request{
            .machines = {{.name = "small", .cores = 1, .price = 30}, {.name = "large", .cores = 4, .price = 70}},
            .demand = 3000,
            .currency = "$",
            .period = Period::Month};
        const Sizing sizing = sizeMachines(underQuota(0.5, 200), request);
        QCOMPARE(columnOf(sizing, "total_price"), "420 350");
        VERIFY_CONTAINS(sizingConclusion(sizing).text(), "5 × large (4 cores), $350 a month.");
        QCOMPARE(SizingRequest::fromJson(request.toJson()).toJson(), request.toJson());
    }

    void usersAreCountedByWhatTheyAskedFor() {
        const RunRecord run =
            imported("connections,throughput,p95,cpu_cores\n100,50,9,0.1\n200,100,9,0.2\n400,200,9,0.4");
        const Sizing sizing = sizeMachines(run, {.demand = 2400, .demandUnit = DemandUnit::Users});
        QCOMPARE(sizing.rows[0].serves, 2 * sizing.rows[0].units);
        VERIFY_CONTAINS(errorOf([&] { sizeMachines(run, {.demand = 9, .demandUnit = DemandUnit::Journeys}); }),
                        "no journeys");
    }

    void aTestOfARowVerifiesOrRefutesIt() {
        RunRecord run = underQuota(0.5, 200);
        run.experimentText = "name = 'x'\n[stages]\nlevels = [1]\nduration = '1s'\n"
                             "[[workload]]\nkind = 'http'\nurl = 'http://127.0.0.1:1'\nmode = 'rate'";
        const RowTest test(run, {}, {.cores = 2});
        using enum RowTest::Outcome;
        QCOMPARE(test.judge(underQuota(2, 800)).outcome, Verified);
        QCOMPARE(test.judge(underQuota(1, 400)).outcome, Undecided);
        QCOMPARE(test.judge(underQuota(8, 800)).outcome, Undecided);
        const RowTest::Result refuted = test.judge(underQuota(2, 400));
        QCOMPARE(refuted.outcome, Refuted);
        run.annotations.verifications << refuted.measured;
        const Sizing sizing = sizeMachines(run, onCores({2}));
        QCOMPARE(columnOf(sizing, "basis"), "refuted");
        QCOMPARE(sizing.rows[0].units, 380 * 0.6);
    }

    void theSearchOfABareAddressIsVerifiedAtFixedLevels() {
        const Document searching = experimentForAddress("http://127.0.0.1:1/");
        QCOMPARE(searching.table({section::stages})["search.from"].toInt(), 10);
        RunRecord run = underQuota(0.5, 200);
        run.experimentText = searching.text();
        const QJsonObject stages = RowTest(run, {}, {.cores = 2}).request({}).inputs.document.table({section::stages});
        QCOMPARE(stages.keys().filter("search"), QStringList());
        QVERIFY(stages["levels"].toArray().size() >= 6);
    }

    void noRowContradictsItsRun() {
        QRandomGenerator random(7);
        const auto between = [&](double low, double high) { return low + random.bounded(high - low); };
        for (int round = 0; round < 150; ++round) {
            const double capacity = between(40, 200);
            const bool wantsCores = round % 3 == 0;
            const double fullCores = round % 3 == 1 ? 0.99 : between(0.1, 6);
            QList<int> levels{static_cast<int>(capacity * between(0.1, 0.3))};
            while (levels.last() * 1.6 < capacity * 0.95) {
                levels << static_cast<int>(levels.last() * between(1.3, 1.6)) + 1;
            }
            levels += round % 5 == 0 ? QList<int>() : QList{static_cast<int>(capacity * between(1.2, 2))};
            RunRecord run = withCpu(loaded(queueOf(capacity), levels), 1000 * fullCores / capacity,
                                    round % 3 == 1 ? 1 : 16, {{series::cpuQuota, wantsCores ? fullCores : 8}});
            const double noise = between(0, 0.5);
            for (StageResult& stage : run.stages) {
                const double cores = *stage.probes["target"][metric::cpuMean];
                stage.probes["target"].set(
                    metric::cpuMean,
                    stage.header.level > capacity ? cores : std::min(fullCores, cores * between(1 - noise, 1 + noise)));
            }
            SizingRequest request = onCores({0.25, 0.5, 1, 2, 4, 8, 64}, between(30, 100));
            request.demand = 1000;
            request.method = round % 2 == 0 ? CostMethod::LeastSquares : CostMethod::Ratio;
            const Sizing sizing = sizeMachines(run, request);
            QCOMPARE(sizing.rows.size(), request.machines.size());
            QVERIFY(std::ranges::is_sorted(sizing.rows, {}, &SizingRow::units));
            const QList<int> healthy = analyse(run).curves[0].knee.healthyLevels;
            for (const SizingRow& row : sizing.rows) {
                const QString found = contradictionOf(row, run, healthy, request.headroom(), capacity, wantsCores);
                QVERIFY2(found.isEmpty(), qPrintable(QStringLiteral("Round %1: %2").arg(round).arg(found)));
                QVERIFY(!row.nodes || (*row.nodes - 1) * row.units >= 1000);
            }
        }
    }
};

KNEEPOINT_SUITE(SizingTest);

} // namespace
} // namespace kneepoint::test

#include "sizing_test.moc"
