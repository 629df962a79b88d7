#pragma once

#include "core/analysis/findings.h"
#include "core/sizing/sizing.h"
#include "core/tables/table.h"
#include "core/wording/answer.h"

namespace kneepoint {

struct KeyFigure {
    Phrase label;
    Cell value;
};

/// What the top of a page says: the answer, and the few figures that it rests on.
struct Summary {
    Answer answer{};
    QList<KeyFigure> figures{};
};

Summary summaryOf(const RunRecord& run, const Findings& findings);
Summary summaryOf(const Sizing& sizing);

} // namespace kneepoint
