#include "core/metrics/series_key.h"

#include <array>

namespace kneepoint {
namespace {

constexpr std::array labelPrefixes{std::pair{SeriesLabel::Step, QLatin1String("step:")},
                                   std::pair{SeriesLabel::Journey, QLatin1String("journey:")},
                                   std::pair{SeriesLabel::Status, QLatin1String("status:")},
                                   std::pair{SeriesLabel::CloseCode, QLatin1String("close:")},
                                   std::pair{SeriesLabel::Address, QLatin1String("address:")}};

constexpr QLatin1String networkPrefix("network:");

bool isOrdered(SeriesLabel label) {
    return label == SeriesLabel::Step || label == SeriesLabel::Journey;
}

} // namespace

SeriesKey SeriesKey::named(const QString& otherName) const {
    SeriesKey key = *this;
    key.name = otherName;
    return key;
}

QString SeriesKey::spelling() const {
    for (const auto& [known, prefix] : labelPrefixes) {
        if (label == known) {
            return prefix + (isOrdered(label) ? QString(QString::number(order) + ':' + value) : value);
        }
    }
    if (label == SeriesLabel::Network) {
        return networkPrefix + QString::number(order) + ':' + name + ':' + value;
    }
    return label == SeriesLabel::Replica ? QString(name + '@' + value) : name;
}

SeriesKey SeriesKey::ofFrame(const QString& spelling) {
    for (const auto& [label, prefix] : labelPrefixes) {
        if (spelling.startsWith(prefix)) {
            return isOrdered(label) ? SeriesKey(label, spelling.section(':', 2), spelling.section(':', 1, 1).toInt())
                                    : SeriesKey(label, spelling.sliced(prefix.size()));
        }
    }
    if (spelling.startsWith(networkPrefix)) {
        return SeriesKey(SeriesLabel::Network, spelling.section(':', 3), spelling.section(':', 1, 1).toInt())
            .named(spelling.section(':', 2, 2));
    }
    return spelling;
}

SeriesKey SeriesKey::ofProbe(const QString& spelling) {
    const qsizetype at = spelling.indexOf('@');
    return at < 0 ? SeriesKey(spelling)
                  : SeriesKey(SeriesLabel::Replica, spelling.sliced(at + 1)).named(spelling.first(at));
}

} // namespace kneepoint
