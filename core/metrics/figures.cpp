#include "core/metrics/figures.h"

#include "core/common/json.h"
#include "core/common/text.h"

#include <cmath>

namespace kneepoint {
namespace {

QList<MetricInfo> describeMetrics() {
    QList<MetricInfo> list;
    MetricScope scope = MetricScope::Workload;
    const auto add = [&](Metric metric, const QString& key, const QString& label, const QString& unit = {},
                         const QString& column = {}) {
        list.append({metric, scope, key, column.isEmpty() ? QString(key).replace('.', '_') : column, label, unit});
    };
    const QString percent = Text::tr("%");
    const QString ms = Text::tr("ms");
    const QString cores = Text::tr("cores");
    using enum Metric;
    add(Requests, "requests", Text::tr("Requests"));
    add(WarmupRequests, "warmup_requests", Text::tr("Warm-up requests"));
    add(Throughput, "throughput", Text::tr("Throughput"), Text::tr("per s"));
    add(FailedPercent, "failed_percent", Text::tr("Failed"), percent);
    add(ErrorPercent, "error_percent", Text::tr("Transport errors"), percent);
    add(Non2xxPercent, "non_2xx_percent", Text::tr("Non-2xx"), percent);
    add(FailedCheckPercent, "failed_check_percent", Text::tr("Failed checks"), percent);
    add(QueuedPercent, "queued_percent", Text::tr("Waited for a connection"), percent);
    add(LossPercent, "loss_percent", Text::tr("Loss"), percent);
    add(LossAfterRepairPercent, "loss_after_repair_percent", Text::tr("Loss after repair"), percent);
    add(DiscardPercent, "discarded_frames_percent", Text::tr("Discarded frames"), percent);
    add(ConnectFailurePercent, "connect_failure_percent", Text::tr("Failed joins"), percent);
    add(DisconnectPercent, "disconnect_percent", Text::tr("Cut off"), percent);
    add(TracksMissingPercent, "tracks_missing_percent", Text::tr("Missing tracks"), percent);
    add(LowerLayerPercent, "lower_layer_percent", Text::tr("Video on a lower layer"), percent);
    add(Freezes, "freezes", Text::tr("Freezes"));
    add(JoinP50, "join_ms.p50", Text::tr("Join p50"), ms);
    add(JoinP95, "join_ms.p95", Text::tr("Join p95"), ms);
    add(JoinSignalling, "join_ms.signalling", Text::tr("Signalling"), ms);
    add(JoinIce, "join_ms.ice", Text::tr("ICE"), ms);
    add(JoinDtls, "join_ms.dtls", Text::tr("DTLS"), ms);
    add(JoinFirstPacket, "join_ms.first_packet", Text::tr("First packet"), ms);
    add(P50, "latency_ms.p50", Text::tr("p50"), ms, "p50_ms");
    add(P75, "latency_ms.p75", Text::tr("p75"), ms, "p75_ms");
    add(P90, "latency_ms.p90", Text::tr("p90"), ms, "p90_ms");
    add(P95, "latency_ms.p95", Text::tr("p95"), ms, "p95_ms");
    add(P99, "latency_ms.p99", Text::tr("p99"), ms, "p99_ms");
    add(MaxLatency, "latency_ms.max", Text::tr("Slowest"), ms, "max_ms");
    add(MeanLatency, "latency_ms.mean", Text::tr("Mean latency"), ms, "mean_ms");
    add(MinLatency, "latency_ms.min", Text::tr("Fastest"), ms, "min_ms");
    add(MeanService, "service_ms", Text::tr("Mean time from sending to reply"), ms);
    add(FailedP50, "failed_latency_ms.p50", Text::tr("p50 of failures"), ms, "failed_p50_ms");
    add(FailedP95, "failed_latency_ms.p95", Text::tr("p95 of failures"), ms, "failed_p95_ms");
    add(FailedP99, "failed_latency_ms.p99", Text::tr("p99 of failures"), ms, "failed_p99_ms");
    add(FailedMax, "failed_latency_ms.max", Text::tr("Slowest failure"), ms, "failed_max_ms");
    add(Jitter, "jitter_ms", Text::tr("Jitter"), ms);
    add(TracksExpected, "tracks_expected", Text::tr("Tracks expected"));
    add(TracksReceived, "tracks_received", Text::tr("Tracks received"));
    add(PacketsExpected, "packets_expected", Text::tr("Packets expected"));
    add(PacketsLost, "packets_lost", Text::tr("Packets lost"));
    add(PacketsDuplicated, "packets_duplicated", Text::tr("Duplicates"));
    add(PacketsReordered, "packets_reordered", Text::tr("Reordered"));
    add(MbitPerSecond, "mbit_per_s", Text::tr("Received"), Text::tr("Mbit/s"));
    add(SentMbitPerSecond, "sent_mbit_per_s", Text::tr("Sent"), Text::tr("Mbit/s"));
    add(Units, "units", Text::tr("Units"));
    add(WorkerCpu, "generator.cpu_cores", Text::tr("Generator CPU"), cores);
    add(WorkerBusy, "generator.busy_percent", Text::tr("Worker busy"), percent);
    add(WorkerLagP99, "generator.lag_p99_ms", Text::tr("Worker lag p99"), ms);
    add(SocketDrops, "generator.socket_drops", Text::tr("Dropped by the generator"));
    add(Connected, "connected", Text::tr("Connected"));
    add(OpenConnections, "open_connections", Text::tr("Open connections"));
    add(ConnectionsOpened, "connections_opened", Text::tr("Connections opened"));
    add(Reconnects, "reconnects", Text::tr("Reconnects"));
    add(Drops, "drops", Text::tr("Drops"));
    add(DownPercent, "down_percent", Text::tr("Time without a connection"), percent);
    add(Events, "events", Text::tr("Events"));
    add(MessagesSent, "messages_sent", Text::tr("Messages sent"));
    add(Heartbeats, "heartbeats", Text::tr("Heartbeats"));
    add(LongestSilence, "longest_heartbeat_gap_ms", Text::tr("Longest heartbeat gap"), ms);
    add(ConnectP50, "connect_ms.p50", Text::tr("Connect p50"), ms);
    add(ConnectP95, "connect_ms.p95", Text::tr("Connect p95"), ms);
    add(ConnectMax, "connect_ms.max", Text::tr("Slowest connect"), ms);
    add(JourneysCompleted, "journeys_completed", Text::tr("Journeys"));
    add(JourneysFailed, "journeys_failed", Text::tr("Journeys that failed"));
    add(JourneysUnfinished, "journeys_unfinished", Text::tr("Journeys cut short"));
    add(WarmupJourneys, "warmup_journeys.completed", Text::tr("Warm-up journeys"));
    add(WarmupJourneysBroken, "warmup_journeys.not_completed", Text::tr("Warm-up journeys not completed"));
    add(JourneyRate, "journeys_per_s", Text::tr("Journeys completed"), Text::tr("per s"));
    add(FailedJourneyPercent, "failed_journey_percent", Text::tr("Failed journeys"), percent);
    add(JourneyP50, "journey_ms.p50", Text::tr("Journey p50"), ms);
    add(JourneyP95, "journey_ms.p95", Text::tr("Journey p95"), ms);
    scope = MetricScope::Probe;
    add(CpuMean, "cpu_cores_mean", Text::tr("CPU"), cores, "cpu_cores");
    add(CpuMax, "cpu_cores_max", Text::tr("Peak CPU"), cores);
    add(MemoryMax, "memory_mib_max", Text::tr("Memory"), Text::tr("MiB"), "memory_mib");
    add(MemoryFirst, "memory_trend.first_mib", Text::tr("Memory at the start"), Text::tr("MiB"));
    add(MemoryLast, "memory_trend.last_mib", Text::tr("Memory at the end"), Text::tr("MiB"));
    add(MemoryLateGrowth, "memory_trend.late_growth_mib", Text::tr("Growth in the last third"), Text::tr("MiB"));
    add(MemoryAfter, "memory_trend.after_mib", Text::tr("Memory after the load"), Text::tr("MiB"));
    add(SecondsAfter, "memory_trend.after_s", Text::tr("Time after the load"), Text::tr("s"));
    add(ThreadsMax, "threads_max", Text::tr("Threads"));
    add(OpenFilesMax, "open_files_max", Text::tr("Open files"));
    add(OtherCpu, "other_cpu_cores", Text::tr("Other processes"), cores);
    add(StealCpu, "steal_cpu_cores", Text::tr("Steal time"), cores);
    scope = MetricScope::Workload;
    add(LatencyUncertainty, "latency_uncertainty_ms", Text::tr("Clock uncertainty"), ms);
    add(WorkerMemory, "generator.memory_mib", Text::tr("Worker memory"), Text::tr("MiB"));
    add(WorkerStartDelay, "generator.start_delay_ms", Text::tr("Late start"), ms);
    return list;
}

} // namespace

QString MetricInfo::heading() const {
    return unit.isEmpty() ? label : Text::tr("%1 (%2)").arg(label, unit);
}

const QList<MetricInfo>& allMetrics() {
    static const QList<MetricInfo> metrics = describeMetrics();
    return metrics;
}

const MetricInfo& infoOf(Metric metric) {
    return allMetrics().at(static_cast<qsizetype>(metric));
}

std::optional<double> Figures::operator[](Metric metric) const {
    const auto found = m_values.find(metric);
    return found == m_values.end() ? std::nullopt : std::optional(*found);
}

void Figures::set(Metric metric, std::optional<double> value) {
    if (value && std::isfinite(*value)) {
        m_values.insert(metric, *value);
    } else {
        m_values.remove(metric);
    }
}

QJsonObject Figures::toJson(MetricScope scope) const {
    QList<Metric> metrics;
    for (const MetricInfo& info : allMetrics()) {
        if (info.scope == scope) {
            metrics << info.metric;
        }
    }
    return toJson(metrics);
}

QJsonObject Figures::toJson(const QList<Metric>& metrics) const {
    QJsonObject json;
    for (const Metric metric : metrics) {
        const MetricInfo& info = infoOf(metric);
        const QJsonValue value = orNull((*this)[info.metric]);
        const QStringList path = info.key.split('.');
        if (path.size() == 1) {
            json[info.key] = value;
        } else {
            QJsonObject group = json[path[0]].toObject();
            group[path[1]] = value;
            json[path[0]] = group;
        }
    }
    return json;
}

Figures Figures::fromJson(const QJsonObject& json) {
    Figures figures;
    for (const MetricInfo& info : allMetrics()) {
        const QStringList path = info.key.split('.');
        figures.set(info.metric, numberIn(path.size() == 1 ? json[info.key] : json[path[0]][path[1]]));
    }
    return figures;
}

} // namespace kneepoint
