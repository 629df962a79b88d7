#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// What becomes of a figure that only some repeats have. A run must not pass on part of its data, and a baseline must
/// not stop gating a figure for one empty cell.
enum class Gaps { VoidTheFigure, AreSkipped };

/// One workload's figures at one level, like a row of a baseline's table.
struct FigureRow {
    WorkloadOutline workload;
    int level = 0;
    /// The trusted stages at this level.
    QList<AssessedStage> stages{};
    /// Each figure is the mean over `stages`.
    Figures figures{};
    /// Why no stage can be trusted, if none can.
    std::optional<TrustIssue> distrust{};
    /// Whether this is the first workload of its stages. The probes' figures are judged only on that workload's row.
    bool leads = false;
    /// Refining added the level, so another run of the experiment need not have it, and it belongs in no baseline.
    bool isRefinement = false;
    Gaps gaps = Gaps::VoidTheFigure;

    /// Returns the first stage's steps, with each figure averaged over `stages`.
    [[nodiscard]] QList<StepResult> steps() const;
};

/// Imported results that name no workload get this name. It matches the workload of any run that has only one.
constexpr auto unnamedWorkload = "load";

FigureRow figureRowOf(const WorkloadOutline& workload, const CurvePoint& point, const Curve& curve,
                      Gaps gaps = Gaps::VoidTheFigure);

/// The rows are ordered by workload and then by rising level.
QList<FigureRow> figureRowsOf(const RunRecord& run, Gaps gaps = Gaps::VoidTheFigure);

} // namespace kneepoint
