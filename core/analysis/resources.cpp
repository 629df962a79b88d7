#include "core/analysis/resources.h"

#include "core/metrics/server_series.h"

namespace kneepoint {
namespace {

using enum ResourceUse::Kind;

std::optional<double> valueIn(const QMap<QString, double>& values, const QString& name) {
    return values.contains(name) ? std::optional(values[name]) : std::nullopt;
}

} // namespace

QList<ResourceUse> resourcesIn(const StageResult& stage, const RunRecord& run) {
    QList<ResourceUse> uses;
    const auto add = [&](ResourceUse::Kind kind, const QString& probe, std::optional<double> used,
                         std::optional<double> limit, const QString& replica = {}) {
        if (used && limit > 0) {
            uses.append({kind, probe, *used, *limit, replica});
        }
    };
    for (const auto& [probe, server] : stage.servers.asKeyValueRange()) {
        // One replica can be at its limit while the sum is far from it.
        QList<SeriesKey> replicas;
        for (const QString& name : server.series.keys()) {
            if (const SeriesKey key = SeriesKey::ofProbe(name);
                key.label == SeriesLabel::Replica && key.name == gauge::cpuCores) {
                replicas << key;
            }
        }
        for (const SeriesKey& replica : std::as_const(replicas)) {
            const auto mean = [&, &server = server](const char* name) {
                return valueIn(server.series, replica.named(name).spelling());
            };
            const auto peak = [&, &server = server](const char* name) {
                return valueIn(server.peaks, replica.named(name).spelling());
            };
            add(CpuQuota, probe, mean(gauge::cpuCores), mean(series::cpuQuota), replica.value);
            add(Throttling, probe, mean(series::throttled), 100, replica.value);
            add(Memory, probe, peak(gauge::memoryMib), mean(series::memoryLimit), replica.value);
            add(Pids, probe, peak(series::pids), mean(series::pidLimit), replica.value);
        }
        // The total is checked only if the replicas share a limit, since each replica's own limit is checked above.
        const auto shared = [&, &server = server](const QString& limit) {
            const bool eachHasOne = !replicas.isEmpty() && std::ranges::all_of(replicas, [&](const SeriesKey& replica) {
                return server.series.contains(replica.named(limit).spelling());
            });
            double ofEach = 0;
            for (const SeriesKey& replica : replicas) {
                ofEach += server.series.value(replica.named(limit).spelling());
            }
            return eachHasOne && server.series.value(limit) > 0.999 * ofEach ? std::nullopt
                                                                             : valueIn(server.series, limit);
        };
        std::optional<double> ownCpu = stage.probes.value(probe)[metric::cpuMean];
        if (ownCpu) {
            *ownCpu -= server.series.value(series::carrierCpu);
        }
        add(CpuQuota, probe, ownCpu, shared(series::cpuQuota));
        add(Memory, probe, stage.probes.value(probe)[metric::memoryMax], shared(series::memoryLimit));
        add(Throttling, probe, valueIn(server.series, series::throttled), 100);
        add(Thread, probe, valueIn(server.series, series::busiestThread), 100);
        add(PinnedCores, probe, ownCpu, valueIn(server.series, series::pinnedCores));
        add(Link, probe, valueIn(server.series, series::linkBusy), 100);
        add(OpenFiles, probe, valueIn(server.series, series::fullestOpenFiles),
            valueIn(server.series, series::openFileLimit));
        add(Connections, probe, valueIn(server.peaks, series::connections),
            valueIn(server.series, series::connectionLimit));
        add(LockWaits, probe, valueIn(server.series, series::lockWaits),
            valueIn(server.series, series::activeSessions));
    }
    for (const QString& probe : run.outline.probes) {
        add(CpuQuota, probe, stage.probes.value(probe)[metric::cpuMean],
            run.outline.probes.size() == 1 ? run.outline.cpuBudget : std::nullopt);
    }
    const auto addMachine = [&](const QString& probe, const QJsonObject& facts) {
        add(HostCpu, probe, stage.probes.value(probe)[metric::cpuMean], facts["cores"].toDouble());
        add(HostMemory, probe, stage.probes.value(probe)[metric::memoryMax], facts["memory_mib"].toDouble());
    };
    addMachine(hostProbe, run.host);
    // An imported table knows the machine's cores, but only the target's use of them.
    if (!stage.probes.value(hostProbe)[metric::cpuMean] && run.outline.probes.size() == 1) {
        add(HostCpu, run.outline.probes.first(), stage.probes.value(run.outline.probes.first())[metric::cpuMean],
            run.host["cores"].toDouble());
    }
    for (const QString& site : run.outline.machines.keys()) {
        addMachine(hostProbeAt(site), run.outline.machines[site].toObject());
    }
    for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
        add(Generator, name, workload.figures[metric::workerBusy], 100);
    }
    std::ranges::stable_sort(uses, std::greater(), &ResourceUse::percent);
    return uses;
}

std::optional<StageResult> stageAtKnee(const Curve& curve, const Knee& knee) {
    const QList<CurvePoint> points = curve.trustedPoints();
    if (points.isEmpty()) {
        return std::nullopt;
    }
    return (knee.firstBad ? knee.badRepeats : points.last().trusted).last().result;
}

std::optional<double> cpuQuotaIn(const StageResult& stage, const QStringList& probes) {
    std::optional<double> sum;
    for (const QString& probe : probes) {
        const auto quota = valueIn(stage.servers.value(probe).series, series::cpuQuota);
        if (!quota) {
            return std::nullopt;
        }
        sum = sum.value_or(0) + *quota;
    }
    return sum;
}

} // namespace kneepoint
