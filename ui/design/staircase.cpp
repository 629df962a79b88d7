#include "ui/design/staircase.h"

#include "core/common/text.h"
#include "core/experiment/experiment.h"
#include "ui/theme.h"

namespace kneepoint::ui {

ChartContent staircaseOf(const Experiment& experiment) {
    ChartContent content{.title = Text::tr("Load"),
                         .xTitle = Text::tr("Seconds; warm-up is pale"),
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
    return content;
}

} // namespace kneepoint::ui
