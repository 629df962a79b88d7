#pragma once

#include "core/analysis/curve.h"

namespace kneepoint {

/// What a run says of one workload at one level, as a baseline's table has it.
struct FigureRow {
    WorkloadOutline workload;
    int level = 0;
    /// The trusted ones.
    QList<AssessedStage> stages{};
    /// Means over those stages. A figure that one of them lacks is absent.
    Figures figures{};
    /// Why no stage can be trusted, if none can.
    std::optional<TrustIssue> distrust{};
    /// Its workload is the first of its stages, and so answers for what the probes saw.
    bool leads = false;

    /// Means again, for each step that every stage has.
    [[nodiscard]] QList<StepResult> steps() const;
};

/// The name of the one workload of results that name none. It stands for any run's only workload.
constexpr auto unnamedWorkload = "load";

FigureRow figureRowOf(const WorkloadOutline& workload, const CurvePoint& point, const Curve& curve);

/// Workload by workload, by rising level.
QList<FigureRow> figureRowsOf(const RunRecord& run);

} // namespace kneepoint
