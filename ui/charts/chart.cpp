#include "ui/charts/chart.h"

#include "ui/theme.h"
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
    setFocusPolicy(Qt::StrongFocus);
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
    setAccessibleName(content.title.isEmpty() ? tr("Chart") : content.title);
    setAccessibleDescription(content.help);
    m_given = std::move(content);
    lay();
}

void Chart::lay() {
    ChartContent content = m_given;
    for (ChartLine& line : content.lines) { // A line without a name belongs to the named one of its colour.
        line.hidden = std::ranges::any_of(m_given.lines, [&](const ChartLine& named) {
            return m_hidden.contains(named.name) &&
                   (line.name.isEmpty() ? named.colour == line.colour : named.name == line.name);
        });
    }
    if (m_logarithmic) {
        content.logYBeyond = *m_logarithmic ? 0 : ChartContent::never;
    }
    const QRectF whole(QPointF(), viewport()->size());
    m_painter = ChartPainter(std::move(content), whole.size(), fontMetrics().height(), scheme(), NumberStyle::Local);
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
        for (QList<QPointF>& stretch : m_painter.stretchesOf(line)) {
            std::ranges::for_each(stretch, [](QPointF& pixel) { pixel.ry() *= -1; });
            QLineSeries* series = seriesAt(used++);
            series->setPen(m_painter.penOf(line));
            series->replace(stretch);
        }
    }
    while (m_series.size() > used) {
        m_chart->removeSeries(m_series.last());
        delete m_series.takeLast();
    }
    viewport()->update();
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
    return {220, content().xTitle.isEmpty() ? 54 : 84};
}

void Chart::drawBackground(QPainter* painter, const QRectF& /*exposed*/) {
    painter->setFont(font());
    m_painter.paintBehind(*painter);
}

void Chart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    painter->setFont(font());
    m_painter.paintInFront(*painter, m_crosshair);
    if (m_drag) {
        paintDrag(*painter);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter->setPen(colourOf(colour::accent));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(m_painter.plot());
    }
}

void Chart::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    lay();
}

void Chart::changeEvent(QEvent* event) {
    QGraphicsView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        lay();
    }
}

} // namespace kneepoint::ui
