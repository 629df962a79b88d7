#include "core/analysis/figure_rows.h"
#include "core/common/error.h"
#include "core/common/text.h"
#include "core/import/csv_log.h"
#include "core/import/ramp_cutter.h"

namespace kneepoint {
namespace {

constexpr qsizetype mostLocustSteps = 100;
constexpr int mostHistoryRows = 100'000;

/// `prefix` is that of the history's running totals.
Figures figuresOf(const CsvLog& csv, const QString& prefix, bool withPercentiles) {
    Figures figures;
    const double requests = csv.requiredNumber(csv.requiredColumn(prefix + "Request Count"));
    if (requests == 0) {
        return figures;
    }
    setCounts(figures, requests,
              {{metric::failedPercent, csv.requiredNumber(csv.requiredColumn(prefix + "Failure Count"))}});
    for (const auto& [metric, name] : {std::pair{metric::p50, "Median"},
                                       {metric::meanLatency, "Average"},
                                       {metric::minLatency, "Min"},
                                       {metric::maxLatency, "Max"}}) {
        figures.set(metric, csv.number(csv.column(prefix + name + " Response Time")));
    }
    for (const auto& [metric, name] :
         {std::pair{metric::p75, "75%"}, {metric::p90, "90%"}, {metric::p95, "95%"}, {metric::p99, "99%"}}) {
        // Locust rounds them to two digits, which can be above the slowest request.
        const auto value = withPercentiles ? csv.number(csv.column(name)) : std::nullopt;
        figures.set(metric,
                    value && figures[metric::maxLatency] ? std::min(value, figures[metric::maxLatency]) : value);
    }
    return figures;
}

bool isTotal(const CsvLog& csv) {
    const QStringView name = csv.text(csv.column("Name"));
    return name.compare(u"Aggregated", Qt::CaseInsensitive) == 0 || name.compare(u"Total", Qt::CaseInsensitive) == 0;
}

double failuresIn(const Figures& figures) {
    return std::round(figures[metric::requests].value_or(0) * figures[metric::failedPercent].value_or(0) / 100);
}

/// What came between two rows of running totals.
RequestTotals addedBetween(const Figures& before, const Figures& after) {
    const auto requestsIn = [](const Figures& figures) { return figures[metric::requests].value_or(0); };
    const auto timeIn = [&](const Figures& figures) {
        return requestsIn(figures) * figures[metric::meanLatency].value_or(0);
    };
    const qint64 requests = std::llround(requestsIn(after) - requestsIn(before));
    return {requests, std::clamp<qint64>(std::llround(failuresIn(after) - failuresIn(before)), 0, requests),
            std::max(0.0, timeIn(after) - timeIn(before))};
}

} // namespace

Imported readLocustStats(TextSource& source) {
    CsvLog csv(source, "Request Count");
    QList<StepResult> steps;
    while (csv.next()) {
        ToolResult result{locustKind, LevelUnit::Users, {}, {}, figuresOf(csv, {}, true)};
        if (!isTotal(csv)) {
            if (steps.size() < mostLocustSteps) {
                steps.append({static_cast<int>(steps.size()),
                              safeLabel(QString(csv.text(csv.column("Type")).toString() + ' ' +
                                                csv.text(csv.column("Name")).toString())),
                              result.figures});
            }
            continue;
        }
        setCounts(result.figures, result.figures[metric::requests], {});
        if (const double rate = csv.number(csv.column("Requests/s")).value_or(0); rate > 0) {
            result.seconds = *result.figures[metric::requests] / rate;
            result.figures.set(metric::throughput, rate * (1 - *result.figures[metric::failedPercent] / 100));
        }
        result.report = {{"failed_requests", failuresIn(result.figures)}};
        Imported imported = runOf(result);
        workloadOf(imported).steps = steps;
        return imported;
    }
    throw InputError(Text::tr("it has no `Aggregated` row; the file may have been cut off"));
}

Imported readLocustHistory(TextSource& source) {
    CsvLog csv(source, "User Count");
    const qsizetype time = csv.requiredColumn("Timestamp");
    ToolResult result{locustKind, LevelUnit::Users};
    RunSeconds seconds;
    QList<LogTick> ticks;
    std::optional<double> start;
    double userSum = 0;
    int rows = 0;
    int emptyRows = 0;
    // With a row for each request's name, the percentiles are those of the last seconds only.
    bool cumulative = true;
    while (csv.next()) {
        cumulative = cumulative && isTotal(csv);
        if (!isTotal(csv)) {
            continue;
        }
        const double users = csv.requiredNumber(csv.column("User Count"));
        start = start.value_or(csv.requiredNumber(time));
        const double now = csv.requiredNumber(time) - *start;
        const Figures before = std::exchange(result.figures, figuresOf(csv, "Total ", cumulative));
        const double requests = result.figures[metric::requests].value_or(0) - before[metric::requests].value_or(0);
        if (requests < 0 || now < result.seconds.value_or(0) || now > 1e7) {
            source.reject(Text::tr("the totals or the times start again; import each test on its own"));
        }
        LogTick tick{.span = std::chrono::round<Millis>(Seconds(now - std::exchange(result.seconds, now).value_or(0))),
                     .ended = addedBetween(before, result.figures)};
        tick.start = std::chrono::round<Millis>(Seconds(now)) - tick.span;
        tick.seeUsers(users, tick.start + tick.span);
        tick.begun = tick.ended;
        if (++rows <= mostHistoryRows) {
            seconds.add(WorkerFrame{0, unnamedWorkload, 0, tick.frame(rows - 1, fromSeconds(now))});
            // Rows are stamped in whole seconds, so two may have the same time.
            if (tick.span > 0ms || ticks.isEmpty()) {
                ticks << tick;
            } else {
                ticks.last().merge(tick);
            }
        }
        emptyRows += csv.number(csv.column("50%")) ? 0 : 1;
        result.level = std::max(result.level.value_or(0), users);
        userSum += users;
    }
    setCounts(result.figures, result.figures[metric::requests], {});
    result.figures.set(metric::throughput,
                       (*result.figures[metric::requests] - failuresIn(result.figures)) / *result.seconds);
    result.report = {
        {"failed_requests", failuresIn(result.figures)}, {"rows", rows}, {"rows_without_percentiles", emptyRows}};
    Imported imported = runOf(result);
    imported.seconds = seconds;
    imported.ramp = rows <= mostHistoryRows ? cutRamp(ticks, locustKind) : nullptr;
    if (userSum < steadyShare * *result.level * rows) {
        imported.run.warnings << changingLoadWarning();
    }
    return imported;
}

} // namespace kneepoint
