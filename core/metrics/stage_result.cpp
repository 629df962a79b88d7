#include "core/metrics/stage_result.h"

#include "core/common/json.h"
#include "core/metrics/measurements.h"

namespace kneepoint {
namespace {

Millis readMillis(const QJsonValue& seconds) {
    return std::chrono::round<Millis>(Seconds(seconds.toDouble()));
}

QJsonObject partToJson(const ProfilePart& part) {
    QJsonObject json = part.slope.toJson();
    json["leg"] = part.leg;
    json["entry"] = part.entry;
    json["reconnect"] = part.reconnects;
    json["follows_higher"] = part.followsHigher;
    json["falls"] = part.falls;
    return json;
}

std::optional<ProfilePart> partFromJson(const QJsonValue& json) {
    if (!json.isObject()) {
        return std::nullopt;
    }
    return ProfilePart{json["leg"].toInt(),        Slope::fromJson(json),
                       json["reconnect"].toBool(), json["follows_higher"].toBool(),
                       json["entry"].toInt(),      json["falls"].toBool()};
}

QJsonObject workerToJson(const WorkerResult& worker) {
    QJsonObject json = worker.figures.toJson(metricsWith(MetricRole::OfWorkers));
    json["site"] = worker.site;
    json["failure"] = worker.failure.isEmpty() ? QJsonValue() : worker.failure;
    return json;
}

WorkerResult workerFromJson(const QJsonValue& json) {
    return {json["site"].toString(), Figures::fromJson(json.toObject()), json["failure"].toString()};
}

const QList<Metric>& stepMetrics() {
    static const QList<Metric> metrics = metricsWith(MetricRole::OfSteps);
    return metrics;
}

const QList<Metric>& networkMetrics() {
    static const QList<Metric> metrics = metricsWith(MetricRole::OfNetworks);
    return metrics;
}

QJsonObject stepsToJson(const QList<StepResult>& steps, const QList<Metric>& metrics = stepMetrics()) {
    QJsonObject all;
    for (const StepResult& step : steps) {
        QJsonObject json = step.figures.toJson(metrics);
        json["order"] = step.order;
        json["failure"] = step.failure.isEmpty() ? QJsonValue() : step.failure;
        all[step.name] = json;
    }
    return all;
}

QList<StepResult> stepsFromJson(const QJsonValue& json) {
    QList<StepResult> steps;
    for (const QString& name : json.toObject().keys()) {
        const QJsonValue step = json[name];
        steps.append({step["order"].toInt(), name, Figures::fromJson(step.toObject()), step["failure"].toString()});
    }
    std::ranges::stable_sort(steps, {}, &StepResult::order);
    return steps;
}

QJsonObject workloadToJson(const WorkloadResult& workload) {
    QJsonObject json = workload.figures.toJson(metricsOf(family::workloads));
    json["level"] = workload.level;
    json["failures"] = toJsonObject(workload.failures);
    json["statuses"] = workload.statuses.isEmpty() ? QJsonValue() : toJsonObject(workload.statuses);
    json["failure_details"] = toJsonObject(workload.details);
    if (!workload.report.isEmpty()) {
        json["report"] = workload.report;
    }
    if (!workload.workers.isEmpty()) {
        json["by_worker"] = toJsonArray(workload.workers, workerToJson);
    }
    for (const auto& [key, group] : {std::pair{"by_step", stepsToJson(workload.steps)},
                                     {"by_journey", stepsToJson(workload.journeys)},
                                     {"by_address", stepsToJson(workload.addresses)},
                                     {"by_network", stepsToJson(workload.networks, networkMetrics())},
                                     {"close_codes", toJsonObject(workload.closeCodes)}}) {
        if (!group.isEmpty()) {
            json[QLatin1String(key)] = group;
        }
    }
    return json;
}

WorkloadResult workloadFromJson(const QJsonValue& json) {
    WorkloadResult workload{.level = json["level"].toInt(),
                            .figures = Figures::fromJson(json.toObject()),
                            .failures = fromJsonObject<qint64>(json["failures"]),
                            .details = fromJsonObject<QString>(json["failure_details"]),
                            .report = json["report"].toObject(),
                            .steps = stepsFromJson(json["by_step"]),
                            .journeys = stepsFromJson(json["by_journey"]),
                            .closeCodes = fromJsonObject<qint64>(json["close_codes"]),
                            .workers = fromJsonArray(json["by_worker"], workerFromJson),
                            .statuses = fromJsonObject<qint64>(json["statuses"]),
                            .addresses = stepsFromJson(json["by_address"]),
                            .networks = stepsFromJson(json["by_network"])};
    if (json["measurements"].isObject()) {
        workload.derive(Measurements::fromJson(json["measurements"]));
    }
    return workload;
}

QJsonObject probesToJson(const StageResult& stage) {
    QJsonObject json;
    QList<Metric> metrics = metricsOf(Family::Resources);
    // CPU per unit also depends on a workload's figure, so it does not belong under a probe.
    metrics.removeOne(metric::cpuPerUnit);
    for (const auto& [name, figures] : stage.probes.asKeyValueRange()) {
        QJsonObject probe = figures.toJson(metrics);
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

void WorkloadResult::derive(const Measurements& data) {
    figures.fillFrom(data.figures());
    for (const auto& [label, results] : {std::pair{SeriesLabel::Step, &steps},
                                         {SeriesLabel::Journey, &journeys},
                                         {SeriesLabel::Address, &addresses},
                                         {SeriesLabel::Network, &networks}}) {
        for (const SeriesKey& key : data.keysWith(label)) {
            const auto known = std::ranges::find_if(
                *results, [&](const StepResult& step) { return step.name == key.value && step.order == key.order; });
            StepResult& step =
                known != results->end() ? *known : results->emplace_back(StepResult{key.order, key.value});
            step.figures.fillFrom(label == SeriesLabel::Network ? data.ofNetwork(key).figures(networkMetrics())
                                                                : data.ofStep(key).figures(stepMetrics()));
        }
    }
    closeCodes.insert(data.countsBy(SeriesLabel::CloseCode));
    statuses.insert(data.countsBy(SeriesLabel::Status));
}

const StepResult* WorkloadResult::step(const QString& name) const {
    for (const QList<StepResult>* results : {&steps, &journeys}) {
        if (const auto found = std::ranges::find(*results, name, &StepResult::name); found != results->end()) {
            return &*found;
        }
    }
    return nullptr;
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
    if (part) {
        json["profile"] = partToJson(*part);
    }
    if (refines) {
        json["refines"] = true;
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
            .workerSites = fromJsonObject<QStringList>(json["worker_sites"]),
            .part = partFromJson(json["profile"]),
            .refines = json["refines"].toBool()};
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
    if (statedOk) {
        json["stated_ok"] = true;
    }
    if (!statedFlags.isEmpty()) {
        json["stated_flags"] = toJsonArray(statedFlags);
    }
    return json;
}

QJsonObject StageResult::toStoredJson() const {
    QJsonObject json = toJson();
    json["workloads"] = toJsonObject(workloads, [](const WorkloadResult& workload) {
        QJsonObject stored = workloadToJson(workload);
        if (!workload.measurements.isEmpty()) {
            stored["measurements"] = workload.measurements;
        }
        return stored;
    });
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
            .checks = fromJsonArray(json["checks"], Check::fromJson),
            .statedOk = json["stated_ok"].toBool()};
}

} // namespace kneepoint
