#pragma once

#include "core/report/report.h"

namespace kneepoint {

/// A report's first page, for someone who decides by it and has not seen the test. `alone` holds the one run.
Report summaryOf(const Comparison& alone, const std::optional<Sizing>& sizing);

} // namespace kneepoint
