#include "core/analysis/findings.h"
#include "core/metrics/server_series.h"
#include "core/probes/kernel_counters.h"
#include "core/wording/bottleneck_words.h"
#include "tests/support/runs.h"
#include "tests/support/simulated_run.h"
#include "tests/support/suite.h"

namespace kneepoint::test {
namespace {

SimulatedServer tokenBucket(double perSecond, double serviceMs, int refusal, double burst = 20) {
    return [=, tokens = burst, filled = 0.0](double now, int) mutable {
        tokens = std::min(burst, tokens + (now - std::exchange(filled, now)) * perSecond);
        if (tokens < 1) {
            return SimulatedReply{now + 0.0002, refusal};
        }
        tokens -= 1;
        return SimulatedReply{now + serviceMs / 1000};
    };
}

RunRecord ramp(const SimulatedServer& server, const QList<int>& levels) {
    return SimulatedRun(LevelUnit::Rate, {1s, 4s}, server).levels(levels);
}

/// Random arrivals at a server that takes `ms` over a request, and refuses a percentage of each level.
RunRecord refusingAtRandom(const QString& status, double ms, const QMap<int, double>& refused) {
    RunRecord run = emptyRun(LevelUnit::Rate);
    run.outline.workloads[0].arrivesAtRandom = true;
    for (const auto& [level, percent] : refused.asKeyValueRange()) {
        StageResult& stage = addStage(run, level,
                                      {{metric::requests, 10 * level},
                                       {metric::throughput, level * (1 - percent / 100)},
                                       {metric::failedPercent, percent},
                                       {metric::meanLatency, ms},
                                       {metric::p50, ms}});
        stage.workloads["load"].statuses[status] = std::llround(level * percent / 10);
    }
    return run;
}

QString bottleneckIn(const RunRecord& run) {
    const auto found = analyse(run).curves[0].bottleneck;
    return found ? bottleneckKindName(found->kind()) : "none";
}

class BottleneckTest : public QObject {
    Q_OBJECT

    const RunRecord m_queue = ramp(queueOf(500, 0), {100, 200, 400, 600});

private slots:
    void withoutAKneeThereIsNone() { QCOMPARE(bottleneckIn(withCpu(ramp(queueOf(500), {100, 200}), 2)), "none"); }

    void aPoolIsSizedByLittlesLaw() {
        const RunRecord run = withCpu(ramp(poolOf(8, 20), {100, 200, 300, 600}), 0.275);
        QCOMPARE(bottleneckIn(run), "concurrency");
        VERIFY_CONTAINS(conclusionIn(run), "served at once while CPU is at 11 % of a core; look for a pool of 8");
    }

    void aQueueAtTheLowestLevelDoesNotPassForALargerPool() {
        // One place, which takes 20 ms. By Pollaczek and Khinchine, random arrivals then wait 2.5 ms at 10 a second and
        // 40 at 40.
        const auto poolAfter = [](const QMap<int, double>& meanMs) {
            RunRecord run = emptyRun(LevelUnit::Rate);
            run.outline.workloads[0].arrivesAtRandom = true;
            for (const auto& [level, ms] : meanMs.asKeyValueRange()) {
                addStage(run, level,
                         {{metric::throughput, std::min(level, 50)},
                          {metric::meanLatency, ms},
                          {metric::p95, 2 * ms},
                          {metric::failedPercent, 0}});
            }
            return nameOf(*analyse(withCpu(run, 0.5)).curves[0].bottleneck).text();
        };
        QCOMPARE(poolAfter({{10, 22.5}, {40, 60}, {80, 2000}}), "a pool of 1");
        QCOMPARE(poolAfter({{40, 60}, {80, 2000}}), "a pool");
    }

    void oneFullThreadIsNamedThoughTheMachineIsIdle() {
        const RunRecord run = withCpu(m_queue, 1.98, 1, {{"busiest_thread_percent@node", 0}});
        QCOMPARE(bottleneckIn(run), "single_thread");
        VERIFY_CONTAINS(conclusionIn(run),
                        "One thread of node is at 99 %; more cores will not help, but more processes will.");
    }

    void aQuotaAndAFullMachineAreToldFromThreads() {
        QCOMPARE(bottleneckIn(withCpu(m_queue, 1, 1, {{series::cpuQuota, 0.5}})), "cpu_quota");
        QCOMPARE(bottleneckIn(withCpu(m_queue, 1.98, 1, {{series::cpuQuota, 1}})), "single_thread");
        QCOMPARE(bottleneckIn(withCpu(m_queue, 15.6, 8)), "cpu");
        QCOMPARE(bottleneckIn(withCpu(m_queue, 7.8, 4)), "single_thread");
        QCOMPARE(bottleneckIn(withCpu(m_queue, 3.9, 8, {{series::pinnedCores, 2}})), "cpu");
    }

