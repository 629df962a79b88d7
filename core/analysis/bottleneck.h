#pragma once

#include "core/analysis/knee.h"

namespace kneepoint {

/// What stopped the target at its knee, and how that shows.
struct Bottleneck {
    enum class Kind {
        Cpu,
        CpuQuota,
        SingleThread,
        Concurrency,
        RateLimit,
        Connections,
        Memory,
        Disk,
        Network,
        Database,
        Unknown
    };

    /// Each comment says what `value` and `other` hold.
    enum class Sign {
        OomKills,         // Kills.
        MemoryStalls,     // Percent of the time; the limit in MiB.
        HotThreads,       // Percent of a core; how many threads.
        Throttled,        // Cores used; the quota.
        FullCores,        // Cores used; those that there are.
        LockWaits,        // Waiting sessions; active ones.
        DatabaseIo,       // The same.
        DiskWaits,        // Percent of the time.
        FullLink,         // Percent of its speed.
        DroppedDatagrams, // A second.
        Retransmits,      // Percent of the segments.
        SlowTransfer,     // Milliseconds after the first byte; Mbit/s for each reply.
        SlowConnect,      // Milliseconds; those at a light load.
        RefusingRate,     // Successes a second; the status of the others.
        DelayingRate,     // Successes a second; milliseconds at a light load.
        RefusingCount,    // Requests at once.
        Starved,          // Connections that are served; all of them.
        FullFiles,        // Open files; their limit.
        FullDatabase,     // Connections; their limit.
        ListenOverflows,  // A second.
        Pool,             // Requests at once, or 0 if a queue hid that; cores used.
        // These name no bottleneck.
        Refusing, // Successes a second; requests at once.
        Queueing, // Requests at once.
        NoBaseline,
        Nothing
    };

    Sign sign = Sign::Nothing;
    /// The probe or the workload that showed it.
    QString source{};
    double value = 0;
    double other = 0;
    /// The program or the step, if one stands out.
    QString part{};
    int level = 0;
    /// Of an unknown one: what was measured and found far from its limit.
    QList<Kind> ruledOut{};

    [[nodiscard]] Kind kind() const;
    /// The probe's series or the metric that shows it over time; empty if the replies' statuses do, or nothing does.
    [[nodiscard]] QString series() const;
};
constexpr EnumNames<Bottleneck::Kind, 11> bottleneckKindName{{"cpu", "cpu_quota", "single_thread", "concurrency",
                                                              "rate_limit", "connections", "memory", "disk", "network",
                                                              "database", "unknown"}};

/// Empty without a knee.
std::optional<Bottleneck> findBottleneck(const RunRecord& run, const Curve& curve, const Knee& knee);

} // namespace kneepoint
