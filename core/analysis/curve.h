#pragma once

#include "core/analysis/verdict.h"

namespace kneepoint {

struct AssessedStage {
    StageResult result;
    Assessment assessment;
    /// The stage's index in the run.
    qsizetype position = 0;
};

/// The stages of one level.
struct CurvePoint {
    int level = 0;
    QList<AssessedStage> trusted{};
    QList<AssessedStage> untrusted{};

    /// Whether the level is there only because refining added it.
    [[nodiscard]] bool isRefinement() const;
};

/// Picks one figure out of a stage.
using Measure = std::function<std::optional<double>(const StageResult&)>;

/// Imported results may give transport errors and non-2xx replies without their total. The two do not overlap.
std::optional<double> failedPercentOf(const Figures& figures);

Measure stepMeasure(Metric metric, const QString& workload, const QString& step);

/// The figure of each stage that has it.
QList<double> samplesOf(const QList<AssessedStage>& stages, const Measure& measure);

/// How figures change with the level. A curve covers the whole run, or one workload if the workloads took turns.
struct Curve {
    QString turn;
    /// The workloads that ran. Those that follow the level come before those with a fixed level.
    QList<WorkloadOutline> workloads;
    QStringList probes;
    QList<Threshold> thresholds;
    /// See `RunOutline`.
    QStringList unreadColumns;
    LevelUnit levelUnit = LevelUnit::Plain;
    WorkUnit workUnit = WorkUnit::Plain;
    /// The points are sorted by rising level.
    QList<CurvePoint> points;
    /// The stages of a profile that an earlier overload or a reconnect storm may have affected, in time order. They are
    /// not points of the curve.
    QList<AssessedStage> aftermath;

    /// Returns the `aftermath` stages that have the metric, with one point for each place in the profile.
    [[nodiscard]] QList<CurvePoint> occasions(Metric occasion) const;
    [[nodiscard]] bool isRamp() const;
    /// How many workloads follow the level.
    [[nodiscard]] qsizetype leaders() const;
    /// The points with a trusted stage.
    [[nodiscard]] QList<CurvePoint> trustedPoints() const;

    /// Reads the metric from `source` alone, if one is given. Otherwise it sums a probe's metric over the target's
    /// probes, and takes the sum (for amounts) or the worst value over the workloads that follow the level.
    [[nodiscard]] Measure measure(Metric metric, const QString& source = {}) const;
    /// Reads the level that goes with a stage's throughput. For an imported test with a ramp-up, both are means over
    /// the whole test, while its level is the peak.
    [[nodiscard]] Measure effectiveLevel() const;
    /// Returns the median, or p95 if the run has no median, as may be so for an imported table.
    [[nodiscard]] Metric typicalLatency() const;
    /// Returns p95, or the nearest available metric if the run has no p95, as with results from wrk or autocannon.
    [[nodiscard]] Metric tailLatency() const;
    /// Lists the steps of a workload that appear in any stage, in the script's order.
    [[nodiscard]] QStringList steps(const QString& workload) const;
    /// The stages at a level, or none.
    [[nodiscard]] CurvePoint at(int level) const;
    [[nodiscard]] AssessedStage newestStage() const;
};

/// The metric for what a target delivered of the load. Under a rate of journeys that is whole journeys, because an
/// overloaded target goes on serving logins and the first steps of journeys that then get stuck.
Metric deliveryOf(LevelUnit unit);

/// Whether two levels count the same thing. An imported table's may count anything.
bool countAlike(LevelUnit first, LevelUnit second);

/// Whether a workload of the stage waited for a recovery, or for its clients to reconnect, and that never happened.
bool waitedInVain(const StageResult& stage);

/// The curve to which the stage belongs, without any points.
Curve emptyCurveFor(const StageResult& stage, const RunOutline& outline);
QList<Curve> curvesOf(const RunRecord& run);
/// If other programs contaminated most of the levels, returns the curve with those stages treated as trusted.
std::optional<Curve> provisionalCurve(Curve curve);

} // namespace kneepoint
