#pragma once

#include "core/analysis/findings.h"
#include "core/tables/table.h"

namespace kneepoint {

/// The user's, after one that says so if it is a baseline.
QStringList tagsOf(const RunRecord& run);
/// The note, and then each that is pinned to a moment.
QStringList describeAnnotations(const Annotations& annotations);
Table runListTable(const QList<RunRecord>& runs);

/// A row for each workload of each stage, with the figures that a person reads first.
Table stageTable(const RunRecord& run, const Findings& findings);

/// A row for each threshold, with the levels between which it broke. The one that broke first leads.
Table thresholdTable(const Findings& findings);

/// A row for each step and each journey of each stage.
Table stepTable(const RunRecord& run, const Findings& findings);
/// What the participants on each client network experienced.
Table networkTable(const RunRecord& run);

/// A row for each worker of each of these stages, unless there is but one on this machine.
Table workerTable(const QList<StageResult>& stages);

/// The stages' rows with every figure, in the columns that `importFiles` reads.
Table fullStageTable(const RunRecord& run, const Findings& findings);

/// "web-1: AMD EPYC, 2 cores, 24 GiB", or what is known of that.
QString hostSummary(const RunRecord& run);

} // namespace kneepoint
