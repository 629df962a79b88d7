#include "core/experiment/run_record.h"

#include "core/common/json.h"
#include "core/common/text.h"
#include "core/experiment/hosts.h"
#include "core/experiment/thresholds.h"

namespace kneepoint {
namespace {

constexpr std::array familyNames{std::pair{Family::Requests, "requests"}, std::pair{Family::Streams, "streams"},
                                 std::pair{Family::Journeys, "journeys"}, std::pair{Family::Media, "media"},
                                 std::pair{Family::ReportedMedia, "reported_media"}};

QJsonArray familiesToJson(Families families) {
    QJsonArray names;
    for (const auto& [family, name] : familyNames) {
        if (families.testFlag(family)) {
            names << name;
        }
    }
    return names;
}

/// Release 0.1 stored only a workload's kind, so this is what its kinds would have declared.
QJsonObject declaredByKind(const QString& kind) {
    static const QMap<QString, QJsonObject> declared{
        {"lk", {{"families", QJsonArray{"reported_media"}}, {"caveats", QJsonArray{"counts_discarded_frames"}}}},
        {"sse", {{"caveats", QJsonArray{"paced_by_server"}}}},
        {"k6", {{"caveats", QJsonArray{"hides_unfinished_work"}}}}};
    return declared.value(kind);
}

void readDeclared(const QJsonObject& declared, WorkloadOutline& workload) {
    for (const auto& [family, name] : familyNames) {
        workload.families.setFlag(family, declared["families"].toArray().contains(name));
    }
    for (const auto& name : declared["caveats"].toArray()) {
        if (const auto caveat = kindCaveatName.parse(name.toString())) {
            workload.caveats << *caveat;
        }
    }
}

QJsonObject workloadToJson(const WorkloadOutline& workload) {
    return {{"name", workload.name},
            {"kind", workload.kind},
            {"level_unit", levelUnitName(workload.levelUnit)},
            {"work_unit", workUnitName(workload.workUnit)},
            {"fixed_level", workload.fixedLevel},
            {"think_time_ms", qint64{workload.thinkTime.count()}},
            {"mean_ramp_time_ms", qint64{workload.meanRampTime.count()}},
            {"local", workload.local},
            {"tracks_each", workload.tracksEach},
            {"families", familiesToJson(workload.measures())},
            {"caveats", toJsonArray(workload.caveats, kindCaveatName)},
            {"random_arrivals", workload.arrivesAtRandom},
            {"room_model", workload.rooms ? workload.rooms->toJson() : QJsonValue()}};
}

WorkloadOutline workloadFromJson(const QJsonValue& json) {
    WorkloadOutline workload{.name = json["name"].toString(),
                             .kind = json["kind"].toString(),
                             .levelUnit = levelUnitName.parse(json["level_unit"].toString()).value_or(LevelUnit::Plain),
                             .workUnit = workUnitName.parse(json["work_unit"].toString()).value_or(WorkUnit::Plain),
                             .fixedLevel = json["fixed_level"].toBool(),
                             .thinkTime = Millis(json["think_time_ms"].toInteger()),
                             .local = json["local"].toBool(),
                             .tracksEach = json["tracks_each"].toInt(2),
                             .arrivesAtRandom = json["random_arrivals"].toBool(),
                             .meanRampTime = Millis(json["mean_ramp_time_ms"].toInteger())};
    if (json["room_model"].isObject()) {
        workload.rooms = RoomModel::fromJson(json["room_model"]);
    }
    readDeclared(json["families"].isArray() ? json.toObject() : declaredByKind(workload.kind), workload);
    return workload;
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
    RunOutline outline{.thresholds = experiment.thresholds,
                       .search = experiment.search,
                       .repeats = experiment.repeats,
                       .plannedStages = static_cast<int>(experiment.stages().size()),
                       .stageLength = experiment.stageLength(),
                       .profileLength =
                           experiment.profile.isEmpty() ? std::nullopt : std::optional(experiment.plannedLength()),
                       .cpuBudget = experiment.demoCpuCores,
                       .skippedWorkloads = experiment.skippedWorkloads};
    for (const WorkloadSpec& workload : experiment.workloads) {
        const WorkloadTraits& traits = workload.traits;
        outline.workloads.append({workload.name, workload.kind, traits.levelUnit, traits.workUnit,
                                  workload.fixedLevel.has_value(), traits.thinkTime,
                                  std::ranges::any_of(traits.hosts, isLoopback), traits.tracksEach, traits.families,
                                  traits.caveats, traits.arrivesAtRandom, traits.rooms, traits.meanRampTime});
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
    QList<Threshold> written = thresholds;
    written.removeIf([](const Threshold& threshold) { return threshold.isLimit; });
    QJsonObject json{{"workloads", toJsonArray(workloads, workloadToJson)},
                     {"probes", toJsonArray(probes)},
                     {"limits", limitsToJson(thresholds)},
                     {"thresholds", toJsonArray(written, &Threshold::toJson)},
                     {"repeats", repeats},
                     {"planned_stages", plannedStages},
                     {"stage_length_ms", qint64{stageLength.count()}},
                     {"cpu_budget_cores", orNull(cpuBudget)},
                     {"skipped_workloads", toJsonArray(skippedWorkloads)}};
    if (profileLength) {
        json["profile_length_ms"] = qint64{profileLength->count()};
    }
    if (!unreadColumns.isEmpty()) {
        json["unread_columns"] = toJsonArray(unreadColumns);
    }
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
                       .machines = json["machines"].toObject(),
                       .unreadColumns = json["unread_columns"].toVariant().toStringList()};
    outline.thresholds =
        fromJsonArray(json["thresholds"], Threshold::fromJson) + limitsFromJson(json["limits"].toObject());
    if (const QJsonValue length = json["profile_length_ms"]; length.isDouble()) {
        outline.profileLength = Millis(length.toInteger());
    }
    if (const QJsonValue search = json["search"]; search.isObject()) {
        outline.search = {search["from"].toInt(), search["to"].toInt(), search["precision_percent"].toDouble()};
    }
    return outline;
}

QJsonObject Verification::toJson() const {
    return {{"run", run},   {"workload", textOrNull(turn)}, {"cores", cores}, {"promised", promised},
            {"held", held}, {"degraded", degraded}};
}

Verification Verification::fromJson(const QJsonValue& json) {
    return {json["run"].toInteger(),
            json["workload"].toString(),
            json["cores"].toDouble(),
            json["promised"].toDouble(),
            std::max(0.0, json["held"].toDouble()),
            json["degraded"].toBool()};
}

QJsonObject Annotations::toJson() const {
    QJsonObject json{{"tags", toJsonArray(tags)},
                     {"note", note},
                     {"marks", toJsonArray(marks, [](const Mark& mark) {
                          return QJsonObject{{"at_s", toSeconds(mark.at)}, {"text", mark.text}};
                      })}};
    if (!sizing.isEmpty()) {
        json["sizing"] = sizing;
    }
    if (!verifications.isEmpty()) {
        json["verifications"] = toJsonArray(verifications, &Verification::toJson);
    }
    return json;
}

Annotations Annotations::fromJson(const QJsonObject& json) {
    return {json["tags"].toVariant().toStringList(), json["note"].toString(),
            fromJsonArray(json["marks"],
                          [](const QJsonValue& mark) {
                              return Mark{fromSeconds(mark["at_s"].toDouble()), mark["text"].toString()};
                          }),
            json["sizing"].toObject(), fromJsonArray(json["verifications"], Verification::fromJson)};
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
