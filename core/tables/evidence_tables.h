#pragma once

#include "core/analysis/findings.h"
#include "core/tables/table.h"

namespace kneepoint {

/// One table of a run's evidence.
struct EvidenceSection {
    QString title;
    /// Fit for a file's name, and the same in every language.
    QString key;
    Table table;
};

/// All that is not empty, starting with the resources nearest their limits at the knee.
QList<EvidenceSection> evidenceSections(const RunRecord& run, const Findings& findings);

Table checkTable(const RunRecord& run);
/// The runs' own checks side by side, which is how plans and their timings are compared.
Table checkComparisonTable(const QList<RunRecord>& runs);

/// A few words for a chart or a list.
QString describeEvent(const Event& event);

} // namespace kneepoint
