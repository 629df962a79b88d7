#pragma once

#include "core/metrics/causes.h"

#include <QString>

#include <optional>

namespace kneepoint {

struct SeriesKey;

/// How one request ended: a whole reply, or a cause.
struct Outcome {
    std::optional<Cause> failure{};
    QString detail{};
    int status = 0;
    bool bodyMatched = true;
    std::int64_t bodyBytes = 0;
    /// Null unless its server has several addresses.
    const SeriesKey* address = nullptr;
};

} // namespace kneepoint
