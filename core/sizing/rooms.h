#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace kneepoint {

/// How people meet. Everyone sends the same tracks, and receives them from each person whom the layout shows.
struct RoomMix {
    struct Share {
        int size = 0;
        /// Relative number of rooms.
        double weight = 1;
    };

    /// Empty when sizing is not about rooms.
    QList<Share> shares{};
    /// How many others each person sees; empty for everyone.
    std::optional<int> visible{};
    int tracksEach = 2;

    /// Reads "5", or a mix such as "2:60, 5:30, 12:10". Throws InputError.
    static QList<Share> parseShares(const QString& text);

    [[nodiscard]] double tracksOfRoom(qint64 size) const;
    [[nodiscard]] double meanSize() const;
    [[nodiscard]] double meanTracks() const;

    /// The largest single room that `tracks` can carry; zero if not even two people fit.
    [[nodiscard]] qint64 largestRoom(double tracks) const;
};

} // namespace kneepoint
