#pragma once

#include <QString>

#include <optional>

namespace kneepoint {

/// A result, or the reason why the data cannot give one.
template <typename Value>
struct Refusable {
    std::optional<Value> value{};
    QString refusal{};
};

} // namespace kneepoint
