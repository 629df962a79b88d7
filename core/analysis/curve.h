#pragma once

#include "core/analysis/verdict.h"

namespace kneepoint {

struct AssessedStage {
    StageResult result;
    Assessment assessment;
    /// Among the run's stages.
    qsizetype position = 0;
};

/// The stages of one level.
struct CurvePoint {
    int level = 0;
    QList<AssessedStage> trusted{};
    QList<AssessedStage> untrusted{};
};

/// Picks one figure out of a stage.
using Measure = std::function<std::optional<double>(const StageResult&)>;

Measure stepMeasure(Metric metric, const QString& workload, const QString& step);

/// The figure of each stage that has it.
QList<double> samplesOf(const QList<AssessedStage>& stages, const Measure& measure);

/// How a run's figures move with the level: the whole run, or one workload's turn.
struct Curve {
    QString turn;
    /// The workloads that ran, those that follow the level first.
    QList<WorkloadOutline> workloads;
    QStringList probes;
    QList<Threshold> thresholds;
    /// See `RunOutline`.
    QStringList unreadColumns;
    LevelUnit levelUnit = LevelUnit::Plain;
    WorkUnit workUnit = WorkUnit::Plain;
    /// By rising level.
    QList<CurvePoint> points;
    /// The stages of a profile that an earlier overload or a storm may have marked, in the order of time. They are no
    /// points of the curve.
    QList<AssessedStage> aftermath;

    /// The aftermath's stages that have the figure, with a point for each place in the profile.
    [[nodiscard]] QList<CurvePoint> occasions(Metric occasion) const;
    [[nodiscard]] bool isRamp() const;
    /// How many workloads follow the level.
    [[nodiscard]] qsizetype leaders() const;
    /// The points with a trusted stage.
    [[nodiscard]] QList<CurvePoint> trustedPoints() const;

    /// A probe's figure is the sum over the target's probes, or `source` alone. A workload's figure is that of
    /// `source`, or over the workloads that follow the level: the sum of amounts, the worst of the rest.
    [[nodiscard]] Measure measure(Metric metric, const QString& source = {}) const;
    /// The median, or p95 for a run that has none, as an imported table may.
    [[nodiscard]] Metric typicalLatency() const;
    /// p95, or the nearest to it for a run that has none, as wrk's or autocannon's.
    [[nodiscard]] Metric tailLatency() const;
    /// The steps of one of its workloads that any stage has, in the script's order.
    [[nodiscard]] QStringList steps(const QString& workload) const;
    /// The stages at a level, or none.
    [[nodiscard]] CurvePoint at(int level) const;
    [[nodiscard]] AssessedStage newestStage() const;
};

/// Whether two levels count the same thing. An imported table's may count anything.
bool countAlike(LevelUnit first, LevelUnit second);

/// Whether a workload of the stage waited in vain for its recovery, or for its clients to come back.
bool waitedInVain(const StageResult& stage);

/// The curve to which the stage belongs, without any points.
Curve emptyCurveFor(const StageResult& stage, const RunOutline& outline);
QList<Curve> curvesOf(const RunRecord& run);
/// Where other programs spoiled most of the levels: the curve with those stages taken at their word.
std::optional<Curve> provisionalCurve(Curve curve);

} // namespace kneepoint
