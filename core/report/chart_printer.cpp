#include "core/report/chart_printer.h"

#include "core/charts/chart_picture.h"

namespace kneepoint {

QString ChartPrinter::sourceOf(qsizetype section, qsizetype chart) {
    return QStringLiteral("%1/%2").arg(section).arg(chart);
}

QSizeF ChartPrinter::intrinsicSize(QTextDocument* /*document*/, int /*position*/, const QTextFormat& format) {
    return {format.toImageFormat().width(), format.toImageFormat().height()};
}

void ChartPrinter::drawObject(QPainter* painter, const QRectF& area, QTextDocument* /*document*/, int /*position*/,
                              const QTextFormat& format) {
    const QStringList place = format.toImageFormat().name().split('/');
    paintChart(*painter, m_report.sections[place[0].toInt()].charts[place[1].toInt()], area);
}

} // namespace kneepoint
