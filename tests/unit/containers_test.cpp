#include "core/launch/job_manifest.h"
#include "core/metrics/server_series.h"
#include "core/probes/containers/cgroup_probe.h"
#include "core/probes/containers/docker_engine.h"
#include "core/probes/kubernetes/pod_facts.h"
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

    void aSourceThatCountsNoPeriodsGivesNoThrottling() {
        UsageMeter meter;
        Gauges gauges;
        for (const double second : {0, 5}) {
            Usage usage = usageAt("a", second, 1 + second / 2);
            usage.quotaCores = 0.5;
            usage.periods = usage.throttledPeriods = 0;
            gauges = meter.measure({usage});
        }
        QCOMPARE(gauges[gauge::cpuCores], 0.5);
        QVERIFY(!series::valuesOf(gauges).contains("throttled_percent@a"));
    }

    void aPodsOwnLimitsBindItsContainersTogether() {
        const auto podNamed = [](const QString& name) {
            return QJsonDocument::fromJson(R"({"metadata": {"name": ")" + name.toUtf8() + R"("}, "spec": {
                "resources": {"limits": {"cpu": "1500m", "memory": "1Gi"}},
                "containers": [{"name": "app", "resources": {"limits": {"cpu": "1"}}}, {"name": "proxy"}]}})")
                .object();
        };
        QList<Usage> replicas;
        std::ranges::transform(containersIn({podNamed("a"), podNamed("b")}, {}), std::back_inserter(replicas),
                               &PodContainer::usage);
        const QMap<QString, double> values = series::valuesOf(UsageMeter().measure(replicas));
        QCOMPARE(values[series::cpuQuota], 3);
        QCOMPARE(values[series::memoryLimit], 2048);
    }

    void aUnitWithADotIsFoundAndItsCoresAreALimit() {
        const Workspace mount;
        QDir(mount.path({})).mkpath("system.slice/php8.2-fpm.service");
        mount.write("cgroup.controllers", "cpu cpuset\n");
        mount.write("cpuset.cpus.effective", "0-15\n");
        mount.write("system.slice/php8.2-fpm.service/cpuset.cpus.effective", "0-1,8\n");
        for (const QString unit : {"php8.2-fpm", "php8.2-fpm.service"}) {
            const auto probe = cgroupKind().create(Settings({{"unit", unit}, {"mount", mount.path({})}}),
                                                   std::make_shared<TargetProcesses>());
            QCOMPARE(series::valuesOf(probe->sample())[series::cpuQuota], 3);
        }
    }

    void aWorkersPodTakesAnnotationsAndTheClustersUser() {
        const auto podWith = [](const QJsonObject& remote) {
            return QJsonValue(jobManifest("job", 1, Settings(remote), 1h))["spec"]["template"];
        };
        const QJsonValue pod =
            podWith({{"any_user", true}, {"annotations", QJsonObject{{"linkerd.io/inject", "disabled"}}}});
        QCOMPARE(pod["metadata"]["annotations"]["linkerd.io/inject"], "disabled");
        QVERIFY(pod["spec"]["securityContext"]["runAsUser"].isUndefined());
        QVERIFY(podWith({})["spec"]["securityContext"]["runAsUser"].isDouble());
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
