#pragma once

#include <QColor>

namespace kneepoint::ui {

namespace colour {
constexpr QColor text(0x1c, 0x24, 0x30);
constexpr QColor muted(0x5f, 0x6b, 0x7a);
constexpr QColor grid(0xe8, 0xeb, 0xef);
constexpr QColor accent(0x1d, 0x63, 0xd1);
constexpr QColor good(0x14, 0x7a, 0x4a);
constexpr QColor bad(0xc4, 0x2b, 0x1c);
constexpr QColor doubtful(0x9a, 0x62, 0x00);
} // namespace colour

/// Colours that stay distinct for colour-blind readers.
QColor seriesColour(qsizetype index);

QColor faded(QColor colour, float opacity);

void applyTheme();

} // namespace kneepoint::ui
