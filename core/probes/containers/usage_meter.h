#pragma once

#include "core/metrics/reading.h"

#include <QList>

#include <optional>

namespace kneepoint {

/// One container's or cgroup's counters at one time. What its source does not give stays empty.
struct Usage {
    using Amount = std::optional<double>;

    QString name{};
    /// Changes when it is restarted or replaced, and its counters begin again.
    QString life{};
    /// When it reached us, and the time by the source's own clock.
    Instant taken{};
    double clockSeconds = 0;
    Amount cpuSeconds{};
    Amount quotaCores{};
    Amount periods{};
    Amount throttledPeriods{};
    Amount memoryBytes{};
    Amount memoryLimitBytes{};
    Amount oomKills{};
    Amount pids{};
    Amount pidLimit{};
    Amount networkIn{};
    Amount networkOut{};
    Amount blockRead{};
    Amount blockWritten{};

    /// Limits on all replicas of one group together, as a pod's, a parent cgroup's or a set of cores.
    struct Shared {
        QString group{};
        Amount quotaCores{};
        Amount memoryLimitBytes{};
        Amount pidLimit{};
    };
    Shared shared{};

    /// For counters that come from another source than the replica's name, life and limits.
    void takeIdentityFrom(const Usage& replica);
};

/// How many cores a list such as "0-3,8" names.
Usage::Amount coresInList(const QString& list);

/// As `docker stats` counts it: without the file cache that the kernel would drop first. Zero means not measured.
inline Usage::Amount memoryInUse(Usage::Amount charged, Usage::Amount inactiveFiles) {
    return charged > 0 ? std::optional(*charged - (inactiveFiles < charged ? inactiveFiles.value_or(0) : 0))
                       : std::nullopt;
}

/// Turns the replicas' successive counters into gauges, for each and summed. A sum with a part missing is left out.
class UsageMeter {
public:
    Gauges measure(const QList<Usage>& replicas);

    /// The earliest time that the last gauges cover.
    [[nodiscard]] std::optional<Instant> coversSince() const { return m_coversSince; }

private:
    struct Known {
        Usage usage;
        /// Rates stand until newer counters come.
        Gauges rates;
        Instant ratesSince;
    };

    void advance(Known& known, const Usage& now, Gauges& increases) const;

    QMap<QString, Known> m_known;
    std::optional<Instant> m_coversSince;
};

/// Adds to a counter for one replica, and to the sum.
void addIncrease(Gauges& gauges, const QString& counter, const QString& replica, double amount);

} // namespace kneepoint
