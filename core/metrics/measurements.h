#pragma once

#include "core/metrics/figures.h"
#include "core/metrics/stage_course.h"

namespace kneepoint {

/// How one worker fared over the measured window.
struct WorkerUse {
    Nanos span{0};
    std::optional<Nanos> cpu;
    Nanos cpuWait{0};
    Nanos helperCpu{0};
    Nanos helperBusy{0};
    std::optional<double> memoryMib;
    std::optional<Nanos> clockError;
    std::optional<Nanos> startDelay;
    Histogram lag;
};

/// What arrived in each second of the measured window. Crediting the replies that drain afterwards would show an
/// overloaded server keeping up.
struct Rates {
    QMap<SeriesKey, double> counters;
    /// Of the values that each histogram gained.
    QMap<SeriesKey, double> histograms;
};

/// A workload's merged counters and histograms, from which every one of its figures is derived.
struct Measurements {
    Tally measured{};
    Tally warmup{};
    /// Empty if no worker reached the measured window.
    std::optional<Rates> rates{};
    /// Those that reached it.
    QList<WorkerUse> workers{};
    LossBasis lossBasis = LossBasis::Packets;
    /// It covers one tick of a chart and not a stage.
    bool isOneTick = false;
    StageCourse course{};
    /// The longest that any worker covered of each.
    Nanos span{0};
    Nanos warmupSpan{0};
    /// The sum of each worker's highest.
    std::optional<qint64> backlog{};

    [[nodiscard]] std::optional<double> rateOf(const SeriesKey& counter) const;
    [[nodiscard]] Figures figures(const QList<Metric>& metrics) const;
    /// Every figure that a workload can have.
    [[nodiscard]] Figures figures() const;

    /// The steps, journeys or codes that were counted, in order.
    [[nodiscard]] QList<SeriesKey> keysWith(SeriesLabel label) const;
    [[nodiscard]] QMap<QString, qint64> countsBy(SeriesLabel label) const;
    /// One step or journey, as if it were a workload of its own.
    [[nodiscard]] Measurements ofStep(const SeriesKey& step) const;

    /// The same for the participants on one client network.
    [[nodiscard]] Measurements ofNetwork(const SeriesKey& network) const;

    /// Without the workers, whose own figures a stage keeps.
    [[nodiscard]] QJsonObject toJson() const;
    /// Throws Error if it is damaged.
    static Measurements fromJson(const QJsonValue& json);
};

} // namespace kneepoint
