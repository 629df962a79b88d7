#include "core/analysis/findings.h"
#include "core/import/baseline_document.h"
#include "core/tables/run_tables.h"
#include "core/wording/gate_words.h"
#include "tests/support/experiments.h"
#include "tests/support/runs.h"
#include "tests/support/simulation.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

class RefineTest : public QObject {
    Q_OBJECT

    static QString failingAbove130(Simulation& simulation, const QString& stages) {
        simulation.server = [](const Experiment&, int level) { return Simulation::Second{10ms, level > 130}; };
        return experiment(stages, httpByRate("http://127.0.0.1:1/")) + "[limits]\nerror_percent = 1\n";
    }

private slots:
    void refiningNarrowsAStoredBracketAndThenHasNothingToDo() {
        Simulation simulation;
        simulation.run(failingAbove130(simulation, levels("25, 50, 100, 200, 400", "2s")));
        simulation.run(refineRequest(simulation.stored(1), 5));
        const RunRecord run = simulation.stored(1);
        const Knee knee = analyse(run).curves[0].knee;
        VERIFY_BETWEEN(knee.lastGood.value_or(0), 124, 130);
        VERIFY_BETWEEN(knee.firstBad.value_or(0), 131, 1.05 * *knee.lastGood);
        QCOMPARE(run.status, RunStatus::Finished);
        for (const StageResult& stage : run.stages.mid(5)) {
            VERIFY_BETWEEN(stage.header.level, 100, 200);
        }
        VERIFY_CONTAINS(errorOf([&] { refineRequest(run, 5); }), "known to 5 % already");
    }

    void aStageAddedToAProfileWarmsUpForItsJourneysThinkTime() {
        Simulation simulation;
        simulation.server = [](const Experiment&, int level) { return Simulation::Second{10ms, level > 130}; };
        const QString steps = "[[workload.step]]\nurl = '/a'\nthink_time = '4s'\n[[workload.step]]\nurl = '/b'\n";
        simulation.run(experiment(profile("100 10s, 200 10s"), workloadAt("journey", "http://127.0.0.1:1") + steps));
        simulation.run(refineRequest(simulation.stored(1), 20));
        const StageHeader added = simulation.stored(1).stages.last().header;
        QVERIFY(added.refines);
        QCOMPARE(added.timing.warmup, 4s);
    }

    void aRefinedBaselineGatesARunThatWasNotRefined() {
        Simulation simulation;
        const QString toml = failingAbove130(simulation, levels("50, 100, 200", "2s"));
        simulation.run(toml);
        simulation.run(refineRequest(simulation.stored(1), 5));
        simulation.run(toml);
        const RunRecord refined = simulation.stored(1);
        const RunRecord exported = imported(toCsv(fullStageTable(refined, analyse(refined))).toUtf8());
        for (const RunRecord& baseline : {refined, exported}) {
            const GateResult result = gateRun(simulation.stored(2), baseline, {.knee = true});
            QCOMPARE(conclusionOf(result).text(), "Passed: 4 rows within the limits.");
        }
        QCOMPARE(updateBaseline(simulation.work.write("baseline.md", ""), refined).added, 3);

        // This run holds 100 too, but degrades at a level that the baseline was shown to hold.
        simulation.server = [](const Experiment&, int level) { return Simulation::Second{10ms, level > 105}; };
        simulation.run(refineRequest(simulation.stored(2), 5));
        QVERIFY(gateRun(simulation.stored(2), refined, {}).passed());
        VERIFY_CONTAINS(conclusionOf(gateRun(simulation.stored(2), refined, {.knee = true})), "and the run only 10");
    }

    void aRunWithoutAKneeCannotBeRefined() {
        Simulation simulation;
        simulation.run(failingAbove130(simulation, levels("25, 50", "2s")));
        VERIFY_CONTAINS(errorOf([&] { refineRequest(simulation.stored(1), 5); }), "no knee to narrow");
    }

    void onlyASearchEndsAPlainlyOverloadedStageEarly() {
        Simulation simulation;
        simulation.run(failingAbove130(simulation, "search = { from = 50, to = 1000 }\nduration = '60s'"));
        const RunRecord searched = simulation.stored(1);
        for (const StageResult& stage : searched.stages) {
            QCOMPARE(stage.measured, stage.header.level > 130 ? 3s : 60s);
        }
        VERIFY_BETWEEN(analyse(searched).curves[0].knee.firstBad.value_or(0), 131, 143);
        simulation.run(failingAbove130(simulation, levels("100, 200", "60s")));
        QCOMPARE(simulation.stored(2).stages.value(1).measured, 60s);
    }
};

KNEEPOINT_SUITE(RefineTest);

} // namespace
} // namespace kneepoint::test

#include "refine_test.moc"
