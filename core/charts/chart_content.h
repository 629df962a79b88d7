#pragma once

#include "core/charts/ink.h"
#include "core/common/phrase.h"
#include "core/metrics/heat.h"
#include <QPointF>

namespace kneepoint {

struct ChartLine {
    /// Empty leaves it out of the legend.
    QString name{};
    Ink colour{};
    Series points{};
    Qt::PenStyle style = Qt::SolidLine;
    /// It stays in the legend, but is not drawn and sets no scale. Nor are the markers of its colour.
    bool hidden = false;
};

struct ChartMarker {
    double x = 0;
    double y = 0;
    Ink colour{};
    /// For a point that cannot be trusted or is not used.
    bool hollow = false;
    /// Drawn as a whisker to either side.
    std::optional<double> margin{};
    Phrase tip{};
    /// The run and the stage that it stands for, if any.
    qint64 run = 0;
    int stage = 0;
};

/// The area between the lowest and the highest of repeated measurements.
struct ChartRibbon {
    Ink colour{};
    QList<QPointF> low{};
    QList<QPointF> high{};
};

/// A line across the whole chart.
struct ChartRule {
    double at = 0;
    Phrase label{};
    Ink colour{};
};

/// A stretch of the x axis, shaded up to `height` or else to the top.
struct ChartBand {
    double from = 0;
    double to = 0;
    Ink colour{};
    QString label{};
    std::optional<double> height{};
    /// Where its top slopes, the height at its start.
    std::optional<double> startHeight{};
};

/// A time axis that reaches this many seconds is labelled as a clock.
constexpr double clockFrom = 300;

/// Everything that one chart shows, as plain values.
struct ChartContent {
    static constexpr double never = std::numeric_limits<double>::infinity();

    QString title{};
    /// Empty leaves out the x axis's numbers too, for a chart stacked on another.
    QString xTitle{};
    QString emptyText{};
    /// What the figure means.
    QString help{};
    QList<ChartLine> lines{};
    QList<ChartMarker> markers{};
    QList<ChartRibbon> ribbons{};
    QList<ChartRule> limits{};
    QList<ChartRule> knees{};
    QList<ChartBand> bands{};
    Heat heat{};
    /// Otherwise the x axis covers the data.
    std::optional<std::pair<double, double>> xRange{};
    /// Instead of round numbers.
    QList<ChartRule> xTicks{};
    /// x is in seconds.
    bool timed = false;
    /// An axis turns logarithmic when its values span more than this factor.
    double logXBeyond = never;
    double logYBeyond = never;
    /// The x axis keeps its numbers although it has no title.
    bool numbersX = false;

    [[nodiscard]] bool hasXNumbers() const { return numbersX || !xTitle.isEmpty(); }
};

} // namespace kneepoint
