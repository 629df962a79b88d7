#pragma once

#include "core/metrics/series.h"

#include <QColor>
#include <QString>

#include <limits>

namespace kneepoint::ui {

struct ChartLine {
    /// Empty leaves it out of the legend.
    QString name{};
    QColor colour{};
    Series points{};
    Qt::PenStyle style = Qt::SolidLine;
};

struct ChartMarker {
    double x = 0;
    double y = 0;
    QColor colour{};
    /// For a point that cannot be trusted or is not used.
    bool hollow = false;
    /// Drawn as a whisker to either side.
    std::optional<double> margin{};
};

/// A line across the whole chart.
struct ChartRule {
    double at = 0;
    QString label{};
    QColor colour{};
};

/// A stretch of the x axis, shaded up to `height` or else to the top.
struct ChartBand {
    double from = 0;
    double to = 0;
    QColor colour{};
    QString label{};
    std::optional<double> height{};
};

/// Everything that one chart shows, as plain values.
struct ChartContent {
    static constexpr double never = std::numeric_limits<double>::infinity();

    QString title{};
    /// Empty leaves out the x axis's numbers too, for a chart stacked on another.
    QString xTitle{};
    QString emptyText{};
    QList<ChartLine> lines{};
    QList<ChartMarker> markers{};
    QList<ChartRule> limits{};
    QList<ChartRule> knees{};
    QList<ChartBand> bands{};
    /// Otherwise the x axis covers the data.
    std::optional<std::pair<double, double>> xRange{};
    /// An axis turns logarithmic when its values span more than this factor.
    double logXBeyond = never;
    double logYBeyond = never;
};

} // namespace kneepoint::ui
