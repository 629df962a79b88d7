#include "core/analysis/findings.h"
#include "core/import/import.h"
#include "tests/support/runs.h"
#include "tests/support/simulated_run.h"
#include "tests/support/suite.h"

#include <random>

namespace kneepoint::test {
namespace {

constexpr auto byRate = LevelUnit::Rate;
constexpr auto byConnections = LevelUnit::Connections;

/// Beyond 200 a second it gives the other reply at once.
SimulatedServer shedding(int status) {
    return [=, lane = Lane()](double now, int) mutable {
        return lane.backlog(now) > 0.015 ? SimulatedReply{now + 0.0003, status, 0}
                                         : SimulatedReply{lane.serve(now, 200) + 0.01};
    };
}

Knee kneeOf(const RunRecord& run) {
    return analyse(run).curves[0].knee;
}

QString bracketOf(const RunRecord& run) {
    const Knee knee = kneeOf(run);
    return QStringLiteral("%1 to %2").arg(knee.lastGood.value_or(0)).arg(knee.firstBad.value_or(0));
}

bool bracketsCapacity(const RunRecord& run, double capacity, double precision) {
    const Knee knee = kneeOf(run);
    return knee.lastGood <= 1.01 * capacity && knee.firstBad >= 0.97 * capacity &&
           knee.firstBad <= (1 + precision) * knee.lastGood.value_or(0);
}

class AwkwardServerTest : public QObject {
    Q_OBJECT

private slots:
    void aBacklogThatGrowsIsDegradationWhateverTheLimits() {
        const RunRecord run = SimulatedRun(byRate, {1s, 5s}, queueOf(200), {{"p95_ms", 500}, {"error_percent", 1}})
                                  .levels({100, 150, 190, 208});
        VERIFY_CONTAINS(conclusionIn(run), "Holds 190 requests/s. Degrades at 208 requests/s: a backlog grows");
        VERIFY_NEAR(kneeOf(run).capacityEstimate.value_or(0), 200, 1);
        QCOMPARE(analyse(run).assessments[3].verdict, Verdict::Degraded);
    }

    void aSearchNeverHoldsMoreThanAQueueCanServe() {
        std::mt19937 random(16);
        for (int round = 0; round < 12; ++round) {
            const double capacity = std::uniform_real_distribution(110.0, 600.0)(random);
            const RunRecord run = SimulatedRun(byRate, {0s, 4s}, queueOf(capacity, 5 + 10 * round), {{"p95_ms", 5000}})
                                      .search({100, 1000, 3});
            QVERIFY2(bracketsCapacity(run, capacity, 0.03),
                     qPrintable(QString::number(capacity) + ": " + conclusionIn(run)));
        }
    }

    void oneOverloadedShardIsEnough() {
        const auto server = [fast = queueOf(1000), slow = queueOf(50), count = 0](double now, int) mutable {
            return (++count % 2 == 0 ? fast : slow)(now, 0);
        };
        VERIFY_CONTAINS(conclusionIn(SimulatedRun(byRate, {0s, 4s}, server, {{"p95_ms", 9000}}).levels({40, 80, 160})),
                        "Degrades at 160 requests/s: at most 130 of the 160 requests a second finish");
    }

    void slowOrPausingServersThatKeepUpHold() {
        std::mt19937 random(3);
        const QList<SimulatedServer> servers{
            [](double now, int) { return SimulatedReply{now + 1.5}; },
            [&](double now, int) { return SimulatedReply{now + std::uniform_real_distribution(0.1, 3.0)(random)}; },
            [&](double now, int) { return SimulatedReply{now + std::lognormal_distribution(-4.0, 1.3)(random)}; },
            [](double now, int) { return SimulatedReply{now + 0.01 + std::max(0.0, 0.4 - std::fmod(now, 1.7))}; }};
        for (const SimulatedServer& server : servers) {
            for (const LevelUnit unit : {byRate, byConnections}) {
                const RunRecord run = SimulatedRun(unit, {0s, 6s}, server, {{"p95_ms", 5000}}).levels({10, 20, 40, 80});
                QVERIFY2(bracketOf(run) == u"80 to 0", qPrintable(conclusionIn(run)));
            }
        }
    }

