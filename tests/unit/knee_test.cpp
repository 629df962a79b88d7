#include "core/analysis/findings.h"
#include "core/experiment/thresholds.h"
#include "core/import/import.h"
#include "core/metrics/reading.h"
#include "core/wording/stage_words.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

RunRecord lossCurve(const QList<double>& losses) {
    RunRecord run = emptyRun(LevelUnit::Room, WorkUnit::Tracks);
    for (const double loss : losses) {
        addStage(run, 10 * static_cast<int>(run.stages.size() + 1), {{metric::lossPercent, loss}});
    }
    return run;
}

QList<Flag> flagsOf(const Figures& workload, const Figures& host = {}) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    addStage(run, 100, workload).probes[hostProbe] = host;
    return analyse(run).assessments[0].flags();
}

class KneeTest : public QObject {
    Q_OBJECT

private slots:
    void theSfuStudyHolds20AndDegradesAt30() {
        const RunRecord run = importFiles({dataFile("sfu-stages.csv")}).run;
        const Findings findings = analyse(run);
        QCOMPARE(findings.curves[0].knee.lastGood, 20);
        QCOMPARE(findings.curves[0].knee.firstBad, 30);
        VERIFY_CONTAINS(conclusionIn(run), "loss 2.3 %, failed joins 30 %");
        QCOMPARE(findings.assessments[3].verdict, Verdict::Observed);
    }

    void aContaminatedStageMakesNoKnee() {
        const RunRecord run = importFiles({dataFile("sfu-contaminated.csv")}).run;
        const Findings findings = analyse(run);
        QCOMPARE(findings.assessments[2].flags(), QList{Flag::Contaminated});
        QCOMPARE(findings.assessments[2].verdict, Verdict::Invalid);
        QVERIFY(!findings.curves[0].knee.firstBad);
        VERIFY_CONTAINS(conclusionIn(run), "capacity is at least that");
        VERIFY_CONTAINS(caveatsIn(run), "8.63 of the 10 cores");
    }

    void paymentsSaturatesAtFiveConnections() {
        const Findings findings = analyse(importFiles({dataFile("api-stages.csv")}).run);
        QCOMPARE(findings.curves[1].curve.turn, "/api/payments");
        QCOMPARE(findings.curves[1].knee.lastGood, 5);
        QCOMPARE(findings.curves[1].knee.firstBad, 10);
        QCOMPARE(findings.curves[0].knee.lastGood, 10);
    }

    void thinkTimeThatSetsThePaceIsCalledPaced() {
        QCOMPARE(analyse(imported("level,throughput,p95_ms\n40,1169.12,2.87\n")).assessments[0].flags(),
                 QList{Flag::Paced});
        RunRecord run = emptyRun(LevelUnit::Connections);
        run.outline.workloads[0].thinkTime = 100ms;
        addStage(run, 40, {{metric::throughput, 390}, {metric::meanLatency, 2.5}});
        addStage(run, 400, {{metric::throughput, 1000}, {metric::meanLatency, 300}});
        const Findings findings = analyse(run);
        QCOMPARE(findings.assessments[0].flags(), QList{Flag::Paced});
        QVERIFY(findings.assessments[0].trusted());
        QVERIFY(findings.assessments[1].flags().isEmpty());
    }

    void oneNoisyStageIsNotAKnee() {
        const Knee noisy = analyse(lossCurve({0, 0, 4, 0, 0})).curves[0].knee;
        QVERIFY(!noisy.firstBad);
        QCOMPARE(noisy.healthyLevels, (QList{10, 20, 40, 50}));
        const Knee real = analyse(lossCurve({0, 4, 0, 3, 9})).curves[0].knee;
        QCOMPARE(real.firstBad, 40);
        QVERIFY(real.confirmed);
        VERIFY_CONTAINS(caveatsIn(lossCurve({0, 0, 4})), "Only one stage showed the degradation");
    }

    void repeatsThatDisagreeKeepTheirOwnVerdicts() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.outline.thresholds = limitsFromJson({{"p95_ms", 300}});
        for (const auto& [level, p95] : {std::pair{100, 50}, {100, 50}, {200, 320}, {200, 280}}) {
            addStage(run, level, {{metric::p95, p95}});
        }
        const Findings findings = analyse(run);
        VERIFY_CONTAINS(conclusionIn(run), "Degrades at 200 requests/s, in 1 of 2 repeats: p95 320 ms");
        QVERIFY(!findings.curves[0].knee.confirmed);
        QCOMPARE(findings.assessments[3].verdict, Verdict::Ok);
        QCOMPARE(textsOf(reasonsFor(run.stages[3], findings.assessments[3], run.outline)),
                 QStringList{"this repeat met its thresholds, but 1 of 2 at this level did not"});

