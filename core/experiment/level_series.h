#pragma once

#include <QList>

namespace kneepoint {

enum class Spacing { Linear, Geometric };

/// From `from` to `to`, with the levels between them rounded to two digits. There are fewer than `count` if some
/// would be the same.
QList<int> spacedLevels(int from, int to, int count, Spacing spacing);

/// The nearest level of two significant digits.
int roundLevel(double level);

} // namespace kneepoint
