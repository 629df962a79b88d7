#include "core/experiment/level_series.h"

#include "core/common/json.h"
#include "core/experiment/document.h"
#include "core/experiment/profile.h"
#include "core/experiment/schema.h"
#include <cmath>

namespace kneepoint {

int roundLevel(double level) {
    level = std::clamp(level, 1.0, 1.0 * highestLevel);
    const double step = std::pow(10, std::max(0.0, std::floor(std::log10(level)) - 1));
    return static_cast<int>(std::round(level / step) * step);
}

QList<int> spacedLevels(int from, int to, int count, Spacing spacing) {
    QList<int> levels{from};
    for (int step = 1; step < count; ++step) {
        const double share = 1.0 * step / (count - 1);
        const double exact =
            spacing == Spacing::Linear ? from + share * (to - from) : from * std::pow(1.0 * to / from, share);
        // Rounding must not spoil a series that is whole already, such as 125, 250, 375.
        const bool whole = step + 1 == count || std::abs(exact - std::round(exact)) < 1e-6;
        const int level = std::clamp(whole ? static_cast<int>(std::lround(exact)) : roundLevel(exact),
                                     std::min(from, to), std::max(from, to));
        if (level != levels.last()) {
            levels << level;
        }
    }
    return levels;
}

bool hasWrittenLevels(const Document& document) {
    const QJsonObject stages = document.table({section::stages});
    return stages["levels"].isArray() || (stages["profile"].isArray() && !jsonText(stages["profile"]).contains("${"));
}

void useLevels(Document& document, const QList<int>& levels) {
    QJsonObject stages = document.table({section::stages});
    for (const QString& key : stages.keys().filter("search.")) {
        stages.remove(key);
    }
    if (!stages.take("profile").isUndefined() && !stages.contains("duration")) {
        stages["duration"] = QStringLiteral("%1s").arg(durationBesideProfile / 1s);
    }
    stages["levels"] = toJsonArray(levels);
    document.setTable({section::stages}, stages);
}

void addProfileEntry(Document& document) {
    QJsonObject stages = document.table({section::stages});
    QJsonArray profile = stages["profile"].toArray();
    const QJsonValue duration = stages.contains("duration") ? stages.value("duration") : "30s";
    for (const auto& level : stages.take("levels").toArray()) {
        profile << QJsonObject{{"level", level}, {"duration", duration}};
    }
    const QJsonValue last = profile.isEmpty() ? QJsonValue(stages.value("search.from").toInt(10))
                                              : profile.last().toObject().value("level");
    for (const QString& key : stages.keys().filter("search.")) {
        stages.remove(key);
    }
    stages["profile"] = profile << QJsonObject{{"level", last}, {"duration", duration}};
    document.setTable({section::stages}, stages);
}

} // namespace kneepoint
