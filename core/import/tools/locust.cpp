#include "core/analysis/figure_rows.h"
#include "core/common/error.h"
#include "core/common/text.h"
#include "core/import/csv_log.h"
#include "core/import/ramp_cutter.h"

namespace kneepoint {
namespace {

constexpr qsizetype mostLocustSteps = 100;
constexpr int mostHistoryRows = 100'000;

/// `prefix` is "Total " for the history's running totals, and empty for the final statistics.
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
        figures.set(metric, withPercentiles ? csv.number(csv.column(name)) : std::nullopt);
    }
    keepLatenciesInOrder(figures);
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

struct HistoryRow {
    /// The time counts from the Unix epoch.
    Millis at{0};
    double users = 0;
    Figures totals{};
    bool hasPercentiles = false;

    [[nodiscard]] double requests() const { return totals[metric::requests].value_or(0); }
};

/// The rows of one test, since its totals were last reset.
class LocustHistory {
public:
    LocustHistory(const HistoryRow& first, bool followsReset) : m_last(first), m_followsReset(followsReset) {
        m_ticks << LogTick{.start = first.at, .ended = addedBetween({}, first.totals)};
        count(first);
    }

    void add(const HistoryRow& row) {
        LogTick tick{.span = row.at - m_last.at, .start = m_last.at, .ended = addedBetween(m_last.totals, row.totals)};
        // Locust also writes rows without users, before and after a test. The test ended partway through the first row
        // after it.
        if (row.users == 0) {
            tick.span = std::min(tick.span, timeFor(tick.ended.requests, m_ticks.last()));
        }
        // The test began, or was reset, some time before its first row.
        if (m_rows == 1) {
            m_ticks.first().span = std::min(tick.span, timeFor(m_ticks.first().ended.requests, tick));
            m_ticks.first().start -= m_ticks.first().span;
            m_length = m_ticks.first().span;
        }
        tick.seeUsers(row.users, row.at);
        tick.begun = tick.ended;
        if (tick.span > 0ms && m_ticks.size() < mostHistoryRows) {
            m_ticks << tick;
        } else if (row.users > 0 || tick.ended.requests > 0) {
            // Rows are stamped in whole seconds, so two may have the same time.
            m_ticks.last().merge(tick);
        }
        m_length += tick.span;
        m_last = row;
        count(row);
    }

    [[nodiscard]] const HistoryRow& last() const { return m_last; }

    [[nodiscard]] Imported result() const {
        ToolResult result{locustKind, LevelUnit::Users, m_peakUsers, toSeconds(m_length), m_last.totals};
        const double failures = failuresIn(result.figures);
        result.figures.set(metric::throughput, (m_last.requests() - failures) / *result.seconds);
        result.figures.set(metric::activeUsers, meanUsersIn(m_ticks));
        result.report = {{"failed_requests", failures}, {"rows", m_rows}, {"rows_without_percentiles", m_emptyRows}};
        result.start = m_ticks.value(m_ticks.first().span > 0ms ? 0 : 1).start;
        Imported imported = runOf(result);
        Millis end{0};
        for (int sequence = 0; const LogTick& tick : m_ticks) {
            end += tick.span;
            imported.seconds.add(WorkerFrame{0, unnamedWorkload, 0, tick.frame(sequence++, end)});
        }
        imported.ramp = m_ticks.size() < mostHistoryRows ? cutRamp(m_ticks, locustKind, false) : nullptr;
        if (m_userSum < steadyShare * m_peakUsers * m_activeRows) {
            imported.run.warnings << changingLoadWarning();
        }
        if (m_followsReset) {
            imported.run.warnings << Text::tr(
                "Locust's statistics were reset during the test, so what came before is left out.");
        }
        return imported;
    }

private:
    /// Estimates how long the requests took at the rate of a neighbouring tick, up to that tick's length.
    static Millis timeFor(qint64 requests, const LogTick& neighbour) {
        const double share =
            static_cast<double>(requests) / static_cast<double>(std::max<qint64>(1, neighbour.ended.requests));
        return std::chrono::round<Millis>(std::min(share, 1.0) * neighbour.span);
    }

    void count(const HistoryRow& row) {
        if (++m_rows == 1) {
            m_ticks.first().seeUsers(row.users, row.at);
            m_ticks.first().begun = m_ticks.first().ended;
        }
        m_emptyRows += row.hasPercentiles ? 0 : 1;
        m_activeRows += row.users > 0 ? 1 : 0;
        m_userSum += row.users;
        m_peakUsers = std::max(m_peakUsers, row.users);
    }

    HistoryRow m_last;
    bool m_followsReset;
    QList<LogTick> m_ticks;
    Millis m_length{0};
    int m_rows = 0;
    int m_emptyRows = 0;
    int m_activeRows = 0;
    double m_userSum = 0;
    double m_peakUsers = 0;
};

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
    throw InputError(Text::tr("it has no `%1` row; the file may have been cut off").arg("Aggregated"));
}

QList<Imported> readLocustHistory(TextSource& source) {
    constexpr double latestSecond = 4e9;
    constexpr Millis longestGapInATest = 10s;
    CsvLog csv(source, "User Count");
    const qsizetype time = csv.requiredColumn("Timestamp");
    QList<Imported> tests;
    std::optional<LocustHistory> history;
    const auto endTest = [&] {
        if (history && history->last().requests() > 0) {
            tests << history->result();
        }
    };
    // If the history has a row for each request's name, its percentiles cover only the last seconds, so they are not
    // used.
    bool cumulative = true;
    while (csv.next()) {
        cumulative = cumulative && isTotal(csv);
        if (!isTotal(csv)) {
            continue;
        }
        if (csv.requiredNumber(time) > latestSecond) {
            source.reject(Text::tr("`Timestamp` must be the seconds since 1970"));
        }
        const HistoryRow row{std::chrono::round<Millis>(Seconds(csv.requiredNumber(time))),
                             csv.requiredNumber(csv.column("User Count")), figuresOf(csv, "Total ", cumulative),
                             csv.number(csv.column("50%")).has_value()};
        const HistoryRow before = history ? history->last() : HistoryRow();
        if (history && row.requests() >= before.requests()) {
            if (row.at < before.at) {
                source.reject(Text::tr("the time goes back while the totals go on; put the rows in the order of time"));
            }
            history->add(row);
            continue;
        }
        // Totals that begin again under running users were reset, as `--reset-stats` does once all have started.
        const bool isReset =
            before.users > 0 && row.users > 0 && row.at >= before.at && row.at - before.at <= longestGapInATest;
        if (!isReset) {
            endTest();
        }
        history.emplace(row, isReset);
    }
    endTest();
    return tests.isEmpty() ? throw InputError(Text::tr("it holds no requests")) : tests;
}

} // namespace kneepoint
