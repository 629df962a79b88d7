#include "core/metrics/series.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace kneepoint {

Series thin(const Series& series, int columns) {
    if (columns < 1 || series.size() <= 2 * qsizetype{columns}) {
        return series;
    }
    Series thinned;
    for (qsizetype column = 0; column < columns; ++column) {
        std::optional<qsizetype> lowest;
        std::optional<qsizetype> highest;
        std::optional<qsizetype> gap;
        for (qsizetype index = series.size() * column / columns; index < series.size() * (column + 1) / columns;
             ++index) {
            const auto& y = series[index].y;
            if (!y) {
                gap = index;
                continue;
            }
            if (!lowest || y < series[*lowest].y) {
                lowest = index;
            }
            if (!highest || y > series[*highest].y) {
                highest = index;
            }
        }
        std::array kept{lowest, highest == lowest ? std::nullopt : highest, gap};
        std::ranges::sort(kept);
        for (const auto& index : kept) {
            if (index) {
                thinned.append(series[*index]);
            }
        }
    }
    return thinned;
}

std::optional<SeriesPoint> nearestPoint(const Series& series, double x, double reach) {
    auto nearest = std::ranges::lower_bound(series, x, {}, &SeriesPoint::x);
    if (nearest != series.begin() && (nearest == series.end() || x - (nearest - 1)->x < nearest->x - x)) {
        --nearest;
    }
    if (nearest == series.end() || std::abs(nearest->x - x) > reach) {
        return std::nullopt;
    }
    return *nearest;
}

} // namespace kneepoint
