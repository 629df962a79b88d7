#pragma once

#include "core/import/formats.h"

namespace kneepoint {

struct RequestTotals {
    qint64 requests = 0;
    qint64 failed = 0;
    double totalMs = 0;
    /// The histogram is empty if the log does not list single requests.
    Histogram latency{};

    void add(Nanos elapsed, bool succeeded);
    void merge(const RequestTotals& other);
    /// Returns the figures for requests, failures and latency. There must be at least one request.
    [[nodiscard]] Figures figures() const;
};

/// A second or so of another tool's log.
struct LogTick {
    Millis span{0};
    /// The time counts from the Unix epoch.
    Millis start{0};
    RequestTotals begun{};
    RequestTotals ended{};
    /// Requests that were due, but that the tool had no user for.
    double unsent = 0;
    /// `sightings` is how often the tool counted its users. The sums are of those counts, and of their times in seconds
    /// since the epoch.
    double sightings = 0;
    double userSum = 0;
    double timeSum = 0;
    qint64 checks = 0;
    qint64 failedChecks = 0;

    void seeUsers(double users, Millis at);
    void merge(const LogTick& other);
    /// Returns the requests that ended in this tick, as a frame that ends at `end`.
    [[nodiscard]] Frame frame(int sequence, Nanos end) const;
};

/// The users of a log as a mean over time. It is empty if the log does not count them, or is too short to tell.
std::optional<double> meanUsersIn(const QList<LogTick>& ticks);

/// Returns a run whose stages are the steps or the slices of the log's rising load, or null if the load did not mostly
/// rise. `isKnownRate` says that the log shows by other means that the tool kept a rate.
std::shared_ptr<Imported> cutRamp(QList<LogTick> ticks, const QString& tool, bool isKnownRate);

} // namespace kneepoint
