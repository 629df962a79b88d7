#pragma once

#include "core/analysis/curve.h"
#include "core/analysis/saturation.h"

namespace kneepoint {

/// What the shape of a curve shows, where no threshold judges the figure.
namespace symptom {
struct Failures {
    QString workload;
    Metric metric;
    double percent;
};
struct NoThroughput {
    QString workload;
};
/// Of the p95, of the workload or of one of its steps.
struct LatencyJump {
    QString workload;
    QString step;
    double usualMs;
    double ms;
};
struct Plateau {
    QString workload;
    LoadPoint corner;
    LoadPoint here;
};
struct CostJump {
    double factor;
};
} // namespace symptom

using Symptom = std::variant<Breach, symptom::Failures, symptom::NoThroughput, symptom::LatencyJump, symptom::Plateau,
                             symptom::CostJump>;

/// The threshold that a symptom broke, or null.
const ThresholdResult* thresholdIn(const Symptom& symptom);

/// What is wrong at one level. No symptoms means healthy.
struct Diagnosis {
    int level = 0;
    /// Breaches come first, and among thresholds the one that broke first.
    QList<Symptom> symptoms{};
    /// The stages behind it.
    qsizetype repeats = 0;
    /// It lacks a figure that a lower level has, so a lack of symptoms shows nothing.
    bool gapped = false;

    [[nodiscard]] bool healthy() const { return symptoms.isEmpty(); }
};

/// One diagnosis for each trusted point. A threshold judges its own metric; the curve's shape judges the others.
QList<Diagnosis> diagnose(const Curve& curve);

/// Whether the workload's level counts users who each wait for their reply.
bool isClosedLoop(const Curve& curve, const WorkloadOutline& workload);

} // namespace kneepoint
