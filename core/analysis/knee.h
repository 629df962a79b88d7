#pragma once

#include "core/analysis/symptoms.h"

namespace kneepoint {

struct Knee {
    /// The highest healthy level below the knee, or of all if there is no knee.
    std::optional<int> lastGood;
    /// Empty when the curve has no knee.
    std::optional<int> firstBad;
    QList<Symptom> symptoms;
    /// A repeat or the next level shows the same.
    bool confirmed = false;
    /// The healthy levels below the knee: those that a model may use.
    QList<int> healthyLevels;
    /// Levels that looked bad although the next did not.
    QList<Diagnosis> noisy;
    /// Levels that lack a figure, and so count as neither good nor bad.
    QList<int> unjudgedLevels;
};

/// The knee is the first bad level from which the next one does not recover.
Knee findKnee(const Curve& curve);

} // namespace kneepoint
