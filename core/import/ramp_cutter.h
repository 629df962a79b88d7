#pragma once

#include "core/import/formats.h"

namespace kneepoint {

struct RequestTotals {
    qint64 requests = 0;
    qint64 failed = 0;
    double totalMs = 0;
    /// Empty if the log has no single requests.
    Histogram latency{};

    void add(Nanos elapsed, bool succeeded);
    void merge(const RequestTotals& other);
    /// The requests, the failures and the latencies. There must be a request.
    [[nodiscard]] Figures figures() const;
};

/// A second or so of another tool's log.
struct LogTick {
    Millis span{0};
    /// Since the epoch.
    Millis start{0};
    RequestTotals begun{};
    RequestTotals ended{};
    /// Requests that were due, but that the tool had no user for.
    double unsent = 0;
    /// How often the users were counted, and the sums of those counts and of their times, in seconds since the epoch.
    double sightings = 0;
    double userSum = 0;
    double timeSum = 0;
    qint64 checks = 0;
    qint64 failedChecks = 0;

    void seeUsers(double users, Millis at);
    void merge(const LogTick& other);
    /// What ended in it, as a frame that ends at that time.
    [[nodiscard]] Frame frame(int sequence, Nanos end) const;
};

/// If the load of the log mostly rose, the run whose stages are slices of that rise. Otherwise null.
std::shared_ptr<Imported> cutRamp(QList<LogTick> ticks, const QString& tool);

} // namespace kneepoint
