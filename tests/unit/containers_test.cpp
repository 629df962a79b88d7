#include "core/metrics/server_series.h"
#include "core/probes/containers/cgroup_probe.h"
#include "core/probes/containers/docker_engine.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QDir>

namespace kneepoint::test {
namespace {

constexpr double mib = 1 << 20;

QJsonObject statsWith(const QJsonObject& memory, double cpuNanos = 1) {
    return {{"memory_stats", memory},
            {"cpu_stats", QJsonObject{{"cpu_usage", QJsonObject{{"total_usage", cpuNanos}}}}}};
}

Usage usageAt(const QString& name, double second, double cpuSeconds, const QString& life = {}) {
    return {.name = name, .life = life, .clockSeconds = second, .cpuSeconds = cpuSeconds, .memoryBytes = 10 * mib};
}

class ContainersTest : public QObject {
    Q_OBJECT

private slots:
    void memoryLeavesOutTheInactiveFileCache() {
        for (const QString key : {"inactive_file", "total_inactive_file"}) {
            QCOMPARE(
                usageInStats(statsWith({{"usage", 500 * mib}, {"stats", QJsonObject{{key, 200 * mib}}}}))->memoryBytes,
                300 * mib);
        }
    }

    void zerosAreMissingRatherThanIdle() {
        QVERIFY(!usageInStats(statsWith({}, 0)));
        QVERIFY(!usageInStats(statsWith({{"usage", 0}}))->memoryBytes);
    }

    void aSumNeverLacksAReplica() {
        UsageMeter meter;
        meter.measure({usageAt("a", 0, 5), usageAt("b", 0, 9)});
        QCOMPARE(meter.measure({usageAt("a", 2, 6), usageAt("b", 1, 10)})[gauge::cpuCores], 1.5);
        // The same counters again are no idle second.
        QCOMPARE(meter.measure({usageAt("a", 2, 6), usageAt("b", 2, 11)})[gauge::cpuCores], 1.5);
        const Gauges restarted = meter.measure({usageAt("a", 3, 6.5), usageAt("b", 3, 50, "second")});
        QVERIFY(!restarted.contains(gauge::cpuCores));
        QCOMPARE(restarted[series::charted("cpu_cores@a")], 0.5);
        QCOMPARE(restarted[gauge::memoryMib], 20);
    }

    void versionTwoOfCgroupsIsRead() {
        const Workspace mount;
        const QString group = "system.slice/system-web.slice/web@1.service/";
        QDir(mount.path({})).mkpath(group);
        mount.write("cgroup.controllers", "cpu memory\n");
        mount.write("system.slice/cpu.max", "150000 100000\n");
        for (const auto& [name, text] : {std::pair{"cpu.max", "max 100000\n"},
                                         {"memory.current", "524288000\n"},
                                         {"memory.max", "max\n"},
                                         {"memory.stat", "active_file 1\ninactive_file 209715200\n"},
                                         {"memory.events", "oom 5\noom_kill 1\n"},
                                         {"cpu.stat", "usage_usec 5\nnr_periods 10\nnr_throttled 1\n"},
                                         {"io.stat", ""},
                                         {"pids.current", "7\n"}}) {
            mount.write(group + name, text);
        }
        const auto probe = cgroupKind().create(Settings({{"unit", "web@*"}, {"mount", mount.path({})}}),
                                               std::make_shared<TargetProcesses>());
        probe->sample();
        mount.write(group + "cpu.stat", "usage_usec 9\nnr_periods 20\nnr_throttled 5\n");
        mount.write(group + "memory.events", "oom 9\noom_kill 3\n");
        mount.write(group + "io.stat", "8:0 rbytes=10 wbytes=1 rios=1\n8:1 rbytes=20 wbytes=2 rios=1\n");
        const Gauges gauges = probe->sample();
        const QMap<QString, double> values = series::valuesOf(gauges);
        QCOMPARE(gauges[gauge::memoryMib], 300);
        QVERIFY(gauges[gauge::cpuCores] > 0 && !values.contains(series::memoryLimit));
        QCOMPARE(values[series::cpuQuota], 1.5);
        QCOMPARE(values["throttled_percent@web@1.service"], 40);
        QCOMPARE(series::increasesOf(gauges)["oom_kills"], 2);
        QCOMPARE(series::increasesOf(gauges)["block_read_bytes"], 30);

        QDir(mount.path({})).mkpath("system.slice/system-web.slice/web@2.service");
        const QMap<QString, double> shared = series::valuesOf(probe->sample());
        QCOMPARE(shared[series::cpuQuota], 1.5);
        QVERIFY(!shared.contains("cpu_quota_cores@web@1.service"));
    }
};

KNEEPOINT_SUITE(ContainersTest);

} // namespace
} // namespace kneepoint::test

#include "containers_test.moc"
