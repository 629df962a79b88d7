#pragma once

#include <QString>

#include <optional>

namespace kneepoint {

/// How many people a video layout shows: `speaker`, a grid such as `5x5`, or a number. Nothing for `all`. Throws
/// InputError.
std::optional<int> tilesInLayout(const QString& text);

} // namespace kneepoint
