#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// What is wrong at one level. No symptoms means healthy.
struct Diagnosis {
    int level = 0;
    /// Breaches come first, and among thresholds the one that broke first.
    QList<Symptom> symptoms{};
    /// The number of trusted stages at this level.
    qsizetype repeats = 0;
    /// How many of them broke a threshold or failed a check, if those were enough to make the level bad.
    qsizetype breachedRepeats = 0;
    /// Whether the level lacks a figure that a lower level has, or part of its load, in which case having no symptoms
    /// proves nothing.
    bool gapped = false;
    /// Whether this is a slice of a ramp whose journeys' last steps were never shown to hold its level.
    bool lags = false;
    std::optional<double> throughput{};

    [[nodiscard]] bool healthy() const { return symptoms.isEmpty(); }
};

/// One diagnosis for each trusted point. A threshold judges its own metric; the curve's shape judges the others.
QList<Diagnosis> diagnose(const Curve& curve);

/// Judges each trusted stage of a level on its own against the other levels, since a median of two hides their
/// disagreement.
QList<Diagnosis> diagnoseRepeats(Curve curve, int level);

/// Whether the workload's level counts users who each wait for their reply.
bool isClosedLoop(const Curve& curve, const WorkloadOutline& workload);

} // namespace kneepoint
