#pragma once

#include "core/common/phrase.h"

#include <optional>

namespace kneepoint {

/// A result, or the reason why the data cannot give one.
template <typename Value>
struct Refusable {
    std::optional<Value> value{};
    Phrase refusal{};
};

} // namespace kneepoint
