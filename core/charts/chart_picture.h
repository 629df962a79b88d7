#pragma once

#include "core/charts/chart_content.h"
#include <QFont>
#include <QImage>

class QPainter;

namespace kneepoint {

/// The typeface of pictures and reports.
QFont reportFont();

/// These draw on a light ground, whatever the window's theme. They need a QGuiApplication, but no display.
void paintChart(QPainter& painter, const ChartContent& content, const QRectF& area);
QImage chartToImage(const ChartContent& content, QSize size, int scale);
QByteArray chartToPng(const ChartContent& content, QSize size, int scale);
QByteArray chartToSvg(const ChartContent& content, QSize size);

} // namespace kneepoint
