#pragma once

#include "core/analysis/findings.h"
#include "core/sizing/rooms.h"

namespace kneepoint {

/// What rooms of any shape cost, in the tracks of one measured curve. A media server's CPU goes on packets, and one
/// that a publisher sends costs it more than one that it forwards to a subscriber.
struct RoomPricing {
    RoomTraffic layout{};
    /// How many forwarded packets cost as much as a published one.
    double publishedWeight = 1;
    /// Whether rooms of different shapes showed that. Otherwise it is the end of its usual range that costs more.
    bool isMeasured = false;
    /// How many times as much the rooms cost at that end as at the other.
    double spread = 1;
    double tracksPerPacket = 0;
    /// In the rooms that were measured.
    double peoplePerTrack = 0;

    [[nodiscard]] double tracksFor(const Traffic& traffic) const {
        return tracksPerPacket * (publishedWeight * traffic.packetsIn + traffic.packetsOut);
    }
    /// Of someone who presents alone, and of the mean track that a viewer has of them.
    [[nodiscard]] double tracksForPublisher() const;
    [[nodiscard]] double tracksForSubscribedTrack() const;
};

/// Whether they are all media that counted its packets, with publishers in clearly different shares of it.
bool differInRoomShape(const QList<CurveFindings>& curves);
/// Of such curves, the one whose traffic is most like that of the rooms; the first, if there are none.
qsizetype mostAlike(const QList<CurveFindings>& curves, const RoomMix& rooms);

/// Empty if the curve does not tell its packets. `shapes` are all the curves of the same target.
std::optional<RoomPricing> priceRooms(const CurveFindings& own, const QList<CurveFindings>& shapes,
                                      const RoomMix& rooms, const QString& probe);

} // namespace kneepoint
