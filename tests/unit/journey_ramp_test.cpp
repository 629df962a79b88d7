#include "core/analysis/gate.h"
#include "core/analysis/search.h"
#include "core/sizing/sizing.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

/// Each journey makes two requests, and the second step gets `lag` fewer a second than the first.
StageResult& addJourneys(RunRecord& run, int level, int lag, double requestCapacity = 200) {
    const double last = std::max(0, level - lag);
    const double served = std::min(1.0, requestCapacity / (level + last));
    const double ms = served < 1 ? 3000 * (1 - served) + 100 : 6;
    return addStage(run, level,
                    {{metric::throughput, served * (level + last)},
                     {metric::units, served * (level + last)},
                     {metric::journeyRate, served * last},
                     {metric::meanLatency, ms},
                     {metric::p95, ms}});
}

/// The target can sustain half as many journeys as requests.
RunRecord rampTo(int top, int lag, double requestCapacity = 200) {
    RunRecord run = emptyRun(LevelUnit::Arrivals);
    for (int level = 5; level <= top; level += 5) {
        addJourneys(run, level, lag, requestCapacity).header.part = {.slope = {1.0 * level, 1.0 * level, 1s}};
    }
    return run;
}

SizingRow rowFor(const RunRecord& run) {
    return sizeMachines(run, {.demand = 1200, .demandUnit = DemandUnit::Journeys}).rows.value(0);
}

class JourneyRampTest : public QObject {
    Q_OBJECT

private slots:
    void aRampHoldsOnlyWhatItsLastStepsGot() {
        VERIFY_CONTAINS(conclusionIn(rampTo(200, 0)), "Holds 100 journeys/s. Degrades at 105");
        VERIFY_CONTAINS(conclusionIn(rampTo(200, 50)), "Holds 75 journeys/s. Degrades at 130");
        VERIFY_CONTAINS(caveatsIn(rampTo(200, 50)), "healthy up to 125 journeys/s");
        VERIFY_CONTAINS(conclusionIn(rampTo(120, 50)), "No degradation up to 70 journeys/s");
    }

    void aRampThatEndsBeforeAnyJourneyHoldsNothing() {
        VERIFY_CONTAINS(conclusionIn(rampTo(100, 500)), "The ramp ended before its journeys");
    }

    void theNodesAreEnoughAndTheirRangeHoldsTheTruth() {
        constexpr double trueNodes = 1200 / (0.6 * 100) + 1;
        for (const int lag : {0, 10, 30, 50, 80}) {
            const SizingRow row = rowFor(rampTo(200, lag));
            QVERIFY(row.nodes >= trueNodes);
            QVERIFY(row.fewestNodes <= trueNodes);
            QVERIFY(row.serves >= 0.95 * 0.6 * (100 - lag / 2.0));
        }
    }

    void theLagDoesNotLoosenTheGate() {
        QVERIFY(gateRun(rampTo(200, 50), rampTo(200, 50), {}).passed());
        QVERIFY(!gateRun(rampTo(200, 50, 140), rampTo(200, 50), {}).passed());
    }

    void aHoldThatIsTooBriefDoesNotOverruleTheSlices() {
        RunRecord run = rampTo(100, 50);
        run.outline.workloads[0].meanRampTime = 10s;
        StageHeader& hold = addJourneys(run, 105, 40).header;
        hold.part = ProfilePart();
        hold.timing = {0s, 4s};
        VERIFY_CONTAINS(caveatsIn(run), "healthy up to 100 journeys/s");
    }

    void wholeStagesOverruleTheSlicesAndFindTheCapacity() {
        RunRecord run = rampTo(200, 50);
        const SearchSpec spec{75, 200, 3, run.stages.size()};
        while (const auto level = nextSearchStep(spec, curvesOf(run)[0], 1).level) {
            addJourneys(run, *level, 0);
        }
        const Knee knee = analyse(run).curves[0].knee;
        QVERIFY(knee.lastGood >= 97 && knee.lastGood <= 100);
        QVERIFY(knee.firstBad > 100 && knee.firstBad <= 103);
        VERIFY_NEAR(rowFor(run).serves, 60, 2);
    }
};

KNEEPOINT_SUITE(JourneyRampTest);

} // namespace
} // namespace kneepoint::test

#include "journey_ramp_test.moc"
