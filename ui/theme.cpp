#include "ui/theme.h"

#include "core/common/files.h"

#include <QApplication>
#include <QFont>
#include <QPalette>

namespace kneepoint::ui {

QColor seriesColour(qsizetype index) {
    // After Okabe and Ito, without the yellow, which is too faint on white.
    constexpr std::array<QRgb, 7> colours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333};
    return {colours.at(static_cast<std::size_t>(index) % colours.size())};
}

QColor faded(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

void applyTheme() {
    QApplication::setStyle("Fusion");
    QPalette palette(QColor(0xf7, 0xf8, 0xfa), QColor(0xf3, 0xf5, 0xf8));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Active, role, colour::text);
        palette.setColor(QPalette::Inactive, role, colour::text);
    }
    palette.setColor(QPalette::Base, Qt::white);
    palette.setColor(QPalette::Highlight, colour::accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, QColor(0x9a, 0xa4, 0xb1));
    QApplication::setPalette(palette);
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPointSizeF(std::max(font.pointSizeF(), 9.5));
    QApplication::setFont(font);
    qApp->setStyleSheet(readTextFile(":/style.qss", mebibyte));
}

} // namespace kneepoint::ui
