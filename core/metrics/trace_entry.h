#pragma once

#include "core/common/enum_names.h"

namespace kneepoint {

/// One line of a trial's transcript. It is shown and never stored.
struct TraceEntry {
    enum class Mark { Heading, Sent, Received, Passed, Failed };

    Mark mark = Mark::Heading;
    QString text{};
    QString workload{};
};
constexpr EnumNames<TraceEntry::Mark, 5> traceMarkName{{"heading", "sent", "received", "passed", "failed"}};

} // namespace kneepoint