    void whatTheProbesSeeComesBeforeAPool() {
        const RunRecord pool = ramp(poolOf(8, 20), {100, 200, 600});
        QCOMPARE(bottleneckIn(withCpu(pool, 0.2, 1, {{series::lockWaits, 6}, {series::activeSessions, 7}})),
                 "database");
        QCOMPARE(bottleneckIn(withCpu(pool, 0.2, 1, {{series::threadsInDiskWait, 7}, {series::ioPressure, 80}})),
                 "disk");
        QCOMPARE(bottleneckIn(withCpu(pool, 0.2, 1, {{series::linkBusy, 97}})), "network");
        QCOMPARE(bottleneckIn(withCpu(pool, 0.2, 1, {{series::listenOverflows, 40}})), "concurrency");
        // Another program's disk waits are no evidence, but leave the pool in doubt.
        QCOMPARE(bottleneckIn(withCpu(pool, 0.2, 1, {{series::threadsInDiskWait, 0}, {series::ioPressure, 80}})),
                 "unknown");
        RunRecord killed = withCpu(pool, 0.2);
        killed.stages.last().servers["target"].counters[series::oomKills] = 1;
        QCOMPARE(bottleneckIn(killed), "memory");
    }

    void theGeneratorsMachineIsNoEvidenceOfATargetElsewhere() {
        RunRecord run = m_queue;
        run.stages.last().servers[hostProbe].series[series::retransmits] = 9;
        run.outline.workloads.first().local = true;
        QCOMPARE(bottleneckIn(run), "network");
        run.outline.workloads.first().local = false;
        QCOMPARE(bottleneckIn(run), "unknown");
    }

    void aCapOnTheRateIsToldFromACapOnConnections() {
        const QList<int> levels{50, 100, 330, 500};
        QCOMPARE(bottleneckIn(ramp(tokenBucket(200, 10, 429), levels)), "rate_limit");
        QCOMPARE(bottleneckIn(ramp(tokenBucket(200, 0.3, 503), levels)), "rate_limit");
        QCOMPARE(bottleneckIn(ramp(tokenBucket(200, 50, 503), levels)), "rate_limit");
        const RunRecord capped = ramp(poolOf(8, 51, 503), levels);
        QCOMPARE(bottleneckIn(capped), "connections");
        VERIFY_CONTAINS(conclusionIn(capped), "It serves 8 at once");
        const auto delaying = [lane = Lane()](double now, int) mutable {
            return SimulatedReply{lane.serve(now, 200) - 0.005 + 0.0003};
        };
        QCOMPARE(bottleneckIn(withCpu(ramp(delaying, levels), 0.1)), "rate_limit");
    }

    void aCapOnRequestsAtOnceMayAnswer429() {
        const RunRecord capped = ramp(poolOf(4, 50, 429), {40, 75, 87, 133});
        VERIFY_CONTAINS(conclusionIn(capped), "Holds 75 requests/s");
        VERIFY_CONTAINS(conclusionIn(capped), "It serves 4 at once");
        // These limiters' rates fit a count by chance.
        QCOMPARE(bottleneckIn(ramp(tokenBucket(50, 20, 429, 1), {20, 40, 60, 80})), "rate_limit");
        QCOMPARE(bottleneckIn(ramp(tokenBucket(50, 42, 429, 1), {20, 40, 90, 120})), "rate_limit");
        QCOMPARE(bottleneckIn(ramp(tokenBucket(500.0 / 3, 17, 429, 2), {50, 100, 330, 500})), "rate_limit");
        QCOMPARE(bottleneckIn(ramp(tokenBucket(137, 21, 429, 40), {50, 100, 330, 500})), "rate_limit");
        QCOMPARE(bottleneckIn(ramp(tokenBucket(137, 21, 429, 2), {50, 100, 330, 500})), "unknown");
    }

    void aCapIsNotUnderstatedUnderRandomArrivals() {
        // By Erlang's tables, 8 places refuse 42.3 % of a load that would fill 12.
        VERIFY_CONTAINS(conclusionIn(refusingAtRandom("503", 50, {{40, 0}, {240, 42.3}})), "It serves 8 at once");
    }

    void aLimiterWithASmallBurstIsNoCapUnderRandomArrivals() {
        // It only approaches its limit of 50 a second, and both levels happen to fit a cap of 9.
        QCOMPARE(bottleneckIn(refusingAtRandom("429", 150, {{20, 0}, {60, 23.5}, {80, 38}})), "rate_limit");
    }

