#include "core/common/layout.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QRegularExpression>

namespace kneepoint {

std::optional<int> tilesInLayout(const QString& text) {
    constexpr int speakerLayoutTiles = 6;
    static const QRegularExpression grid(R"(^([1-9]\d{0,3})(?:[x×]([1-9]\d{0,3}))?$)");
    const QString name = text.trimmed().toLower();
    if (name.isEmpty() || name == u"all") {
        return std::nullopt;
    }
    if (name == u"speaker") {
        return speakerLayoutTiles;
    }
    const auto match = grid.match(name);
    if (!match.hasMatch()) {
        throw InputError(
            Text::tr("A layout is all, speaker, a grid such as 5x5, or a number of tiles; not `%1`.").arg(text));
    }
    return match.captured(1).toInt() * std::max(1, match.captured(2).toInt());
}

} // namespace kneepoint
