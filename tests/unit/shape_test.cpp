#include "core/analysis/comparison.h"
#include "core/import/baseline_document.h"
#include "core/import/import.h"
#include "core/metrics/server_series.h"
#include "core/tables/run_tables.h"
#include "core/wording/comparison_words.h"
#include "core/wording/gate_words.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

namespace kneepoint::test {
namespace {

RunRecord tableOfRates(const QByteArray& rows) {
    return imported("Target RPS,RPS,p95,Error rate\n" + rows);
}

RunRecord tableOfUsers(const QByteArray& rows) {
    return imported("Users,RPS,p95,Error rate\n" + rows);
}

/// An overload adds users, whose fast logins swell the throughput and pull down the median.
RunRecord journeysUpTo(double capacity) {
    RunRecord run = emptyRun(LevelUnit::Arrivals);
    for (const int level : {15, 30, 120}) {
        const double journeys = std::min<double>(level, capacity);
        const bool holds = level <= capacity;
        addStage(run, level,
                 {{metric::requests, 30 * level},
                  {metric::journeyRate, journeys},
                  {metric::throughput, journeys + 3 * (level - journeys)},
                  {metric::p50, holds ? 50 : 8},
                  {metric::p95, holds ? 52 : 1500}});
    }
    return run;
}

/// Ten seconds of clients that get these events a second in all.
RunRecord listeners(const QList<std::pair<int, double>>& stages) {
    RunRecord run = emptyRun(LevelUnit::Clients, WorkUnit::Connections);
    for (const auto& [level, events] : stages) {
        addStage(run, level,
                 {{metric::requests, level}, {metric::openConnections, level}, {metric::throughput, events}})
            .measured = 10s;
    }
    return run;
}

/// Curves whose shape invites a wrong conclusion.
class ShapeTest : public QObject {
    Q_OBJECT

private slots:
    void aTableDoesNotHoldARateThatItDidNotDeliver() {
        VERIFY_CONTAINS(conclusionIn(tableOfRates("100,100,20,0%\n200,200,20,0%\n400,290,25,0%\n800,295,25,0%")),
                        "Holds 200 requests/s. Degrades at 400 requests/s: at most 290 of the 400");
        VERIFY_CONTAINS(conclusionIn(tableOfRates("1000,600,20,0%\n2000,610,20,0%")), "Degraded already at 1000");
        VERIFY_CONTAINS(conclusionIn(tableOfRates("100,85,20,0%\n200,171,20,0%\n400,338,20,0%")),
                        "No degradation up to 400");
    }

    void aSlightRiseInLatencyIsNoPlateauUnlessUsersWaitForIt() {
        VERIFY_CONTAINS(
            conclusionIn(tableOfRates("100,100,10,0%\n200,200,10,0%\n300,300,10,0%\n400,400,10,0%\n500,500,14,0%")),
            "No degradation up to 500");
        VERIFY_CONTAINS(
            conclusionIn(tableOfUsers("100,50,10,0%\n200,100,10,0%\n300,150,10,0%\n400,200,10,0%\n500,249,14,0%")),
            "No degradation up to 500");
    }

    void aWorseLevelDoesNotRaiseTheCapacity() {
        const QByteArray rows = "100,20,100,0%\n200,39,120,0%\n400,74,1500,0%\n800,130,4000,0%\n";
        VERIFY_CONTAINS(conclusionIn(tableOfUsers(rows)), "Holds 200 users");
        VERIFY_CONTAINS(conclusionIn(tableOfUsers(rows + "1600,135,15000,0%")), "Holds 200 users");
    }

    void anOverloadWithAFastMedianIsNoWarmTarget() {
        VERIFY_CONTAINS(conclusionIn(imported(
                            "Users,RPS,Median,p95,Error rate\n10,160,60,90,0%\n20,310,64,100,0%\n40,620,4,110,80%")),
                        "Holds 20 users. Degrades at 40 users: failed 80 %");
        VERIFY_CONTAINS(conclusionIn(journeysUpTo(80)), "Holds 30 journeys/s. Degrades at 120");
    }

    void loginsDoNotMakeTheSlowerServerBetter() {
        QCOMPARE(compareRuns({journeysUpTo(40), journeysUpTo(80)}).scorecards[0].win.value().better, 1);
        QVERIFY(gateRun(journeysUpTo(80), journeysUpTo(40), {.throughputDropPercent = 10}).passed());
        QVERIFY(!gateRun(journeysUpTo(40), journeysUpTo(80), {.throughputDropPercent = 10}).passed());
    }