        addStage(run, 200, {{metric::p95, 290}});
        VERIFY_CONTAINS(conclusionIn(run), "No degradation up to 200 requests/s");
        VERIFY_CONTAINS(caveatsIn(run), "At 200 requests/s, 1 of 3 repeats degraded.");
    }

    void aSteadyBackgroundOfLossIsNotAKnee() {
        const RunRecord run = lossCurve({2, 2.1, 1.9, 2});
        const Findings findings = analyse(run);
        QVERIFY(!findings.curves[0].knee.firstBad);
        VERIFY_CONTAINS(caveatsIn(run), "Even the lowest level shows loss 2 %");
    }

    void aLimitAllowsItsOwnValueButNotAMissingOne() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.outline.thresholds = limitsFromJson({{"p95_ms", 200}});
        addStage(run, 1, {{metric::p95, 200}});
        addStage(run, 2, {{metric::p95, 201}});
        addStage(run, 3, {{metric::failedPercent, 100}});
        const QList<Assessment> stages = analyse(run).assessments;
        QCOMPARE(stages[0].verdict, Verdict::Ok);
        QCOMPARE(textsOf(reasonsFor(run.stages[1], stages[1], run.outline)), QStringList{"p95 201 ms (limit 200)"});
        QCOMPARE(stages[2].verdict, Verdict::Degraded);
    }

    void eachTrustIssueGetsItsFlag() {
        QVERIFY(flagsOf({{metric::workerBusy, 60}, {metric::workerLagP99, 2}},
                        {{metric::otherCpu, 1}, {metric::cpuMean, 3}})
                    .isEmpty());
        QCOMPARE(flagsOf({}, {{metric::otherCpu, 1}, {metric::cpuMean, 7.8}}), QList{Flag::Contaminated});
        QCOMPARE(flagsOf({}, {{metric::stealCpu, 1}, {metric::cpuMean, 6.5}}), QList{Flag::Contaminated});
        QCOMPARE(flagsOf({}, {{metric::stealCpu, 2}, {metric::cpuMean, 2}}), QList{Flag::Contaminated});
        QVERIFY(flagsOf({}, {{metric::stealCpu, 0.45}, {metric::cpuMean, 0.1}}).isEmpty());
        QCOMPARE(flagsOf({{metric::workerBusy, 97}}), QList{Flag::GeneratorBound});
        QCOMPARE(flagsOf({{metric::workerLagP99, 80}, {metric::p99, 90}}), QList{Flag::GeneratorBound});
        QCOMPARE(flagsOf({{metric::socketDrops, 50}, {metric::packetsExpected, 1000}}), QList{Flag::GeneratorBound});
    }

    void aLevelWithoutFiguresOrThroughputIsNotHealthy() {
        const RunRecord gap = imported("level,units,loss_percent\n10,1,0\n20,2,0\n30,3,40\n40,4,\n");
        QCOMPARE(analyse(gap).curves[0].knee.firstBad, 30);
        VERIFY_CONTAINS(caveatsIn(gap), "neither good nor bad");
        QCOMPARE(analyse(imported("level,throughput\n10,100\n20,200\n40,0\n80,0\n")).curves[0].knee.firstBad, 40);
    }

    void aLatencyJumpCountsWhateverTheLevelMeans() {
        QCOMPARE(analyse(imported("level,throughput,p95_ms\n100,96,10\n200,192,10\n400,384,3000\n800,768,9000\n"))
                     .curves[0]
                     .knee.firstBad,
                 400);
    }

    void waitingForAConnectionIsTheTargetsFaultOnlyIfItSlowed() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        addStage(run, 40, {{metric::queuedPercent, 0}, {metric::meanService, 200}});
        addStage(run, 80, {{metric::queuedPercent, 90}, {metric::meanService, 205}});
        addStage(run, 160, {{metric::queuedPercent, 90}, {metric::meanService, 900}});
        QCOMPARE(analyse(run).assessments[1].flags(), QList{Flag::GeneratorBound});
        QVERIFY(analyse(run).assessments[2].trusted());
    }

    void untrustedStagesGiveNoConclusion() {
        RunRecord run = lossCurve({50});
        run.stages[0].complete = false;
        QCOMPARE(analyse(run).assessments[0].flags(), QList{Flag::Incomplete});
        QCOMPARE(conclusionIn(run), "No stage can be trusted, so there is no conclusion.");
    }
};

KNEEPOINT_SUITE(KneeTest);

} // namespace
} // namespace kneepoint::test

#include "knee_test.moc"
