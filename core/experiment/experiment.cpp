#include "core/experiment/experiment.h"

namespace kneepoint {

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

QList<StageHeader> Experiment::stages() const {
    QList<StageHeader> all;
    for (const QString& turn : turns()) {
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
