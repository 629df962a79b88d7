#include "core/analysis/findings.h"
#include "core/import/import.h"
#include "core/metrics/reading.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

using enum Metric;

RunRecord lossCurve(const QList<double>& losses) {
    RunRecord run = emptyRun(LevelUnit::Room, WorkUnit::Tracks);
    for (const double loss : losses) {
        addStage(run, 10 * static_cast<int>(run.stages.size() + 1), {{LossPercent, loss}});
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
        const Findings findings = analyse(importFiles({dataFile("sfu-stages.csv")}).run);
        QCOMPARE(findings.curves[0].knee.lastGood, 20);
        QCOMPARE(findings.curves[0].knee.firstBad, 30);
        VERIFY_CONTAINS(findings.conclusion, "loss 2.3 %, failed joins 30 %");
        QCOMPARE(findings.assessments[3].verdict, Verdict::Observed);
    }

    void aContaminatedStageMakesNoKnee() {
        const Findings findings = analyse(importFiles({dataFile("sfu-contaminated.csv")}).run);
        QCOMPARE(findings.assessments[2].flags(), QList{Flag::Contaminated});
        QCOMPARE(findings.assessments[2].verdict, Verdict::Invalid);
        QVERIFY(!findings.curves[0].knee.firstBad);
        VERIFY_CONTAINS(findings.conclusion, "capacity is at least that");
        VERIFY_CONTAINS(findings.caveats.join(' '), "8.63 of the 10 cores");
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
        addStage(run, 40, {{Throughput, 390}, {MeanLatency, 2.5}});
        addStage(run, 400, {{Throughput, 1000}, {MeanLatency, 300}});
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
        VERIFY_CONTAINS(analyse(lossCurve({0, 0, 4})).caveats.join(' '), "rests on one stage");
    }

    void aSteadyBackgroundOfLossIsNotAKnee() {
        const Findings findings = analyse(lossCurve({2, 2.1, 1.9, 2}));
        QVERIFY(!findings.curves[0].knee.firstBad);
        VERIFY_CONTAINS(findings.caveats.join(' '), "Even the lowest level shows loss 2 %");
    }

    void aLimitAllowsItsOwnValueButNotAMissingOne() {
        RunRecord run = emptyRun(LevelUnit::Rate);
        run.outline.limits = {{P95, 200}};
        addStage(run, 1, {{P95, 200}});
        addStage(run, 2, {{P95, 201}});
        addStage(run, 3, {{FailedPercent, 100}});
        const QList<Assessment> stages = analyse(run).assessments;
        QCOMPARE(stages[0].verdict, Verdict::Ok);
        QCOMPARE(stages[1].breaches, QStringList{"p95 201 ms (limit 200)"});
        QCOMPARE(stages[2].verdict, Verdict::Degraded);
    }

    void eachTrustIssueGetsItsFlag() {
        QVERIFY(flagsOf({{WorkerBusy, 60}, {WorkerLagP99, 2}}, {{OtherCpu, 1}, {CpuMean, 3}}).isEmpty());
        QCOMPARE(flagsOf({}, {{OtherCpu, 1}, {CpuMean, 7.8}}), QList{Flag::Contaminated});
        QCOMPARE(flagsOf({}, {{StealCpu, 1}, {CpuMean, 6.5}}), QList{Flag::Contaminated});
        QCOMPARE(flagsOf({}, {{StealCpu, 2}, {CpuMean, 2}}), QList{Flag::Contaminated});
        QVERIFY(flagsOf({}, {{StealCpu, 0.45}, {CpuMean, 0.1}}).isEmpty());
        QCOMPARE(flagsOf({{WorkerBusy, 97}}), QList{Flag::GeneratorBound});
        QCOMPARE(flagsOf({{WorkerLagP99, 80}, {P99, 90}}), QList{Flag::GeneratorBound});
        QCOMPARE(flagsOf({{SocketDrops, 50}, {PacketsExpected, 1000}}), QList{Flag::GeneratorBound});
    }

    void aLevelWithoutFiguresOrThroughputIsNotHealthy() {
        const Findings gap = analyse(imported("level,units,loss_percent\n10,1,0\n20,2,0\n30,3,40\n40,4,\n"));
        QCOMPARE(gap.curves[0].knee.firstBad, 30);
        VERIFY_CONTAINS(gap.caveats.join(' '), "neither good nor bad");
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
        addStage(run, 40, {{QueuedPercent, 0}, {MeanService, 200}});
        addStage(run, 80, {{QueuedPercent, 90}, {MeanService, 205}});
        addStage(run, 160, {{QueuedPercent, 90}, {MeanService, 900}});
        QCOMPARE(analyse(run).assessments[1].flags(), QList{Flag::GeneratorBound});
        QVERIFY(analyse(run).assessments[2].trusted());
    }

    void untrustedStagesGiveNoConclusion() {
        RunRecord run = lossCurve({50});
        run.stages[0].complete = false;
        QCOMPARE(analyse(run).assessments[0].flags(), QList{Flag::Incomplete});
        QCOMPARE(analyse(run).conclusion, "No stage can be trusted, so there is no conclusion.");
    }
};

KNEEPOINT_SUITE(KneeTest);

} // namespace
} // namespace kneepoint::test

#include "knee_test.moc"
