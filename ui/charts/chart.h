#pragma once

#include "ui/charts/chart_painter.h"

#include <QGraphicsView>

class QChart;
class QLineSeries;

namespace kneepoint::ui {

/// The only class that knows Qt Charts.
class Chart : public QGraphicsView {
    Q_OBJECT
public:
    explicit Chart(const QString& name);

    void setContent(ChartContent content);
    [[nodiscard]] const ChartContent& content() const { return m_painter.content(); }
    void setCrosshair(std::optional<double> x);
    /// Makes the pointer over any of the charts move one crosshair through all of them.
    static void link(const QList<Chart*>& charts);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    void pointedAt(std::optional<double> x);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// A series cannot have gaps, so each unbroken stretch of a line is one of its own.
    [[nodiscard]] QList<QList<QPointF>> stretchesOf(const ChartLine& line) const;
    QLineSeries* seriesAt(qsizetype index);

    QChart* m_chart;
    QList<QLineSeries*> m_series;
    ChartPainter m_painter;
    std::optional<double> m_crosshair;
};

} // namespace kneepoint::ui
