#include "core/metrics/heat.h"

#include <algorithm>
#include <cmath>

namespace kneepoint {

HeatColumn HeatColumn::of(const Histogram& latencies, double from, double to) {
    std::array<double, rows> counts{};
    latencies.forEachBucket([&](Nanos value, std::int64_t count) {
        const double row = std::clamp(2 * std::log2(toMillis(value) / floorOf(0)), 0.0, rows - 1.0);
        counts.at(static_cast<std::size_t>(row)) += static_cast<double>(count);
    });
    HeatColumn column{from, to};
    std::ranges::transform(counts, column.shares.begin(),
                           [all = std::max(1.0, static_cast<double>(latencies.count()))](double count) {
                               return static_cast<std::uint8_t>(std::ceil(255 * (count / all)));
                           });
    return column;
}

double HeatColumn::floorOf(int row) {
    return 0.02 * std::exp2(row / 2.0);
}

Heat heatIn(const Heat& heat, const TimeView& view) {
    const double width = view.columns > 0 ? (view.to - view.from) / view.columns : 0;
    Heat shown;
    for (auto column = std::ranges::lower_bound(heat, view.from, {}, &HeatColumn::to);
         column != heat.end() && column->from <= view.to; ++column) {
        if (shown.isEmpty() || column->to - shown.last().from > width) {
            shown << *column;
            continue;
        }
        HeatColumn& merged = shown.last();
        merged.to = column->to;
        std::ranges::transform(merged.shares, column->shares, merged.shares.begin(),
                               [](std::uint8_t a, std::uint8_t b) { return std::max(a, b); });
    }
    return shown;
}

} // namespace kneepoint
