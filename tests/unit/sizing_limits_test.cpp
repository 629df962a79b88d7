#include "core/metrics/server_series.h"
#include "core/tables/sizing_answer.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

/// It serves each level up to `capacity`, on 16 threads and at 2 ms of CPU for a request. Its probe has those series.
RunRecord servingUpTo(double capacity, const QList<int>& levels, const QMap<QString, double>& series = {}) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    for (const int level : levels) {
        const double served = std::min<double>(level, capacity);
        addStage(run, level,
                 {{metric::throughput, served}, {metric::units, served}, {metric::p95, level > capacity ? 900 : 20}});
    }
    return withCpu(run, 2, 16, series);
}

RunRecord waitingForLocks(RunRecord run) {
    run.stages.last().servers["db"].series = {{series::lockWaits, 9}, {series::activeSessions, 10}};
    return run;
}

QList<RunRecord> numbered(QList<RunRecord> runs) {
    for (qint64 id = 0; RunRecord & run : runs) {
        run.id = ++id;
    }
    return runs;
}

RunRecord withTier(RunRecord run, const QString& name, const std::function<double(int level)>& cores) {
    run.outline.probes << name;
    for (StageResult& stage : run.stages) {
        stage.probes[name].set(metric::cpuMean, cores(stage.header.level));
    }
    return run;
}

