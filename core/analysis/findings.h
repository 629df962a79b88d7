#pragma once

#include "core/analysis/knee.h"
#include "core/analysis/usl.h"

namespace kneepoint {

struct CurveFindings {
    Curve curve;
    Knee knee;
    Refusable<Usl> usl;
    QString conclusion;
};

/// All that a run says, as the window, the commands and the exports show it.
struct Findings {
    /// One for each stage, in the run's order.
    QList<Assessment> assessments;
    QList<CurveFindings> curves;
    QString conclusion;
    QStringList caveats;

    /// The curve that degrades first, or else the first; null without stages.
    [[nodiscard]] const CurveFindings* weakest() const;
};

Findings analyse(const RunRecord& run);

/// The stages to run again: one for each level at which nothing could be trusted.
QList<StageHeader> stagesToRerun(const RunRecord& run);

} // namespace kneepoint
