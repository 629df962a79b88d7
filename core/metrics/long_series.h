#pragma once

#include "core/metrics/series.h"
#include <limits>

namespace kneepoint {

/// The part of a time axis that a chart shows, and how finely.
struct TimeView {
    double from = 0;
    double to = std::numeric_limits<double>::infinity();
    /// Zero keeps every point.
    int columns = 0;
};

/// What is kept of a run that is being watched, so that its memory stays flat. Beyond `mostPoints`, all but the newest
/// are thinned to the extremes of so many columns.
namespace retention {
constexpr qsizetype mostPoints = 4096;
constexpr qsizetype newestPoints = 1800;
constexpr int olderColumns = 512;
} // namespace retention

/// A series that keeps the extremes of each block of points too, so that a day costs little more to draw than a minute.
class LongSeries {
public:
    void append(SeriesPoint point);
    /// Replaces the point within `reach` of it, if there is one.
    void put(SeriesPoint point, double reach);
    /// Returns whether there was anything to thin.
    bool thinOldPoints();
    [[nodiscard]] const Series& points() const { return m_points; }
    /// With one point beyond either end, so that the line reaches the edge.
    [[nodiscard]] Series view(const TimeView& view) const;

private:
    void summarise();

    Series m_points;
    Series m_extremes;
    qsizetype m_summarised = 0;
};

} // namespace kneepoint
