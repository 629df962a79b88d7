#pragma once

#include "core/import/ramp_cutter.h"
#include <QHash>
#include <map>
#include <unordered_map>

namespace kneepoint {

struct LoggedRequest {
    /// Since the epoch.
    Millis end{0};
    double milliseconds = 0;
    bool succeeded = false;
    /// Zero if no reply came; empty if the log does not say.
    std::optional<int> status{};
    QStringView label{};
};

/// Adds up a log of single requests in bounded memory. Like the tools that write such logs, it takes latency over all
/// of them.
class RequestLog {
public:
    void add(const LoggedRequest& request);
    /// One sighting of how many users were active.
    void addUsers(double users, Millis at);
    void addCheck(bool passed, Millis at);
    /// Iterations that the tool had no user for, and those that it did run.
    void addDropped(double iterations, Millis at);
    void addIteration() { ++m_iterations; }
    [[nodiscard]] bool isEmpty() const { return m_all.requests == 0; }
    [[nodiscard]] Imported result(const QString& tool) const;

private:
    RequestTotals& countsOf(QStringView label);
    /// Times are since the epoch.
    LogTick& tickAt(Millis time);
    void widenTicks();
    [[nodiscard]] std::optional<double> percentile(double percent) const;
    void addSteps(WorkloadResult& workload) const;
    void addTicks(RunSeconds& seconds) const;
    /// Without gaps, or none if the log is mostly gaps.
    [[nodiscard]] QList<LogTick> course() const;

    RequestTotals m_all;
    /// How often each latency came up, until there are too many different ones.
    std::unordered_map<double, qint64> m_exact;
    bool m_isExact = true;
    qint64 m_withStatus = 0;
    std::map<int, qint64> m_statuses;
    qint64 m_unanswered = 0;
    qint64 m_non2xx = 0;
    Millis m_first = Millis::max();
    Millis m_last{0};
    Millis m_lastBegun{0};
    double m_iterations = 0;
    qint64 m_checks = 0;
    qint64 m_failedChecks = 0;
    double m_peakUsers = 0;
    double m_userSum = 0;
    double m_sightings = 0;
    QStringList m_labels;
    std::vector<RequestTotals> m_steps;
    QHash<QString, qsizetype> m_stepOf;
    std::map<qint64, LogTick> m_ticks;
    Millis m_tickLength = 1s;
};

} // namespace kneepoint