    void aBroadcastThatFallsBehindDegrades() {
        VERIFY_CONTAINS(
            conclusionIn(listeners({{100, 1000}, {200, 1994}, {400, 2344}, {800, 2356}})),
            "Holds 200 clients. Degrades at 400 clients: each client gets 5.86 events a second, down from 10");
        // These clients share one queue of events.
        VERIFY_CONTAINS(conclusionIn(listeners({{100, 1000}, {200, 1000}, {400, 1000}})), "No degradation up to 400");
        RunRecord busy = listeners({{100, 1000}, {200, 1000}, {400, 1000}});
        busy.stages[1].servers["target"].series =
            busy.stages[2].servers["target"].series = {{series::busiestThread, 99}};
        VERIFY_CONTAINS(conclusionIn(busy), "Holds 100 clients. Degrades at 200");
        busy.stages[0].servers = busy.stages[1].servers;
        VERIFY_CONTAINS(conclusionIn(busy),
                        "at 100 clients, the lowest trusted level: its CPU is full at 1000 events a second");
        busy.stages[1].workloads["load"].figures.set(metric::throughput, 1200);
        VERIFY_CONTAINS(conclusionIn(busy), "Holds 100 clients");
    }

    void aStreamThatEndedWhileOthersConnectedHasNotFallenBehind() {
        RunRecord run = listeners({{100, 1000}, {200, 1900}, {800, 4000}});
        for (StageResult& stage : run.stages) {
            stage.workloads["load"].figures.set(metric::eventsPerStream, 100);
        }
        VERIFY_CONTAINS(conclusionIn(run), "No degradation up to 800");
        run.stages[2].workloads["load"].figures.set(metric::eventsPerStream, 70);
        VERIFY_CONTAINS(conclusionIn(run), "Degrades at 800");
    }

    void aChatRoomsCpuFollowsItsEvents() {
        const auto chatWith = [](double lastCores) {
            RunRecord run = listeners({{50, 2500}, {200, 40'000}, {400, 160'000}});
            for (const QList<double> cores{0.02, 0.2, lastCores}; StageResult & stage : run.stages) {
                stage.workloads["load"].figures.set(metric::units, stage.header.level);
                stage.probes["target"].set(metric::cpuMean, cores[stage.header.index]);
            }
            return conclusionIn(run);
        };
        VERIFY_CONTAINS(chatWith(0.8), "No degradation up to 400");
        VERIFY_CONTAINS(chatWith(1.6), "Degrades at 400");
    }

    void roundTripsOnSocketsFlattenAsRequestsDo() {
        for (const int eventsEach : {1, 3}) {
            RunRecord run = listeners({{4, 79}, {8, 156}, {16, 160}, {32, 160}});
            for (StageResult& stage : run.stages) {
                Figures& figures = stage.workloads["load"].figures;
                figures.set(metric::requests, 10 * *figures[metric::throughput] / eventsEach);
            }
            VERIFY_CONTAINS(conclusionIn(run), "Holds 8 clients. Degrades at 16 clients: throughput goes only");
        }
    }

    void aRunsOwnTableKeepsWhatItsLevelCounts() {
        const RunRecord slow = journeysUpTo(40);
        const RunRecord fast = journeysUpTo(80);
        QCOMPARE(imported(toCsv(fullStageTable(slow, analyse(slow))).toUtf8()).outline.workloads[0].levelUnit,
                 LevelUnit::Arrivals);
        const Workspace work;
        updateBaseline(work.write("baseline.md", ""), fast);
        VERIFY_CONTAINS(
            conclusionOf(gateRun(slow, importFiles({work.path("baseline.md")}).run, {.throughputDropPercent = 10})),
            "Journeys completed (per s) is 40");
    }

    void theOrderOfRepeatsDoesNotDecideWhatAnOverloadDelivered() {
        for (const QByteArray repeats : {"600,600,22,0%\n600,450,900,0%", "600,450,900,0%\n600,600,22,0%"}) {
            QCOMPARE(analyse(tableOfRates("200,200,20,0%\n400,400,21,0%\n" + repeats)).curves[0].knee.capacityEstimate,
                     450);
        }
    }

    void failedRequestsAreNotDelivered() {
        const RunRecord shedding = tableOfRates("200,200,22,0%\n400,400,25,0%\n800,780,30,45%");
        QCOMPARE(shedding.stages[2].workloads.first().figures[metric::units], 780 * 0.55);
        VERIFY_CONTAINS(caveatsIn(shedding), "includes failed requests");
        VERIFY_CONTAINS(caveatsIn(imported("level,level_unit,throughput,failed_percent\n800,rate,780,45")),
                        "includes failed requests");
        QCOMPARE(tableOfRates("400,400,25,0%\n800,440,30,45%").stages[1].workloads.first().figures[metric::units], 440);
        QCOMPARE(caveatsIn(tableOfRates("400,400,25,0%\n800,560,30,30%\n1600,3,30,100%")), "");
        const Comparison users =
            compareRuns({tableOfUsers("10,100,20,0%\n80,300,200,0%"), tableOfUsers("10,100,20,0%\n80,700,200,70%")});
        QCOMPARE(users.scorecards[0].win.value().better, 0);
    }

