#pragma once

#include "core/analysis/diagnosis.h"

namespace kneepoint {

/// Bad levels in a row that a healthy higher one overturned.
struct Overturned {
    enum class Cause { ColdStart, Outage, Noise };

    Cause cause = Cause::Noise;
    QList<Diagnosis> levels;
};

struct Knee {
    /// The highest healthy level below the knee, or of all if there is no knee.
    std::optional<int> lastGood;
    /// Empty when the curve has no knee.
    std::optional<int> firstBad;
    QList<Symptom> symptoms;
    /// A repeat or the next level shows the same.
    bool confirmed = false;
    /// Under a set rate: what the target delivered at the first bad level, if that lies inside the bracket.
    std::optional<double> capacityEstimate;
    /// The healthy levels below the knee: those that a model may use.
    QList<int> healthyLevels;
    QList<Overturned> overturned;
    /// The first bad level, and those above it that are bad too.
    QList<Diagnosis> degraded;
    /// Levels that lack a figure, and so count as neither good nor bad.
    QList<int> unjudgedLevels;
};

/// How many of the levels lie below the knee: up to the highest healthy one that overturns the bad ones below it.
qsizetype countBelowKnee(const QList<Diagnosis>& diagnoses);

Knee findKnee(const Curve& curve);

} // namespace kneepoint
