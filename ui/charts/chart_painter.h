#pragma once

#include "ui/charts/axis_scale.h"
#include "ui/charts/chart_content.h"

#include <QRectF>

class QPainter;

namespace kneepoint::ui {

/// Lays out a chart and draws all of it but the lines. Charts of one width get the same left and right edges,
/// whatever their numbers, so that stacked ones share a time axis.
class ChartPainter {
public:
    ChartPainter() = default;
    ChartPainter(ChartContent content, QSizeF size, double lineHeight);

    [[nodiscard]] const ChartContent& content() const { return m_content; }
    [[nodiscard]] QRectF plot() const { return m_plot; }
    [[nodiscard]] QPointF position(double x, double y) const;
    [[nodiscard]] double xAt(double pixel) const;

    void paintBehind(QPainter& painter) const;
    /// With a crosshair, the legend gives each line's value there.
    void paintInFront(QPainter& painter, std::optional<double> crosshair) const;

private:
    void paintBands(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintRules(QPainter& painter) const;
    void paintMarkers(QPainter& painter) const;
    void paintLegend(QPainter& painter, std::optional<double> crosshair) const;

    ChartContent m_content;
    AxisScale m_x;
    AxisScale m_y;
    QRectF m_plot;
    double m_lineHeight = 0;
    bool m_empty = true;
};

} // namespace kneepoint::ui