    void connectionsThatAreNeverServedCount() {
        for (const Millis warmup : {0s, 2s}) {
            // The ninth is accepted only when another closes, at the end of the stage.
            const auto threads = [wait = toSeconds(warmup + 5s)](double now, int connection) {
                return SimulatedReply{now + (connection < 8 ? 0.005 : wait)};
            };
            const RunRecord run = SimulatedRun(byConnections, {warmup, 5s}, threads).levels({2, 4, 8, 16, 32, 64});
            VERIFY_CONTAINS(conclusionIn(run),
                            "Holds 8 connections. Degrades at 16 connections: on average 8 of the 16 wait");
            VERIFY_NEAR(*run.stages.last().workloads["load"].figures[metric::starvedClients], 56, 0.5);
        }
    }

    void connectionsThatAreAcceptedSlowlyCount() {
        const SimulatedRun* own = nullptr;
        SimulatedRun simulation(byConnections, {0s, 3s},
                                [&](double now, int connection) {
                                    return SimulatedReply{std::max(now, own->stageStart() + 0.2 * (connection + 1)) +
                                                          0.01};
                                },
                                {{"p95_ms", 100}});
        own = &simulation;
        QCOMPARE(bracketOf(simulation.levels({2, 4, 8, 16, 32})), "4 to 8");
    }

    void repliesThatShrinkAreNotTheSameReplies() {
        const RunRecord run = SimulatedRun(byRate, {0s, 3s}, shedding(200)).levels({50, 100, 150, 400, 800});
        VERIFY_CONTAINS(conclusionIn(run),
                        "Holds 150 requests/s. Degrades at 400 requests/s: replies shrink from 4000 to");
    }

    void noStageIsOkWhereTheConclusionCallsItDegraded() {
        const RunRecord run =
            SimulatedRun(byRate, {0s, 3s}, shedding(429), {{"p95_ms", 100}}).levels({50, 150, 400, 800});
        QCOMPARE(bracketOf(run), "150 to 400");
        QList<Verdict> verdicts;
        std::ranges::transform(analyse(run).assessments, std::back_inserter(verdicts), &Assessment::verdict);
        QCOMPARE(verdicts, (QList{Verdict::Ok, Verdict::Ok, Verdict::Degraded, Verdict::Degraded}));
    }

    void healthyHigherLevelsOverturnAColdStart() {
        const auto cold = [lane = Lane()](double now, int) mutable {
            return SimulatedReply{lane.serve(now, 600) + (now < 3.5 ? 0.12 : 0.02)};
        };
        const RunRecord run = SimulatedRun(byRate, {0s, 3s}, cold, {{"p95_ms", 100}}).levels({50, 100, 200, 400, 800});
        QCOMPARE(bracketOf(run), "400 to 800");
        VERIFY_CONTAINS(conclusionIn(run), "It started cold at 50 requests/s and 100 requests/s");
        const RunRecord searched = SimulatedRun(byRate, {0s, 3s}, cold, {{"p95_ms", 100}}).search({50, 2000, 10});
        QVERIFY2(bracketsCapacity(searched, 600, 0.1), qPrintable(conclusionIn(searched)));
    }

    void aRestartIsAnOutageAndNoKnee() {
        const auto restarts = [](double now, int) {
            return now > 7.5 && now < 8.5 ? SimulatedReply{now + 0.0001, 502} : SimulatedReply{now + 0.01};
        };
        VERIFY_CONTAINS(conclusionIn(SimulatedRun(byRate, {0s, 4s}, restarts).levels({50, 100, 200, 400})),
                        "No degradation up to 400 requests/s; capacity is at least that. There was an outage at 100 "
                        "requests/s and 200 requests/s");
    }

    void twoSecondsTellAGrowingQueueFromAStep() {
        QCOMPARE(bracketOf(SimulatedRun(byRate, {0s, 2s}, queueOf(400)).levels({200, 390, 415})), "390 to 415");
        const auto slowerFromTheThirdSecond = [](double now, int) {
            return SimulatedReply{now + (now < 3 ? 0.01 : 0.025)};
        };
        QVERIFY(!analyse(SimulatedRun(byRate, {0s, 2s}, slowerFromTheThirdSecond).levels({200, 390}))
                     .curves[0]
                     .knee.firstBad);
    }

