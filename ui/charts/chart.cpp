#include "ui/charts/chart.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QValueAxis>

namespace kneepoint::ui {

Chart::Chart(const QString& name) : m_chart(new QChart) {
    setObjectName(name);
    setScene(new QGraphicsScene(this));
    scene()->addItem(m_chart);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);
    setRenderHint(QPainter::Antialiasing);
    setFocusPolicy(Qt::NoFocus);
    setInteractive(false);
    setMouseTracking(true);
    m_chart->setBackgroundVisible(false);
    m_chart->legend()->hide();
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    // The series are given in pixels, so one pair of hidden axes serves linear and logarithmic scales alike.
    for (const auto side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis;
        axis->hide();
        m_chart->addAxis(axis, side);
    }
}

void Chart::setContent(ChartContent content) {
    setAccessibleName(content.title);
    const QRectF whole(QPointF(), viewport()->size());
    m_painter = ChartPainter(std::move(content), whole.size(), fontMetrics().height());
    const QRectF area = m_painter.plot().adjusted(0, -2, 0, 2);
    if (!area.isValid()) {
        return;
    }
    setSceneRect(whole);
    m_chart->setGeometry(whole);
    m_chart->setPlotArea(area);
    m_chart->axes(Qt::Horizontal).first()->setRange(area.left(), area.right());
    m_chart->axes(Qt::Vertical).first()->setRange(-area.bottom(), -area.top());

    qsizetype used = 0;
    for (const ChartLine& line : this->content().lines) {
        for (const QList<QPointF>& stretch : stretchesOf(line)) {
            QLineSeries* series = seriesAt(used++);
            series->setPen(
                QPen(line.colour, line.style == Qt::SolidLine ? 1.8 : 1.3, line.style, Qt::RoundCap, Qt::RoundJoin));
            series->replace(stretch);
        }
    }
    while (m_series.size() > used) {
        m_chart->removeSeries(m_series.last());
        delete m_series.takeLast();
    }
    viewport()->update();
}

QList<QList<QPointF>> Chart::stretchesOf(const ChartLine& line) const {
    // A narrower gap would be hidden by the line's own width.
    constexpr double narrowestGap = 4;
    QList<QList<QPointF>> stretches;
    bool gap = false;
    for (const SeriesPoint& point : thin(line.points, static_cast<int>(m_painter.plot().width() / 2))) {
        if (!point.y) {
            gap = true;
            continue;
        }
        QPointF pixel = m_painter.position(point.x, *point.y);
        pixel.ry() *= -1;
        if (stretches.isEmpty() || (gap && pixel.x() - stretches.last().last().x() >= narrowestGap)) {
            // The extra point makes a lone value visible.
            stretches.append({pixel - QPointF(0.5, 0)});
        }
        stretches.last() << pixel;
        gap = false;
    }
    return stretches;
}

QLineSeries* Chart::seriesAt(qsizetype index) {
    if (index == m_series.size()) {
        m_series << new QLineSeries;
        m_chart->addSeries(m_series.last());
        for (QAbstractAxis* axis : m_chart->axes()) {
            m_series.last()->attachAxis(axis);
        }
    }
    return m_series[index];
}

void Chart::setCrosshair(std::optional<double> x) {
    m_crosshair = x;
    viewport()->update();
}

void Chart::link(const QList<Chart*>& charts) {
    for (const Chart* source : charts) {
        for (const Chart* follower : charts) {
            connect(source, &Chart::pointedAt, follower, &Chart::setCrosshair, Qt::UniqueConnection);
        }
    }
}

QSize Chart::sizeHint() const {
    return {480, content().xTitle.isEmpty() ? 130 : 160};
}

QSize Chart::minimumSizeHint() const {
    return {220, content().xTitle.isEmpty() ? 66 : 96};
}

void Chart::drawBackground(QPainter* painter, const QRectF& /*exposed*/) {
    painter->setFont(font());
    m_painter.paintBehind(*painter);
}

void Chart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    painter->setFont(font());
    m_painter.paintInFront(*painter, m_crosshair);
}

void Chart::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    setContent(content());
}

void Chart::mouseMoveEvent(QMouseEvent* event) {
    const double pixel = event->position().x();
    const bool inside = pixel >= m_painter.plot().left() && pixel <= m_painter.plot().right();
    emit pointedAt(inside ? std::optional(m_painter.xAt(pixel)) : std::nullopt);
}

void Chart::leaveEvent(QEvent* /*event*/) {
    emit pointedAt(std::nullopt);
}

} // namespace kneepoint::ui
