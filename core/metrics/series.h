#pragma once

#include <QList>

#include <optional>

namespace kneepoint {

struct SeriesPoint {
    double x = 0;
    /// Empty for a gap.
    std::optional<double> y;

    bool operator==(const SeriesPoint&) const = default;
};

/// Sorted by x.
using Series = QList<SeriesPoint>;

/// Keeps the lowest point, the highest point and any gap in each of `columns` equal slices.
Series thin(const Series& series, int columns);

/// The point closest to `x`, if one lies within `reach`.
std::optional<SeriesPoint> nearestPoint(const Series& series, double x, double reach);

} // namespace kneepoint
