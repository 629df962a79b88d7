#pragma once

#include "core/experiment/field.h"
#include "core/metrics/load_profile.h"

namespace kneepoint {

/// The first line that a worker reads: its share of one workload in one stage, or in the stages of a profile.
struct WorkerConfig {
    QString kind{};
    /// The whole workload's level, which its workers divide. In a profile it is the highest.
    int level = 1;
    int worker = 0;
    int workers = 1;
    /// Random, and the same for all of a workload's workers in one stage.
    std::uint32_t seed = 0;
    /// The same in every run of the experiment, for this workload and stage.
    std::uint32_t dataSeed = 0;
    /// The rows of data that this worker's predecessors in the run took.
    qint64 drawnBefore = 0;
    StageTiming timing{};
    Settings settings{};
    /// Do everything once, and tell what is sent and received.
    bool trial = false;
    /// Added to the worker's monotonic clock, it gives the one that the workload's workers share.
    Nanos clockOffset{0};
    /// If it is given, it takes the place of `timing`.
    std::optional<LoadProfile> profile{};

    [[nodiscard]] LoadProfile load() const { return profile.value_or(LoadProfile(level, timing)); }

    /// How many of `total` things this worker takes: those numbered `worker`, `worker + workers` and so on.
    [[nodiscard]] int shareOf(int total) const { return (total - worker + workers - 1) / workers; }

    [[nodiscard]] QJsonObject toJson() const;
    /// Throws Error when the version or a value is wrong.
    static WorkerConfig fromJson(const QJsonObject& json);
};

} // namespace kneepoint
