#include "core/analysis/resources.h"

#include "core/common/text.h"
#include "core/metrics/server_series.h"

namespace kneepoint {
namespace {

using enum ResourceUse::Kind;

std::optional<double> valueIn(const QMap<QString, double>& values, const QString& name) {
    return values.contains(name) ? std::optional(values[name]) : std::nullopt;
}

} // namespace

QString ResourceUse::label() const {
    return QStringList{Text::tr("CPU, of its quota (cores)"),
                       Text::tr("Throttled periods (%)"),
                       Text::tr("Memory, of its limit (MiB)"),
                       Text::tr("Processes and threads"),
                       Text::tr("Open files"),
                       Text::tr("Database connections"),
                       Text::tr("Active sessions that wait for a lock"),
                       Text::tr("CPU of the machine (cores)"),
                       Text::tr("Memory of the machine (MiB)"),
                       Text::tr("Busiest load worker (%)")}
        .at(static_cast<qsizetype>(kind));
}

QList<ResourceUse> resourcesIn(const StageResult& stage, const RunRecord& run) {
    QList<ResourceUse> uses;
    const auto add = [&](ResourceUse::Kind kind, const QString& source, std::optional<double> used,
                         std::optional<double> limit) {
        if (used && limit > 0) {
            uses.append({kind, source, *used, *limit});
        }
    };
    for (const auto& [probe, server] : stage.servers.asKeyValueRange()) {
        // One replica can be at its limit while the sum is far from it.
        for (const QString& name : server.series.keys()) {
            if (name.startsWith(QString(gauge::cpuCores) + '@')) {
                const QString suffix = name.mid(name.indexOf('@'));
                const QString source = Text::tr("%1: %2").arg(probe, suffix.mid(1));
                add(CpuQuota, source, server.series[name], valueIn(server.series, series::cpuQuota + suffix));
                add(Throttling, source, valueIn(server.series, series::throttled + suffix), 100);
                add(Memory, source, valueIn(server.peaks, gauge::memoryMib + suffix),
                    valueIn(server.series, series::memoryLimit + suffix));
                add(Pids, source, valueIn(server.peaks, series::pids + suffix),
                    valueIn(server.series, series::pidLimit + suffix));
            }
        }
        // Replicas may share a limit instead.
        const auto shared = [&, &server = server](const QString& limit) {
            return server.series.keys().filter(limit + '@').size() <
                           server.series.keys().filter(QString(gauge::cpuCores) + '@').size()
                       ? valueIn(server.series, limit)
                       : std::nullopt;
        };
        add(CpuQuota, probe, stage.probes.value(probe)[Metric::CpuMean], shared(series::cpuQuota));
        add(Memory, probe, stage.probes.value(probe)[Metric::MemoryMax], shared(series::memoryLimit));
        add(OpenFiles, probe, valueIn(server.series, series::fullestOpenFiles),
            valueIn(server.series, series::openFileLimit));
        add(Connections, probe, valueIn(server.peaks, series::connections),
            valueIn(server.series, series::connectionLimit));
        add(LockWaits, probe, valueIn(server.series, series::lockWaits),
            valueIn(server.series, series::activeSessions));
    }
    for (const QString& probe : run.outline.probes) {
        add(CpuQuota, probe, stage.probes.value(probe)[Metric::CpuMean],
            run.outline.probes.size() == 1 ? run.outline.cpuBudget : std::nullopt);
    }
    const auto addMachine = [&](const QString& probe, const QJsonObject& facts) {
        add(HostCpu, probe, stage.probes.value(probe)[Metric::CpuMean], facts["cores"].toDouble());
        add(HostMemory, probe, stage.probes.value(probe)[Metric::MemoryMax], facts["memory_mib"].toDouble());
    };
    addMachine(hostProbe, run.host);
    for (const QString& site : run.outline.machines.keys()) {
        addMachine(hostProbeAt(site), run.outline.machines[site].toObject());
    }
    for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
        add(Generator, name, workload.figures[Metric::WorkerBusy], 100);
    }
    std::ranges::stable_sort(uses, std::greater(), &ResourceUse::percent);
    return uses;
}

std::optional<StageResult> stageAtKnee(const Curve& curve, const Knee& knee) {
    const QList<CurvePoint> points = curve.trustedPoints();
    const auto found =
        std::ranges::find(points, knee.firstBad.value_or(points.value(points.size() - 1).level), &CurvePoint::level);
    return found == points.end() ? std::nullopt : std::optional(found->trusted.last().result);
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
