#include "core/charts/chart_picture.h"

#include "core/charts/chart_painter.h"
#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace kneepoint {
namespace {

constexpr int margin = 8;

void draw(QPaintDevice& device, const ChartContent& content, QSize size) {
    QFont font = reportFont();
    font.setPixelSize(12);
    QPainter painter(&device);
    painter.setFont(font);
    painter.fillRect(QRect({}, size), colourOf(colour::paper, Scheme::Light));
    painter.translate(margin, margin);
    ChartPainter(content, size - 2 * QSize(margin, margin), QFontMetricsF(font).height(), Scheme::Light)
        .paintAll(painter);
}

} // namespace

QFont reportFont() {
    QFont font("Inter");
    font.setStyleHint(QFont::SansSerif);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QImage chartToImage(const ChartContent& content, QSize size, int scale) {
    QImage image(size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    draw(image, content, size);
    return image;
}

QByteArray chartToPng(const ChartContent& content, QSize size, int scale) {
    QBuffer buffer;
    chartToImage(content, size, scale).save(&buffer, "png");
    return buffer.data();
}

QByteArray chartToSvg(const ChartContent& content, QSize size) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    draw(svg, content, size);
    // A reader without our typeface would get a serif one.
    return QByteArray(buffer.data()).replace("font-family=\"Inter\"", "font-family=\"Inter, sans-serif\"");
}

} // namespace kneepoint
