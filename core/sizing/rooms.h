#pragma once

#include "core/experiment/room_model.h"

#include <QString>

namespace kneepoint {

/// How people meet, and how many of the run's tracks cost as much as each of their rooms.
struct RoomMix {
    /// Empty when sizing is not about rooms.
    QList<RoomShare> shares{};
    /// How many others each person sees; empty for everyone.
    std::optional<int> visible{};
    /// The user named a layout, if only `all`. Otherwise a run's own mix keeps the one that it had.
    bool hasLayout = false;
    /// Unless the run tells what a publisher costs, only the subscribed tracks count.
    RoomTerms<double> meeting{.perView = 2};
    RoomTerms<double> webinar{.perView = 2};

    /// Reads "5", a webinar such as "1+200", or a mix such as "2:60, 5:30, 1+200:10". Throws InputError.
    static QList<RoomShare> parseShares(const QString& text);
    /// As `parseShares` reads them.
    [[nodiscard]] QString sharesAsText() const;

    [[nodiscard]] double tracksOf(const RoomShare& room) const {
        return (room.presenters ? webinar : meeting).of(room, visible);
    }
    [[nodiscard]] double meanSize() const;
    [[nodiscard]] double meanTracks() const;
    [[nodiscard]] Traffic meanTraffic(const RoomTraffic& layout) const;

    /// The largest single meeting that `tracks` can carry; zero if not even two people fit.
    [[nodiscard]] double largestRoom(double tracks) const;
};

} // namespace kneepoint
