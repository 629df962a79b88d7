#include "core/metrics/stage_result.h"

#include "core/common/json.h"

namespace kneepoint {
namespace {

Millis readMillis(const QJsonValue& seconds) {
    return std::chrono::round<Millis>(Seconds(seconds.toDouble()));
}

QJsonObject workerToJson(const WorkerResult& worker) {
    QJsonObject json = worker.figures.toJson(workerMetrics());
    json["site"] = worker.site;
    json["failure"] = worker.failure.isEmpty() ? QJsonValue() : worker.failure;
    return json;
}

WorkerResult workerFromJson(const QJsonValue& json) {
    return {json["site"].toString(), Figures::fromJson(json.toObject()), json["failure"].toString()};
}

QJsonObject workloadToJson(const WorkloadResult& workload) {
    QJsonObject json = workload.figures.toJson(MetricScope::Workload);
    json["level"] = workload.level;
    json["failures"] = toJsonObject(workload.failures);
    json["failure_details"] = toJsonObject(workload.details);
    if (!workload.report.isEmpty()) {
        json["report"] = workload.report;
    }
    if (!workload.workers.isEmpty()) {
        json["by_worker"] = toJsonArray(workload.workers, workerToJson);
    }
    for (const auto& [key, group] : {std::pair{"by_step", partsToJson(workload.steps)},
                                     {"by_journey", partsToJson(workload.journeys)},
                                     {"close_codes", toJsonObject(workload.closeCodes)}}) {
        if (!group.isEmpty()) {
            json[QLatin1String(key)] = group;
        }
    }
    return json;
}

WorkloadResult workloadFromJson(const QJsonValue& json) {
    return {.level = json["level"].toInt(),
            .figures = Figures::fromJson(json.toObject()),
            .failures = fromJsonObject<qint64>(json["failures"]),
            .details = fromJsonObject<QString>(json["failure_details"]),
            .report = json["report"].toObject(),
            .steps = partsFromJson(json["by_step"]),
            .journeys = partsFromJson(json["by_journey"]),
            .closeCodes = fromJsonObject<qint64>(json["close_codes"]),
            .workers = fromJsonArray(json["by_worker"], workerFromJson)};
}

QJsonObject probesToJson(const StageResult& stage) {
    QJsonObject json;
    for (const auto& [name, figures] : stage.probes.asKeyValueRange()) {
        QJsonObject probe = figures.toJson(MetricScope::Probe);
        if (const auto server = stage.servers.find(name); server != stage.servers.end()) {
            probe["counters"] = toJsonObject(server->counters);
            probe["series"] = toJsonObject(server->series);
            probe["series_max"] = toJsonObject(server->peaks);
        }
        if (stage.bystandersElsewhere.contains(name)) {
            probe["other_processes"] = toJsonObject(stage.bystandersElsewhere[name]);
        }
        json[name] = probe;
    }
    return json;
}

QMap<QString, ServerFigures> serversFromJson(const QJsonValue& probes) {
    auto servers = fromJsonObject(probes, [](const QJsonValue& probe) {
        return ServerFigures{fromJsonObject<double>(probe["counters"]), fromJsonObject<double>(probe["series"]),
                             fromJsonObject<double>(probe["series_max"])};
    });
    servers.removeIf([&](const auto& entry) { return !probes[entry.key()]["counters"].isObject(); });
    return servers;
}

QMap<QString, QMap<QString, double>> bystandersFromJson(const QJsonValue& probes) {
    auto bystanders = fromJsonObject(
        probes, [](const QJsonValue& probe) { return fromJsonObject<double>(probe["other_processes"]); });
    bystanders.removeIf([](const auto& entry) { return entry.value().isEmpty(); });
    return bystanders;
}

} // namespace

const QList<Metric>& workerMetrics() {
    using enum Metric;
    static const QList<Metric> metrics{Requests,     Throughput,   WorkerCpu,        WorkerBusy,
                                       WorkerLagP99, WorkerMemory, WorkerStartDelay, LatencyUncertainty};
    return metrics;
}

QJsonObject StageHeader::toJson() const {
    QJsonObject json{{"index", index},
                     {"level", level},
                     {"repeat", repeat},
                     {"turn", turn.isEmpty() ? QJsonValue() : turn},
                     {"start_s", toSeconds(start)},
                     {"warmup_s", toSeconds(timing.warmup)},
                     {"duration_s", toSeconds(timing.duration)},
                     {"workload_levels", toJsonObject(workloadLevels)}};
    if (!workerSites.isEmpty()) {
        json["worker_sites"] = toJsonObject(workerSites, QJsonArray::fromStringList);
    }
    return json;
}

StageHeader StageHeader::fromJson(const QJsonObject& json) {
    return {.index = json["index"].toInt(),
            .level = json["level"].toInt(),
            .repeat = json["repeat"].toInt(),
            .turn = json["turn"].toString(),
            .start = fromSeconds(json["start_s"].toDouble()),
            .timing = {readMillis(json["warmup_s"]), readMillis(json["duration_s"])},
            .workloadLevels = fromJsonObject<int>(json["workload_levels"]),
            .workerSites = fromJsonObject<QStringList>(json["worker_sites"])};
}

QJsonObject StageResult::toJson() const {
    QJsonObject json = header.toJson();
    json["complete"] = complete;
    json["measured_s"] = toSeconds(measured);
    json["workloads"] = toJsonObject(workloads, workloadToJson);
    json["probes"] = probesToJson(*this);
    json["other_processes"] = toJsonObject(bystanders);
    json["checks"] = toJsonArray(checks, &Check::toJson);
    if (!breach.isEmpty()) {
        json["breach"] = breach;
    }
    if (!statedFlags.isEmpty()) {
        json["stated_flags"] = toJsonArray(statedFlags);
    }
    return json;
}

StageResult StageResult::fromJson(const QJsonObject& json) {
    return {.header = StageHeader::fromJson(json),
            .complete = json["complete"].toBool(),
            .measured = fromSeconds(json["measured_s"].toDouble()),
            .workloads = fromJsonObject(json["workloads"], workloadFromJson),
            .probes = fromJsonObject(json["probes"],
                                     [](const QJsonValue& probe) { return Figures::fromJson(probe.toObject()); }),
            .servers = serversFromJson(json["probes"]),
            .bystanders = fromJsonObject<double>(json["other_processes"]),
            .bystandersElsewhere = bystandersFromJson(json["probes"]),
            .breach = json["breach"].toString(),
            .statedFlags = json["stated_flags"].toVariant().toStringList(),
            .checks = fromJsonArray(json["checks"], Check::fromJson)};
}

} // namespace kneepoint