    void oneSlowRepeatIsNotConfirmedByItsTwin() {
        const RunRecord run = tableOfRates("100,100,20,0%\n200,200,21,0%\n400,400,22,0%\n400,400,260,0%");
        VERIFY_CONTAINS(conclusionIn(run), "Degrades at 400 requests/s, in 1 of 2 repeats: p95 260 ms");
        QVERIFY(!analyse(run).curves[0].knee.confirmed);
    }

    void aThresholdIsMetAboveTheColdLevelsThatBrokeIt() {
        RunRecord run = tableOfRates("100,100,900,0%\n200,200,700,0%\n400,400,40,0%\n800,800,45,0%");
        run.outline.thresholds = {{.metric = "p95_ms", .max = 500}};
        const ThresholdHistory history = analyse(run).curves[0].thresholds.first();
        QCOMPARE(history.lastMet.value().first, 800);
        QVERIFY(!history.firstBroken);
    }

    void aTablesOwnVerdictOverrulesTheShape() {
        VERIFY_CONTAINS(
            conclusionIn(imported("level,verdict,p95_ms\n100,ok,20\n200,ok,25\n400,ok,200\n800,degraded,900")),
            "Holds level 400.");
    }

    void noColumnOfFailuresIsPassedOver() {
        VERIFY_CONTAINS(conclusionIn(imported("Users,RPS,p95,Errors,Success rate\n10,100,20,0,100%\n20,200,22,0,55%")),
                        "failed 45 %");
    }

    void aChosenColumnKeepsItsUnit() {
        const Workspace work;
        const RunRecord run =
            importFiles({work.write("a.csv", "Users,Orders/min\n10,6000")}, {.columns = {{"Orders/min", "throughput"}}})
                .run;
        QCOMPARE(run.stages[0].workloads.first().figures[metric::throughput], 100);
    }

    void onlyLikeLoadsWithAConclusionAreRanked() {
        const RunRecord search = imported("Endpoint,Target RPS,p95\nsearch,100,20\nsearch,200,20");
        const RunRecord both =
            imported("stage,Endpoint,Target RPS,p95\n1,search,100,20\n1,cart,100,20\n2,search,200,900\n2,cart,200,900");
        VERIFY_CONTAINS(headlineOf(compareRuns({search, both})), "cannot be ranked");
        const RunRecord unread = imported("Target RPS,RPS,p95,Timeouts\n100,100,2,0\n200,200,2,70");
        VERIFY_CONTAINS(headlineOf(compareRuns({tableOfRates("100,100,90,0%\n200,200,90,0%"), unread})), "Too few");
    }

    void theGateReadsABaselineWithAnEmptyCellOrOtherHeadings() {
        const RunRecord baseline = tableOfRates("200,200,24,0%\n200,200,,0%\n200,200,25,0%");
        VERIFY_CONTAINS(conclusionOf(gateRun(tableOfRates("200,200,2400,0%"), baseline, {})), "p95 (ms) is 2400");
        const RunRecord otherwise = imported("Target RPS,RPS,p95,Error %\n200,200,24,0%");
        QVERIFY(gateRun(otherwise, baseline, {}).passed());
        QVERIFY(gateRun(tableOfRates("200,200,24,0%"), otherwise, {}).passed());
        QVERIFY(!gateRun(tableOfRates("200,190,24,5%"), otherwise, {}).passed());
    }

    void aStageThatEndsBeforeAJourneysLastStepIsNotTrusted() {
        RunRecord run = emptyRun(LevelUnit::Users);
        run.outline.workloads[0].meanRampTime = 2800ms;
        for (const Millis warmup : {1s, 4s}) {
            addStage(run, 100, {}).header.timing = {warmup, 2s};
        }
        QCOMPARE(analyse(run).assessments[0].flags(), QList{Flag::Incomplete});
        QVERIFY(analyse(run).assessments[1].trusted());
        run.stages[0].workloads["load"].figures.set(metric::failedPercent, 30);
        QVERIFY(analyse(run).assessments[0].trusted());
    }

    void noEntryOfAProfileIsHeldBeforeAJourneysLastStep() {
        RunRecord run = emptyRun(LevelUnit::Users);
        run.outline.workloads[0].meanRampTime = 60s;
        for (const int leg : {0, 1}) {
            StageHeader& header = addStage(run, 100 * (leg + 1), {{metric::throughput, 10 * (leg + 1)}}).header;
            header.timing = {0s, 30s};
            header.part = {.leg = leg, .slope = Slope::flat(header.level)};
        }
        QCOMPARE(analyse(run).curves[0].knee.lastGood, std::nullopt);
    }
};

KNEEPOINT_SUITE(ShapeTest);

} // namespace
} // namespace kneepoint::test

#include "shape_test.moc"
