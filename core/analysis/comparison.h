#pragma once

#include "core/analysis/cpu_cost.h"

namespace kneepoint {

/// A run's figure at one level. Each repeat is one sample; the seconds within a stage are not independent, so they
/// never count as samples.
struct Estimate {
    double mean = 0;
    qsizetype repeats = 0;
    /// Of the 95 % confidence interval; empty for a single stage.
    std::optional<double> margin;
    bool trusted = true;
};

/// From the trusted stages or, if there are none, from the others.
std::optional<Estimate> estimateAt(const CurvePoint& point, const Measure& measure);

enum class Change { Higher, Lower, NoClearDifference, NoiseUnknown };
constexpr EnumNames<Change, 4> changeName{{"higher", "lower", "no_clear_difference", "noise_unknown"}};

/// One run's figure against the first run's.
struct Difference {
    qsizetype run = 0;
    QString workload;
    /// Empty for the whole workload.
    QString step;
    int level = 0;
    Metric metric = metric::throughput;
    std::optional<Estimate> baseline;
    std::optional<Estimate> other;
    /// These are empty unless both figures are there and trusted.
    std::optional<double> amount;
    std::optional<double> percent;
    std::optional<double> margin;
    std::optional<Change> change;
};

/// A setting or a property of the host that is not the same in all runs.
struct InputDifference {
    QString key;
    /// One for each run; empty where it is not set.
    QStringList values;
};

/// What became of one of the baseline's curves in another run.
struct CurveShift {
    qsizetype run = 0;
    QString turn;
    LevelUnit baselineUnit = LevelUnit::Plain;
    LevelUnit unit = LevelUnit::Plain;
    Knee before;
    Knee after;
    std::optional<CpuCosts> cpu;
    /// At the highest level that the baseline holds and both trust.
    QList<StepSlowdown> slowedSteps;
};

struct Comparison {
    QList<RunRecord> runs;
    QList<Findings> findings;
    QList<Difference> differences;
    QList<InputDifference> inputs;
    QList<CurveShift> shifts;
};

/// The first run is the baseline.
Comparison compareRuns(const QList<RunRecord>& runs);

} // namespace kneepoint
