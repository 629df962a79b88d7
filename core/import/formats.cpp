#include "core/import/formats.h"

#include "core/analysis/figure_rows.h"
#include "core/common/error.h"
#include "core/common/text.h"
#include "core/common/tokens.h"
#include "core/experiment/schema.h"
#include <cmath>

namespace kneepoint {

Imported runOf(ToolResult result) {
    constexpr double longestSeconds = 31 * 86'400;
    if (result.level > highestLevel || result.seconds > longestSeconds) {
        throw InputError(Text::tr("its level is above %1, or it spans more than 31 days").arg(highestLevel));
    }
    Imported imported;
    imported.run.outline.workloads = {
        {.name = unnamedWorkload, .kind = result.tool, .levelUnit = result.unit, .workUnit = WorkUnit::Requests}};
    const auto level = static_cast<int>(std::lround(std::max(0.0, result.level.value_or(0))));
    StageResult& stage = imported.run.stages.emplace_back();
    stage.header.level = level;
    stage.measured = fromSeconds(std::max(0.0, result.seconds.value_or(0)));
    stage.header.timing.duration = std::chrono::round<Millis>(stage.measured);
    stage.complete = true;
    result.figures.set(metric::units, result.figures[metric::throughput]);
    result.report["tool"] = result.tool;
    stage.workloads[unnamedWorkload] = {level, result.figures, {}, {}, result.report};
    if (result.figures[metric::failedPercent] > 0) {
        imported.run.warnings
            << Text::tr("As in %1's own reports, these latencies include the requests that failed.").arg(result.tool);
    }
    return imported;
}

StageResult& stageOf(Imported& imported) {
    return imported.run.stages.first();
}

WorkloadResult& workloadOf(Imported& imported) {
    return stageOf(imported).workloads.first();
}

void setCounts(Figures& figures, std::optional<double> requests,
               const QList<std::pair<Metric, std::optional<double>>>& failures) {
    if (requests.value_or(0) <= 0) {
        throw InputError(Text::tr("it holds no requests"));
    }
    figures.set(metric::requests, requests);
    for (const auto& [metric, count] : failures) {
        if (count) {
            figures.set(metric, std::clamp(100 * *count / *requests, 0.0, 100.0));
        }
    }
}

QString changingLoadWarning() {
    return Text::tr(
        "The number of users changed during the test. The level is their peak, but the figures are over all of it.");
}

QString safeLabel(QStringView label) {
    static const QRegularExpression credentials(R"((?<=://)(?:[^/@\s]*|[^/@\s:]*:(?!\d+/)[^@\s]*)@|[?#;]\S*=.*)");
    return withoutTokens(label.toString().remove(credentials)).simplified().left(200);
}

} // namespace kneepoint