/// Limits that belong to something other than the one instance that is sized.
class SizingLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void noMachinesGetPastADatabaseThatARunOfSeveralMet() {
        const auto byCores = numbered({servingUpTo(250, {50, 100, 200, 400}, {{series::cpuQuota, 0.5}}),
                                       waitingForLocks(servingUpTo(600, {200, 400, 800}, {{series::cpuQuota, 4}}))});
        const auto byReplicas =
            numbered({servingUpTo(250, {50, 100, 200, 400}, {{series::cpuQuota, 0.5}, {series::replicas, 1}}),
                      waitingForLocks(servingUpTo(600, {200, 400, 800}, {{series::replicas, 4}}))});
        for (const QList<RunRecord>& runs : {byCores, byReplicas}) {
            for (const double cores : {0.5, 8.0}) {
                VERIFY_CONTAINS(sizingConclusion(sizeMachines(runs, {.machines = {{.cores = cores}}, .demand = 2000})),
                                "no number of machines will do. All instances together hold 360,");
                QVERIFY(sizeMachines(runs, {.machines = {{.cores = cores}}, .demand = 300}).rows[0].nodes);
            }
        }
    }

    void aLargeReplicaCarriesNoMoreThanAllReplicasDidTogether() {
        const auto runs =
            numbered({servingUpTo(250, {50, 100, 200, 400}, {{series::cpuQuota, 0.5}, {series::replicas, 1}}),
                      waitingForLocks(servingUpTo(600, {200, 400, 800}, {{series::replicas, 4}}))});
        const SizingRow row = sizeMachines(runs, {.machines = {{.cores = 8}}, .demand = 300}).rows[0];
        QCOMPARE(row.units, 360);
        QCOMPARE(row.binding, Resource::Database);
    }

    void failuresInATableOfUsersDoNotRaiseTheLimit() {
        const RunRecord run = imported("Users,RPS,p95,Error rate,cpu_cores,host_cores\n10,100,20,0%,0.5,2\n"
                                       "20,200,20,0%,1,2\n30,300,25,0%,1.5,2\n80,800,90,50%,1.98,2");
        QCOMPARE(capacityOf(analyse(run).curves[0]).value().ceiling, 400);
    }

    void replicasThatNeverDegradedAreNotSaidToGainLess() {
        const auto runs = numbered({servingUpTo(9000, {100, 200, 400}, {{series::replicas, 1}}),
                                    servingUpTo(9000, {200, 400, 800}, {{series::replicas, 2}})});
        VERIFY_CONTAINS(sizingConclusion(sizeMachines(runs, {.demand = 3000})), "Raise the load until each degrades.");
    }

    void ofTwoRunsThatHeldOneLevelTheOneThatSaturatedSoonerCounts() {
        const auto runs = numbered({servingUpTo(700, {100, 200, 400, 800}, {{series::cpuQuota, 4}}),
                                    servingUpTo(420, {100, 200, 400, 800}, {{series::cpuQuota, 4}}),
                                    servingUpTo(900, {200, 400, 800, 1600}, {{series::cpuQuota, 8}})});
        QCOMPARE(sizeMachines(runs, {.machines = {{.cores = 4}}}).rows[0].units, 0.6 * 420);
    }

    void anIdleTierNeedsWhatItUsed() {
        const RunRecord run = withTier(servingUpTo(9000, {10, 50, 100, 200, 400}), "db", [](int) { return 0.11; });
        const Sizing sizing = sizeMachines(run, {.demand = 400});
        VERIFY_NEAR(coresForDemand(sizing, sizing.tiers.value(1)).value_or(0), 0.11 / 0.6, 0.001);
    }

    void memoryIsNotBlamedOnTheTierThatWouldRunOutNext() {
        RunRecord run = withTier(servingUpTo(400, {100, 200, 300, 500}, {{series::cpuQuota, 0.8}}), "db",
                                 [](int level) { return level * 0.001; });
        for (StageResult& stage : run.stages) {
            stage.probes["target"].set(metric::memoryMax, 10 * stage.header.level);
        }
        const SizingRow row = sizeMachines(run, {.machines = {{.cores = 8, .memoryGib = 1}}}).rows[0];
        QCOMPARE(row.binding, Resource::Memory);
        QCOMPARE(row.tier, "");
    }

    void oneTierIsNotSizedByAnothersLimitInSilence() {
        RunRecord run = withTier(servingUpTo(300, {50, 100, 200, 400}), "db",
                                 [](int level) { return std::min(1.0, level / 300.0); });
        run.stages.last().servers["db"].series = {{series::busiestThread, 99}, {series::busyThreads, 1}};
        VERIFY_CONTAINS(sizingConclusion(sizeMachines(run, {.demand = 2000, .probe = "target"})), "one thread in `db`");
    }

    void aMixIsNoFasterThanItsSlowestWorkload() {
        const RunRecord run = imported("stage,workload,Target RPS,RPS,p95\n1,buy,70,70,50\n1,look,70,70,2\n"
                                       "2,buy,400,80,900\n2,look,400,400,2");
        QCOMPARE(sizeMachines(run, {.demand = 2000}).rows[0].range.value().high, 0.6 * 2 * 80);
    }

    void aRateOfJourneysHasUsersWhoThink() {
        RunRecord run = emptyRun(LevelUnit::Arrivals);
        run.outline.workloads[0].thinkTime = 950ms;
        addStage(run, 100, {{metric::units, 200}, {metric::journeyRate, 100}, {metric::journeyP50, 50}});
        const SizingRow row = sizeMachines(run, {.demand = 1000, .demandUnit = DemandUnit::Users}).rows[0];
        QCOMPARE(row.serves, 0.6 * 100);
    }

    void unfinishedJourneysDoNotMakeAJourneyLookCheap() {
        // Each journey makes two requests, 20 s apart, in a stage of 30 s.
        RunRecord run = emptyRun(LevelUnit::Arrivals);
        addStage(run, 90, {{metric::units, 120}, {metric::journeyRate, 30}});
        const SizingRow row = sizeMachines(run, {.demand = 1000, .demandUnit = DemandUnit::Journeys}).rows[0];
        QCOMPARE(row.serves / row.units, 0.5);
    }

    void aWorkloadAtAFixedLevelTakesItsShareOfTheLink() {
        RunRecord run = servingUpTo(9000, {100, 200, 400});
        run.outline.workloads.append({.name = "backup", .workUnit = WorkUnit::Requests, .fixedLevel = true});
        for (StageResult& stage : run.stages) {
            stage.workloads["load"].figures.set(metric::mbitPerSecond, stage.header.level / 8.0);
            stage.workloads["backup"] = {20, {{metric::mbitPerSecond, 80}}, {}, {}};
        }
        const Sizing sizing =
            sizeMachines(run, {.machines = {{.cores = 2, .mbitPerSecond = 50}, {.cores = 2, .mbitPerSecond = 100}}});
        QCOMPARE(sizing.rows[0].units, 0);
        QCOMPARE(sizing.rows[1].units, 160);
    }

    void aFractionOfACentIsNotFree() {
        const Sizing sizing = sizeMachines(servingUpTo(9000, {100, 200, 400}),
                                           {.machines = {{.cores = 2, .price = 0.0042}}, .demand = 9, .currency = "$"});
        VERIFY_CONTAINS(describeRecommendation(sizing), "One node: $0.0042.");
        VERIFY_CONTAINS(sizingConclusion(sizeMachines(servingUpTo(9000, {100, 200, 400}),
                                                      {.machines = {{.cores = 2, .price = 51.25}}, .demand = 9})),
                        "102.50");
    }
};

KNEEPOINT_SUITE(SizingLimitsTest);

} // namespace
} // namespace kneepoint::test

#include "sizing_limits_test.moc"
