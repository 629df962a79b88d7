#pragma once

#include "core/analysis/diagnosis.h"

namespace kneepoint {

/// Consecutive bad levels that do not count as the knee, because a higher level was healthy.
struct Overturned {
    enum class Cause { ColdStart, Outage, Noise };

    Cause cause = Cause::Noise;
    QList<Diagnosis> levels;
};

struct Knee {
    /// The highest healthy level below the knee, or in the whole curve if there is no knee. Slices that lag are passed
    /// over, so in a ramp of journeys `healthyLevels` may go on above it.
    std::optional<int> lastGood;
    /// Empty when the curve has no knee.
    std::optional<int> firstBad;
    QList<Symptom> symptoms;
    /// The first bad level's stages that are bad on their own.
    QList<AssessedStage> badRepeats;
    /// Whether there are several of those, or a higher level is bad too.
    bool confirmed = false;
    /// For a set rate, this is what the target delivered at the first bad level, if that lies between `lastGood` and
    /// `firstBad`.
    std::optional<double> capacityEstimate;
    /// The healthy levels below the knee, which are the only ones that a model may use.
    QList<int> healthyLevels;
    QList<Overturned> overturned;
    /// The first bad level, and those above it that are bad too.
    QList<Diagnosis> degraded;
    /// Levels that lack a figure, and so count as neither good nor bad.
    QList<int> unjudgedLevels;

    /// How far the last steps of a ramp's journeys were behind its highest healthy level.
    [[nodiscard]] int lag() const { return lastGood ? healthyLevels.last() - *lastGood : 0; }
};

/// Counts the levels below the knee. They include any bad levels that a higher, healthy level overturns.
qsizetype countBelowKnee(const QList<Diagnosis>& diagnoses);

Knee findKnee(const Curve& curve);

/// Returns the curve with only the bad repeats at its first bad level, for reading what the overload looked like.
Curve withoutHealthyRepeats(Curve curve, const Knee& knee);

} // namespace kneepoint
