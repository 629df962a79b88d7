#include "core/sizing/rooms.h"

#include "core/common/error.h"
#include "core/common/text.h"

#include <QRegularExpression>

#include <cmath>

namespace kneepoint {
namespace {

template <typename Value>
double weightedMean(const QList<RoomMix::Share>& shares, Value value) {
    double sum = 0;
    double weights = 0;
    for (const RoomMix::Share& share : shares) {
        sum += share.weight * value(share.size);
        weights += share.weight;
    }
    return sum / weights;
}

} // namespace

QList<RoomMix::Share> RoomMix::parseShares(const QString& text) {
    static const QRegularExpression entry(R"(^\s*(\d{1,6})\s*(?::\s*(\d{1,9}(?:\.\d+)?)\s*%?\s*)?$)");
    QList<Share> shares;
    for (const QString& part : text.trimmed().split(',', Qt::SkipEmptyParts)) {
        const auto match = entry.match(part);
        const Share share{match.captured(1).toInt(), match.hasCaptured(2) ? match.captured(2).toDouble() : 1};
        if (share.size < 2 || share.weight <= 0) {
            throw InputError(Text::tr("A room size is a whole number from 2, or a mix of sizes with their shares of "
                                      "the rooms, such as 2:60,5:30,12:10; not `%1`.")
                                 .arg(part.trimmed()));
        }
        shares << share;
    }
    return shares;
}

double RoomMix::tracksOfRoom(qint64 size) const {
    const qint64 others = visible ? std::min<qint64>(size - 1, *visible) : size - 1;
    return tracksEach * static_cast<double>(size) * static_cast<double>(others);
}

double RoomMix::meanSize() const {
    return weightedMean(shares, [](int size) { return size; });
}

double RoomMix::meanTracks() const {
    return weightedMean(shares, [this](int size) { return tracksOfRoom(size); });
}

qint64 RoomMix::largestRoom(double tracks) const {
    auto size = static_cast<qint64>((1 + std::sqrt(1 + 4 * tracks / tracksEach)) / 2);
    if (visible && size > *visible) {
        size = static_cast<qint64>(tracks / (tracksEach * *visible));
    }
    return size < 2 ? 0 : size;
}

} // namespace kneepoint