    void aSearchKeepsItsKneeWhenTheTargetStaysSick() {
        const auto sickFor = [](double seconds) {
            const auto server = [=, lane = Lane(), sickUntil = 0.0](double now, int) mutable {
                sickUntil = lane.backlog(now) > 0.25 && now > sickUntil ? now + seconds : sickUntil;
                return lane.backlog(now) > 0.5 ? SimulatedReply{now + 0.0003, 503}
                                               : SimulatedReply{lane.serve(now, now < sickUntil ? 60 : 400) + 0.01};
            };
            return SimulatedRun(byRate, {0s, 2s}, server, {{"p95_ms", 100}, {"error_percent", 1}})
                .search({50, 2000, 10});
        };
        const RunRecord run = sickFor(1000);
        QCOMPARE(bracketOf(run), "220 to 460");
        VERIFY_CONTAINS(conclusionIn(run),
                        "It does not recover: after the overload at 460 requests/s it no longer held 220 requests/s.");
        QVERIFY(run.stages.size() <= 8);
    }

    void waitingUsersShowThatATargetStaysSlowWithoutAnyThreshold() {
        // It falls sick as the third stage begins.
        const auto staysSlow = [](double now, int) { return SimulatedReply{now + (now > 8 ? 0.2 : 0.01)}; };
        const RunRecord run = SimulatedRun(LevelUnit::Connections, {0s, 4s}, staysSlow).levels({4, 8, 32, 8});
        QCOMPARE(bracketOf(run), "8 to 32");
        VERIFY_CONTAINS(conclusionIn(run), "It does not recover");
    }

    void aWarmUpThatHasNotEndedIsNamedUnlessTheUserSetOne() {
        const auto warming = [](double now, int) { return SimulatedReply{now + 0.01 + 0.1 * std::exp(-now)}; };
        VERIFY_CONTAINS(caveatsIn(SimulatedRun(byRate, {0s, 6s}, warming).levels({50, 100})),
                        "still warming up at 50 requests/s");
        QVERIFY(!caveatsIn(SimulatedRun(byRate, {1s, 6s}, warming).levels({50, 100})).contains("warming"));
        QVERIFY(!caveatsIn(SimulatedRun(byRate, {0s, 6s}, queueOf(200)).levels({50, 100, 300})).contains("warming"));
    }

    void aBusyMachineGivesAProvisionalKneeAndNoOther() {
        RunRecord run = SimulatedRun(byRate, {0s, 4s}, queueOf(200)).levels({50, 100, 150, 300});
        for (StageResult& stage : run.stages) {
            stage.probes[hostProbe] = {{metric::otherCpu, 4}, {metric::cpuMean, 5}};
        }
        QCOMPARE(bracketOf(run), "0 to 0");
        VERIFY_CONTAINS(
            conclusionIn(run),
            "Provisional, since other programs kept the machine busy: Holds 150 requests/s. Degrades at 300");
    }

    void aColdFirstStageDoesNotBendTheCurve() {
        QCOMPARE(bracketOf(importFiles({dataFile("cold-first-stage.csv")}).run), "25 to 38");
    }

    void aDipWithinTheCurvesOwnNoiseIsNoKnee() {
        QCOMPARE(bracketOf(importFiles({dataFile("noisy-no-knee.csv")}).run), "400 to 0");
    }

    void aTargetNearItsLimitIsNotCalledPaced() {
        RunRecord run = emptyRun(byConnections);
        run.outline.workloads[0].thinkTime = 1s;
        run.outline.cpuBudget = 1;
        for (const double cores : {0.3, 0.95}) {
            addStage(run, 400, {{metric::throughput, 390}, {metric::meanLatency, 25}}, {{metric::cpuMean, cores}});
        }
        QCOMPARE(analyse(run).assessments[0].flags(), QList{Flag::Paced});
        QVERIFY(analyse(run).assessments[1].flags().isEmpty());
    }
};

KNEEPOINT_SUITE(AwkwardServerTest);

} // namespace
} // namespace kneepoint::test

#include "awkward_server_test.moc"
#include "core/metrics/reading.h"
