#pragma once

#include "core/charts/chart_content.h"

namespace kneepoint {

struct Distribution {
    QString name;
    Ink colour;
    Histogram latencies;
    Qt::PenStyle style = Qt::SolidLine;
};

/// Latency against percentile, with the tail stretched out. Each line ends where its samples run out.
ChartContent percentileChart(const QList<Distribution>& distributions);

} // namespace kneepoint
