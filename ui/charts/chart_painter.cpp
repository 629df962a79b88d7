#include "ui/charts/chart_painter.h"

#include "core/common/text.h"
#include "core/common/units.h"
#include "ui/theme.h"

#include <QPainter>

namespace kneepoint::ui {
namespace {

double widthOf(const QPainter& painter, const QString& text) {
    return QFontMetricsF(painter.font()).horizontalAdvance(text);
}

void write(QPainter& painter, QPointF anchor, Qt::Alignment side, const QString& text, const QColor& colour) {
    painter.setPen(colour);
    painter.drawText(QRectF(anchor, QSizeF()), static_cast<int>(side) | Qt::TextDontClip | Qt::TextSingleLine, text);
}

} // namespace

ChartPainter::ChartPainter(ChartContent content, QSizeF size, double lineHeight)
    : m_content(std::move(content)), m_lineHeight(lineHeight) {
    QList<double> xs;
    QList<double> ys;
    for (const ChartLine& line : std::as_const(m_content.lines)) {
        for (const SeriesPoint& point : line.points) {
            if (point.y) {
                xs << point.x;
                ys << *point.y;
            }
        }
    }
    for (const ChartMarker& marker : std::as_const(m_content.markers)) {
        xs << marker.x;
        ys << marker.y << marker.y + marker.margin.value_or(0);
    }
    for (const ChartBand& band : std::as_const(m_content.bands)) {
        if (band.height) {
            xs << band.to;
            ys << *band.height;
        }
    }
    m_empty = ys.isEmpty();
    for (const ChartRule& limit : std::as_const(m_content.limits)) {
        ys << limit.at;
    }
    const auto& range = m_content.xRange;
    m_x = range && range->second > range->first ? AxisScale{range->first, range->second}
                                                : AxisScale::covering(xs, m_content.logXBeyond);
    m_y = AxisScale::covering(ys, m_content.logYBeyond);
    const double below = m_content.xTitle.isEmpty() ? 0.5 : 2.3;
    m_plot = QRectF(QPointF(), size).adjusted(3.5 * lineHeight, 1.6 * lineHeight, -lineHeight, -below * lineHeight);
    const bool labelled =
        std::ranges::any_of(m_content.bands, [](const ChartBand& band) { return !band.label.isEmpty(); });
    if (labelled && m_plot.height() > 3 * lineHeight) {
        m_y.high = m_y.valueAt(m_plot.height() / (m_plot.height() - 0.8 * lineHeight));
    }
}

QPointF ChartPainter::position(double x, double y) const {
    return {m_plot.left() + m_x.fractionOf(x) * m_plot.width(), m_plot.bottom() - m_y.fractionOf(y) * m_plot.height()};
}

double ChartPainter::xAt(double pixel) const {
    return m_x.valueAt((pixel - m_plot.left()) / m_plot.width());
}

void ChartPainter::paintBehind(QPainter& painter) const {
    paintAxes(painter);
    paintBands(painter);
    if (m_empty) {
        painter.setPen(colour::muted);
        painter.drawText(m_plot, Qt::AlignCenter | Qt::TextWordWrap, m_content.emptyText);
    }
}

void ChartPainter::paintBands(QPainter& painter) const {
    for (const ChartBand& band : m_content.bands) {
        QRectF area(position(band.from, band.height.value_or(m_y.high)), position(band.to, m_y.low));
        area &= m_plot;
        painter.fillRect(area, band.colour);
        if (widthOf(painter, band.label) < area.width()) {
            write(painter, {area.center().x(), area.top()},
                  Qt::AlignHCenter | (band.height ? Qt::AlignBottom : Qt::AlignTop), band.label, colour::muted);
        }
    }
}

void ChartPainter::paintAxes(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const double tick :
         m_empty ? QList<double>() : m_y.ticks(std::min(8.0, m_plot.height() / (1.15 * m_lineHeight)))) {
        const QPointF left(m_plot.left(), position(m_x.low, tick).y());
        painter.setPen(colour::grid);
        painter.drawLine(left, QPointF(m_plot.right(), left.y()));
        write(painter, left - QPointF(6, 0), Qt::AlignRight | Qt::AlignVCenter, formatNumber(tick), colour::muted);
    }
    painter.setPen(colour::grid.darker(115));
    painter.drawLine(m_plot.bottomLeft(), m_plot.bottomRight());
    if (!m_content.xTitle.isEmpty() && (!m_empty || m_content.xRange)) {
        for (const double tick : m_x.ticks(m_plot.width() / (3.2 * m_lineHeight))) {
            write(painter, position(tick, m_y.low) + QPointF(0, 3), Qt::AlignHCenter | Qt::AlignTop, formatNumber(tick),
                  colour::muted);
        }
        write(painter, {m_plot.center().x(), m_plot.bottom() + 1.2 * m_lineHeight}, Qt::AlignHCenter | Qt::AlignTop,
              m_x.logarithmic ? Text::tr("%1, log scale").arg(m_content.xTitle) : m_content.xTitle, colour::muted);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void ChartPainter::paintInFront(QPainter& painter, std::optional<double> crosshair) const {
    if (!m_empty) {
        paintRules(painter);
        paintMarkers(painter);
    }
    if (crosshair && !m_empty) {
        painter.setPen(QPen(colour::muted, 1));
        painter.drawLine(position(*crosshair, m_y.low), position(*crosshair, m_y.high));
    }
    paintLegend(painter, crosshair);
}

void ChartPainter::paintRules(QPainter& painter) const {
    double indent = 4;
    for (const ChartRule& limit : m_content.limits) {
        const QPointF left = position(m_x.low, limit.at);
        painter.setPen(QPen(limit.colour, 1, Qt::DashLine));
        painter.drawLine(left, position(m_x.high, limit.at));
        const bool roomAbove = left.y() - m_plot.top() > m_lineHeight;
        write(painter, left + QPointF(indent, 0), Qt::AlignLeft | (roomAbove ? Qt::AlignBottom : Qt::AlignTop),
              limit.label, limit.colour);
        indent += widthOf(painter, limit.label) + 16;
    }
    double labelTop = m_plot.top();
    for (const ChartRule& knee : m_content.knees) {
        const QPointF foot = position(knee.at, m_y.low);
        painter.setPen(QPen(knee.colour, 1.2, Qt::DotLine));
        painter.drawLine(foot, position(knee.at, m_y.high));
        const bool roomLeft = foot.x() - m_plot.left() > widthOf(painter, knee.label) + 8;
        write(painter, {foot.x() + (roomLeft ? -4 : 4), labelTop},
              Qt::AlignTop | (roomLeft ? Qt::AlignRight : Qt::AlignLeft), knee.label, knee.colour);
        if (!knee.label.isEmpty()) {
            labelTop = labelTop + 2 * m_lineHeight > m_plot.bottom() ? m_plot.top() : labelTop + m_lineHeight;
        }
    }
}

void ChartPainter::paintMarkers(QPainter& painter) const {
    constexpr double radius = 3.2;
    for (const ChartMarker& marker : m_content.markers) {
        painter.setPen(QPen(marker.colour, 1.4));
        if (marker.margin) {
            painter.drawLine(position(marker.x, std::max(m_y.low, marker.y - *marker.margin)),
                             position(marker.x, marker.y + *marker.margin));
        }
        painter.setBrush(marker.hollow ? QColor(Qt::white) : marker.colour);
        painter.drawEllipse(position(marker.x, marker.y), radius, radius);
    }
}

void ChartPainter::paintLegend(QPainter& painter, std::optional<double> crosshair) const {
    const QFont plain = painter.font();
    QFont strong = plain;
    strong.setWeight(QFont::DemiBold);
    painter.setFont(strong);
    const QString title =
        m_y.logarithmic && !m_empty ? Text::tr("%1, log scale").arg(m_content.title) : m_content.title;
    QPointF pen(0, 0.65 * m_lineHeight);
    write(painter, pen, Qt::AlignLeft | Qt::AlignVCenter, title, colour::text);
    pen.rx() += widthOf(painter, title) + 18;
    painter.setFont(plain);
    for (const ChartLine& line : m_content.lines) {
        if (line.name.isEmpty()) {
            continue;
        }
        QString text =
            painter.fontMetrics().elidedText(line.name, Qt::ElideMiddle, static_cast<int>(11 * m_lineHeight));
        if (crosshair) {
            const double reach = xAt(position(*crosshair, m_y.low).x() + 20) - *crosshair;
            text += ' ' + formatNumber(nearestPoint(line.points, *crosshair, reach).value_or(SeriesPoint()).y);
        }
        if (pen.x() + 18 + widthOf(painter, text) > m_plot.right() + m_lineHeight) {
            return write(painter, pen, Qt::AlignLeft | Qt::AlignVCenter, QStringLiteral("…"), colour::muted);
        }
        painter.setPen(QPen(line.colour, 2, line.style, Qt::FlatCap));
        painter.drawLine(pen, pen + QPointF(14, 0));
        write(painter, pen + QPointF(18, 0), Qt::AlignLeft | Qt::AlignVCenter, text, colour::text);
        pen.rx() += 18 + widthOf(painter, text) + 14;
    }
}

} // namespace kneepoint::ui
