#include "core/charts/percentile_chart.h"

#include "core/common/text.h"
#include "core/tables/metric_help.h"
#include <QLocale>
#include <cmath>

namespace kneepoint {

ChartContent percentileChart(const QList<Distribution>& distributions) {
    ChartContent chart{.title = Text::tr("Latency (ms)"),
                       .xTitle = Text::tr("Percentile (%)"),
                       .emptyText = Text::tr("No latencies are kept for this level."),
                       .help = helpOn(Metric::P95),
                       .logXBeyond = 1,
                       .logYBeyond = 30};
    // x is one in how many requests is slower.
    for (const auto& [x, decimals] : {std::pair{2.0, 0}, {10, 0}, {100, 0}, {1e3, 1}, {1e4, 2}, {1e5, 3}, {1e6, 4}}) {
        chart.xTicks.append({x, QLocale().toString(100 - 100 / x, 'f', decimals)});
    }
    for (const Distribution& each : distributions) {
        ChartLine line{each.name, each.colour, {}, each.style};
        for (int step = 0; std::pow(1.1, step) <= std::min(1e6, static_cast<double>(each.latencies.count())); ++step) {
            line.points.append({std::pow(1.1, step), each.latencies.percentileMillis(100 - 100 / std::pow(1.1, step))});
        }
        if (!line.points.isEmpty()) {
            chart.lines << line;
        }
    }
    return chart;
}

} // namespace kneepoint