    void aLevelThatPassedOnABurstAllowanceIsNotHeld() {
        for (const int refusal : {429, 503}) {
            const RunRecord run = ramp(tokenBucket(100, 2, refusal, 200), {50, 100, 120, 300});
            VERIFY_CONTAINS(conclusionIn(run), "Holds 100 requests/s. Degrades at 120 requests/s: it got through only");
            QCOMPARE(bottleneckIn(run), "rate_limit");
            VERIFY_NEAR(analyse(run).curves[0].knee.capacityEstimate.value_or(0), 100, 1);
        }
    }

    void aQuotaThatRunsOutDoesNotCondemnALevelWithinIt() {
        const auto quota = [used = QMap<int, int>()](double now, int) mutable {
            return SimulatedReply{now + 0.001, ++used[static_cast<int>(now / 60)] <= 6000 ? 200 : 429};
        };
        VERIFY_CONTAINS(conclusionIn(SimulatedRun(LevelUnit::Rate, {0s, 60s}, quota).levels({30, 90, 140})),
                        "Holds 90 requests/s");
    }

    void aLimiterThatPassesEverySecondRequestHasNoBurst() {
        const auto spacing = [next = 0.0](double now, int) mutable {
            const bool passes = now >= next;
            next = passes ? now + 0.01 : next;
            return SimulatedReply{now + 0.001, passes ? 200 : 429};
        };
        VERIFY_CONTAINS(conclusionIn(ramp(spacing, {40, 80, 90, 120})), "Holds 90 requests/s");
    }

    void aFullThreadThatShedsWith429IsNoRateLimit() {
        const auto shedding = [lane = Lane()](double now, int) mutable {
            return lane.backlog(now) > 0.05 ? SimulatedReply{now + 0.0002, 429} : SimulatedReply{lane.serve(now, 186)};
        };
        QCOMPARE(bottleneckIn(withCpu(ramp(shedding, {40, 80, 160, 300}), 5.3)), "single_thread");
    }

    void withoutCpuAQueueIsUnknownAndAsksForAProbe() {
        QCOMPARE(bottleneckIn(m_queue), "unknown");
        VERIFY_CONTAINS(conclusionIn(m_queue), "add a `process`, `docker` or `cgroup` probe");
        QCOMPARE(bottleneckIn(withCpu(m_queue, 1.6)), "unknown");
    }

    void theKernelsCountersBecomeRates() {
        const auto countersAt = [](int second) {
            const QMap<QString, QString> files{
                {"/proc/pressure/io",
                 QStringLiteral("some avg10=1.00 avg60=0.00 avg300=0.00 total=%1\nfull avg10=0.00 total=7\n")
                     .arg(250'000 * second)},
                {"/proc/diskstats",
                 QStringLiteral(" 8 0 sda 1 0 %1 0 1 0 %1 0 0 %2 0\n 8 1 sda1 1 0 %1 0 1 0 %1 0 0 %2 0\n")
                     .arg(2048 * second)
                     .arg(600 * second)},
                {"/proc/net/dev",
                 QStringLiteral("Inter-|\n face |\n lo: %1 0 0 0 0 0 0 0 %1 0\neth0:0 0 0 0 0 0 0 0 %1 0\n")
                     .arg(10'000'000 * second)},
                {"/sys/block/sda/device/uevent", "DRIVER=sd"},
                {"/sys/class/net/eth0/device/uevent", "DRIVER=e1000"},
                {"/sys/class/net/eth0/speed", "100\n"},
                {"net/netstat",
                 QStringLiteral("TcpExt: ListenDrops ListenOverflows\nTcpExt: 999 %1\n").arg(7 * second)},
                {"net/snmp",
                 QStringLiteral(
                     "Tcp: OutSegs RetransSegs\nTcp: %1 %2\nUdp: InErrors\nUdp: %2\nUdpLite: InErrors\nUdpLite: 5\n")
                     .arg(970 * second)
                     .arg(30 * second)}};
            const FileReader read = [&](const QString& path) { return files.value(path).toUtf8(); };
            KernelCounters counters = machineCounters(read);
            counters.insert(socketCounters(read, "net"));
            return counters;
        };
        Gauges gauges;
        putKernelRates(gauges, countersAt(1), countersAt(3), 2s);
        const QMap<QString, double> rates = series::valuesOf(gauges);
        const QMap<QString, double> expected{
            {series::ioPressure, 25},     {series::diskBusy, 60},   {series::diskRate, 2},
            {series::networkIn, 0},       {series::networkOut, 80}, {series::linkBusy, 80},
            {series::listenOverflows, 7}, {series::retransmits, 3}, {series::udpReceiveErrors, 30}};
        QCOMPARE(rates.keys(), expected.keys());
        for (const QString& name : expected.keys()) {
            QCOMPARE(rates[name], expected[name]);
        }
    }
};

KNEEPOINT_SUITE(BottleneckTest);

} // namespace
} // namespace kneepoint::test

#include "bottleneck_test.moc"
