#include "core/experiment/run_record.h"

#include "core/common/json.h"
#include "core/common/text.h"
#include "core/experiment/hosts.h"

namespace kneepoint {
namespace {

QJsonObject workloadToJson(const WorkloadOutline& workload) {
    return {{"name", workload.name},
            {"kind", workload.kind},
            {"level_unit", levelUnitName(workload.levelUnit)},
            {"work_unit", workUnitName(workload.workUnit)},
            {"fixed_level", workload.fixedLevel},
            {"think_time_ms", qint64{workload.thinkTime.count()}},
            {"local", workload.local},
            {"tracks_each", workload.tracksEach}};
}

WorkloadOutline workloadFromJson(const QJsonValue& json) {
    return {.name = json["name"].toString(),
            .kind = json["kind"].toString(),
            .levelUnit = levelUnitName.parse(json["level_unit"].toString()).value_or(LevelUnit::Plain),
            .workUnit = workUnitName.parse(json["work_unit"].toString()).value_or(WorkUnit::Plain),
            .fixedLevel = json["fixed_level"].toBool(),
            .thinkTime = Millis(json["think_time_ms"].toInteger()),
            .local = json["local"].toBool(),
            .tracksEach = json["tracks_each"].toInt(2)};
}

} // namespace

QString describeStatus(RunStatus status) {
    switch (status) {
    case RunStatus::Running:
        return Text::tr("running");
    case RunStatus::Finished:
        return Text::tr("finished");
    case RunStatus::Stopped:
        return Text::tr("stopped");
    case RunStatus::Failed:
        return Text::tr("failed");
    case RunStatus::Interrupted:
        break;
    }
    return Text::tr("interrupted");
}

RunOutline RunOutline::of(const Experiment& experiment) {
    RunOutline outline{.limits = experiment.limits,
                       .search = experiment.search,
                       .repeats = experiment.repeats,
                       .plannedStages = static_cast<int>(experiment.stages().size()),
                       .stageLength = experiment.stageLength(),
                       .cpuBudget = experiment.demoCpuCores,
                       .skippedWorkloads = experiment.skippedWorkloads};
    for (const WorkloadSpec& workload : experiment.workloads) {
        const WorkloadTraits& traits = workload.traits;
        outline.workloads.append({workload.name, workload.kind, traits.levelUnit, traits.workUnit,
                                  workload.fixedLevel.has_value(), traits.thinkTime,
                                  std::ranges::any_of(traits.hosts, isLoopback), traits.tracksEach});
    }
    for (const ProbeSpec& probe : experiment.probes) {
        if (probe.givesCpu) {
            outline.probes << probe.name;
        }
    }
    return outline;
}

WorkloadOutline RunOutline::workload(const QString& name) const {
    const auto found = std::ranges::find(workloads, name, &WorkloadOutline::name);
    return found == workloads.end() ? WorkloadOutline{.name = name} : *found;
}

QJsonObject RunOutline::toJson() const {
    QJsonObject json{{"workloads", toJsonArray(workloads, workloadToJson)},
                     {"probes", toJsonArray(probes)},
                     {"limits", QJsonObject{{"p95_ms", orNull(limits[Metric::P95])},
                                            {"error_percent", orNull(limits[Metric::FailedPercent])},
                                            {"loss_percent", orNull(limits[Metric::LossPercent])}}},
                     {"repeats", repeats},
                     {"planned_stages", plannedStages},
                     {"stage_length_ms", qint64{stageLength.count()}},
                     {"cpu_budget_cores", orNull(cpuBudget)},
                     {"skipped_workloads", toJsonArray(skippedWorkloads)}};
    if (!machines.isEmpty()) {
        json["machines"] = machines;
    }
    if (search) {
        json["search"] =
            QJsonObject{{"from", search->from}, {"to", search->to}, {"precision_percent", search->precisionPercent}};
    }
    return json;
}

RunOutline RunOutline::fromJson(const QJsonObject& json) {
    RunOutline outline{.workloads = fromJsonArray(json["workloads"], workloadFromJson),
                       .probes = json["probes"].toVariant().toStringList(),
                       .repeats = json["repeats"].toInt(1),
                       .plannedStages = json["planned_stages"].toInt(),
                       .stageLength = Millis(json["stage_length_ms"].toInteger()),
                       .cpuBudget = numberIn(json["cpu_budget_cores"]),
                       .skippedWorkloads = json["skipped_workloads"].toVariant().toStringList(),
                       .machines = json["machines"].toObject()};
    outline.limits = limitsFromJson(json["limits"].toObject());
    if (const QJsonValue search = json["search"]; search.isObject()) {
        outline.search = {search["from"].toInt(), search["to"].toInt(), search["precision_percent"].toDouble()};
    }
    return outline;
}

QJsonObject Annotations::toJson() const {
    return {{"tags", toJsonArray(tags)},
            {"note", note},
            {"marks", toJsonArray(marks, [](const Mark& mark) {
                 return QJsonObject{{"at_s", toSeconds(mark.at)}, {"text", mark.text}};
             })}};
}

Annotations Annotations::fromJson(const QJsonObject& json) {
    return {json["tags"].toVariant().toStringList(), json["note"].toString(),
            fromJsonArray(json["marks"], [](const QJsonValue& mark) {
                return Mark{fromSeconds(mark["at_s"].toDouble()), mark["text"].toString()};
            })};
}

QString RunRecord::title() const {
    return QStringLiteral("#%1 %2").arg(QString::number(id), label.isEmpty() ? name : label);
}

QStringList RunRecord::turns() const {
    QStringList names;
    for (const StageResult& stage : stages) {
        if (!stage.header.turn.isEmpty() && !names.contains(stage.header.turn)) {
            names << stage.header.turn;
        }
    }
    return names;
}

QJsonArray overridesToJson(const QList<Override>& overrides) {
    return toJsonArray(overrides, [](const Override& change) {
        const bool secret = change.source == Override::Source::Environment;
        return QJsonObject{{"key", change.key},
                           {"value", secret ? QJsonValue() : change.value},
                           {"source", overrideSourceName(change.source)}};
    });
}

QList<Override> overridesFromJson(const QJsonValue& json) {
    return fromJsonArray(json, [](const QJsonValue& change) {
        return Override{change["key"].toString(), change["value"].toString(),
                        overrideSourceName.parse(change["source"].toString()).value_or(Override::Source::CommandLine)};
    });
}

} // namespace kneepoint
