#include "core/common/units.h"

#include "core/common/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace kneepoint {

QString describeLevel(int level, LevelUnit unit) {
    switch (unit) {
    case LevelUnit::Connections:
        return Text::tr("%n connection(s)", nullptr, level);
    case LevelUnit::Rate:
        return Text::tr("%n request(s)/s", nullptr, level);
    case LevelUnit::Room:
        return QStringLiteral("%1×%1").arg(level);
    case LevelUnit::Clients:
        return Text::tr("%n client(s)", nullptr, level);
    case LevelUnit::Users:
        return Text::tr("%n user(s)", nullptr, level);
    case LevelUnit::Arrivals:
        return Text::tr("%n journey(s)/s", nullptr, level);
    case LevelUnit::Plain:
        break;
    }
    return Text::tr("level %1").arg(level);
}

QString explainLevel(int level, LevelUnit unit) {
    return unit == LevelUnit::Room ? Text::tr("%1×%1 is a room in which %1 publish and %1 subscribe.").arg(level)
                                   : QString();
}

QString levelAxisTitle(LevelUnit unit) {
    switch (unit) {
    case LevelUnit::Connections:
        return Text::tr("Connections");
    case LevelUnit::Rate:
        return Text::tr("Offered requests/s");
    case LevelUnit::Room:
        return Text::tr("Publishers = subscribers");
    case LevelUnit::Clients:
        return Text::tr("Clients");
    case LevelUnit::Users:
        return Text::tr("Users");
    case LevelUnit::Arrivals:
        return Text::tr("Offered journeys/s");
    case LevelUnit::Plain:
        break;
    }
    return Text::tr("Level");
}

QString describeWorkUnit(WorkUnit unit) {
    switch (unit) {
    case WorkUnit::Requests:
        return Text::tr("requests/s");
    case WorkUnit::Tracks:
        return Text::tr("tracks");
    case WorkUnit::Levels:
        return Text::tr("levels");
    case WorkUnit::Connections:
        return Text::tr("open connections");
    case WorkUnit::Plain:
        break;
    }
    return Text::tr("units");
}

std::optional<Millis> parseDuration(const QString& text) {
    static const QRegularExpression part(
        R"(\G\s*(\d{1,9}(?:\.\d+)?)\s*(?:(ms|msecs?|milliseconds?)|(seconds?|secs?|s)|(minutes?|mins?|m)|(hours?|hrs?|h)))",
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::array unitMillis{1.0, 1000.0, 60'000.0, 3'600'000.0};
    const QString trimmed = text.trimmed();
    if (trimmed == u"0") {
        return 0ms;
    }
    double total = 0;
    qsizetype consumed = 0;
    for (const auto& match : part.globalMatch(trimmed)) {
        total += match.captured(1).toDouble() * unitMillis.at(static_cast<std::size_t>(match.lastCapturedIndex() - 2));
        consumed = match.capturedEnd();
    }
    if (consumed == 0 || consumed != trimmed.size()) {
        return std::nullopt;
    }
    return Millis(std::llround(total));
}

QString formatDuration(Millis duration) {
    if (duration > 0ms && duration < 1s) {
        return Text::tr("%1 ms").arg(duration.count());
    }
    if (duration < 1min) {
        return Text::tr("%1 s").arg(formatExactly(toSeconds(duration), 6));
    }
    const std::chrono::hh_mm_ss parts(std::chrono::round<std::chrono::seconds>(duration));
    QStringList words;
    if (parts.hours() > 0h) {
        words << Text::tr("%1 h").arg(parts.hours().count());
    }
    if (parts.minutes() > 0min) {
        words << Text::tr("%1 min").arg(parts.minutes().count());
    }
    if (parts.seconds() > 0s) {
        words << Text::tr("%1 s").arg(parts.seconds().count());
    }
    return words.join(' ');
}

} // namespace kneepoint
