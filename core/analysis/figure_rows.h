#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// What a run says of one workload at one level, as a baseline's table has it.
struct FigureRow {
    WorkloadOutline workload;
    int level = 0;
    /// Means over the trusted stages. A figure that one of them lacks is absent.
    Figures figures{};
    /// Why no stage can be trusted; empty if one can.
    QString distrust{};

    /// "/api/health at 5 connections".
    [[nodiscard]] QString title() const;
};

/// The name of the one workload of results that name none. It stands for any run's only workload.
constexpr auto unnamedWorkload = "load";

/// Workload by workload, by rising level.
QList<FigureRow> figureRowsOf(const RunRecord& run);

} // namespace kneepoint
