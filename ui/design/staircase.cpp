#include "ui/design/staircase.h"

#include "core/common/text.h"
#include "core/experiment/experiment.h"
#include "core/wording/plan_words.h"

namespace kneepoint::ui {

ChartContent staircaseOf(const Experiment& experiment) {
    ChartContent content{.title = Text::tr("Load"),
                         .xTitle = Text::tr("Time (s); warm-up is pale"),
                         .emptyText = Text::tr("Give levels and a duration to see the plan.")};
    if (experiment.search) {
        content.emptyText =
            Text::tr("A search from %1 to %2 chooses each level from the results so far. A stage takes %3.")
                .arg(QString::number(experiment.search->from), QString::number(experiment.search->to),
                     formatDuration(experiment.stageLength()));
    }
    const QList<StageHeader> stages = experiment.stages();
    if (stages.isEmpty()) {
        return content;
    }
    Millis start{0};
    for (const StageHeader& stage : stages) {
        const double measuredFrom = toSeconds(start + stage.timing.warmup);
        content.bands.append({toSeconds(start), measuredFrom, faded(colour::accent, 0.25F), {}, stage.level});
        content.bands.append({measuredFrom, toSeconds(start + stage.timing.end()), faded(colour::accent, 0.8F),
                              QString::number(stage.level), stage.level});
        start += experiment.stageLength();
    }
    content.title =
        Text::tr("%n stage(s) in about %1", nullptr, static_cast<int>(stages.size())).arg(formatDuration(start));
    content.xRange = {0, toSeconds(start)};
    const auto leader =
        std::ranges::find_if(experiment.workloads, [](const WorkloadSpec& workload) { return !workload.fixedLevel; });
    content.lines = {
        {levelAxisTitle(leader == experiment.workloads.end() ? LevelUnit::Plain : leader->traits.levelUnit),
         colour::accent}};
    content.logYBeyond = 50;
    return content;
}

QString forecastOf(const Experiment& experiment) {
    const int highest = std::ranges::max(experiment.levels + QList{experiment.search.value_or(SearchSpec()).to});
    QStringList sentences;
    for (const WorkloadSpec& workload : experiment.workloads) {
        const int level = workload.fixedLevel.value_or(highest);
        if (workload.traits.forecast && level >= workload.traits.lowestLevel && level <= workload.traits.highestLevel) {
            const Forecast forecast = workload.traits.forecast(level);
            const QString tracks = Text::tr("%1 at %2: %n track(s)", nullptr, static_cast<int>(forecast.tracks))
                                       .arg(workload.name, describeLevel(level, workload.traits.levelUnit));
            sentences << (forecast.mbitPerSecond
                              ? Text::tr("%1, %2 Mbit/s")
                                    .arg(tracks, formatNumber(forecast.mbitPerSecond, NumberStyle::Local))
                              : tracks);
        }
    }
    return (sentences + describeLogins(experiment)).join("; ");
}

} // namespace kneepoint::ui
