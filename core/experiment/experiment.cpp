#include "core/experiment/experiment.h"

namespace kneepoint {

LoadProfile WorkloadSpec::profileOf(const QList<StageHeader>& stages) const {
    QList<Leg> legs;
    for (const StageHeader& stage : stages) {
        legs.append({stage.timing,
                     stage.part && !fixedLevel ? stage.part->slope : Slope::flat(stage.workloadLevels[name]),
                     stage.part && stage.part->reconnects});
    }
    return LoadProfile(legs);
}

QStringList Experiment::turns() const {
    QStringList names;
    for (const WorkloadSpec& workload : workloads) {
        if (eachWorkload && !workload.fixedLevel) {
            names << workload.name;
        }
    }
    return names.isEmpty() ? QStringList{QString()} : names;
}

StageHeader Experiment::stage(const QString& turn, int level, int repeat) const {
    StageHeader header{.level = level, .repeat = repeat, .turn = turn, .timing = timing};
    for (const WorkloadSpec& workload : workloads) {
        if (turn.isEmpty() || workload.name == turn || workload.fixedLevel) {
            header.workloadLevels[workload.name] = workload.fixedLevel.value_or(level);
        }
    }
    return header;
}

QList<StageHeader> Experiment::pass(const QString& turn, int repeat) const {
    QList<StageHeader> all;
    for (const StageHeader& shape : stagesOf(profile, timing.warmup)) {
        StageHeader& header = all.emplace_back(stage(turn, shape.level, repeat));
        header.timing = shape.timing;
        header.part = shape.part;
    }
    return all;
}

QList<int> Experiment::namedLevels() const {
    QList<int> named = search ? QList{search->from, search->to} : levels;
    std::ranges::transform(profile, std::back_inserter(named), &ProfileEntry::level);
    return named;
}

Millis Experiment::plannedLength() const {
    Millis length{0};
    for (const StageHeader& stage : stages()) {
        length += stage.timing.end() + (stage.continues() ? 0ms : cooldown);
    }
    return length;
}

QList<StageHeader> Experiment::stages() const {
    QList<StageHeader> all;
    for (const QString& turn : turns()) {
        for (int repeat = 1; repeat <= repeats; ++repeat) {
            all += pass(turn, repeat);
        }
        for (const int level : levels) {
            for (int repeat = 1; repeat <= repeats; ++repeat) {
                all.append(stage(turn, level, repeat));
            }
        }
    }
    return all;
}

Site Experiment::targetSite() const {
    const auto first = std::ranges::find_if(probes, &ProbeSpec::givesCpu);
    return first == probes.end() ? Site() : first->site;
}

Families usualFamilies(WorkUnit unit) {
    switch (unit) {
    case WorkUnit::Requests:
        return Family::Requests | Family::Journeys;
    case WorkUnit::Connections:
        return Family::Streams;
    case WorkUnit::Tracks:
        return Family::Media;
    case WorkUnit::Plain:
    case WorkUnit::Levels:
        break;
    }
    return family::workloads;
}

} // namespace kneepoint
