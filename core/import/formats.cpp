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
    keepLatenciesInOrder(result.figures);
    result.report["tool"] = result.tool;
    if (result.start) {
        result.report[startKey] = qint64{result.start->count()};
    }
    stage.workloads[unnamedWorkload] = {level, result.figures, {}, {}, result.report};
    const double untimed = result.timesUnanswered ? 0 : result.figures[metric::errorPercent].value_or(0);
    if (result.figures[metric::failedPercent] > untimed) {
        imported.run.warnings
            << (result.timesUnanswered
                    ? Text::tr("As in %1's own reports, these latencies include the requests that failed.")
                    : Text::tr("As in %1's own reports, these latencies include the replies that were errors."))
                   .arg(result.tool);
    }
    if (untimed > 0) {
        imported.run.warnings << Text::tr("%1 leaves requests that got no reply in time out of its latencies, so "
                                          "users waited longer than they show.")
                                     .arg(result.tool);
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

void keepLatenciesInOrder(Figures& figures) {
    QMap<double, Metric> byRank;
    for (const MetricDef& definition : allMetrics()) {
        if (definition.percentile) {
            byRank.insert(*definition.percentile, definition.metric);
        }
    }
    const double slowest = figures[metric::maxLatency].value_or(INFINITY);
    double least = 0;
    for (const Metric metric : std::as_const(byRank)) {
        if (const auto value = figures[metric]) {
            least = std::min(std::max(least, *value), slowest);
            figures.set(metric, least);
        }
    }
}

std::optional<double> millisIn(const QString& text) {
    // A console with another code page turns the sign for micro into other letters.
    static const QRegularExpression part(QStringLiteral(R"(([\d.]+)(ns|us|[^\x00-\x7f]{1,3}s|ms|s|m|h))"));
    static const QMap<QString, double> millisPer{{"ns", 1e-6}, {"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"h", 3.6e6}};
    std::optional<double> millis;
    for (const auto& match : part.globalMatch(text)) {
        millis = millis.value_or(0) + match.captured(1).toDouble() * millisPer.value(match.captured(2), 1e-3);
    }
    return millis;
}

std::optional<Millis> isoTime(const QString& text) {
    const QDateTime time = QDateTime::fromString(text, Qt::ISODateWithMs);
    return time.isValid() ? std::optional(Millis(time.toMSecsSinceEpoch())) : std::nullopt;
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
