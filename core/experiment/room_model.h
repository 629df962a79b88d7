#pragma once

#include <QJsonObject>
#include <QList>

#include <QMap>
#include <optional>

namespace kneepoint {

/// One kind of room in a mix.
struct RoomShare {
    int size = 0;
    /// Relative number of rooms.
    double weight = 1;
    /// In a webinar only these send.
    std::optional<int> presenters{};

    [[nodiscard]] int senders() const { return presenters.value_or(size); }
    [[nodiscard]] QJsonObject toJson() const;
    static RoomShare fromJson(const QJsonValue& json);
};

/// What passes through a media server in a second, and on how many subscribed tracks.
struct Traffic {
    double tracks = 0;
    double packetsIn = 0;
    double packetsOut = 0;
    double mbitIn = 0;
    double mbitOut = 0;

    Traffic operator+(const Traffic& other) const;
    Traffic operator*(double factor) const;
    Traffic operator-(const Traffic& other) const { return *this + other * -1; }
};

/// An amount that a room has, by what it grows with.
template <typename Amount>
struct RoomTerms {
    /// The one who speaks, is shown large or shares a screen.
    Amount perRoom{};
    Amount perSender{};
    /// For each of the others, who receive that one.
    Amount perListener{};
    /// For each sender in each person's view.
    Amount perView{};
    /// The one who is shown large sees another so, if there is another.
    Amount perSecondSpeaker{};

    /// `tiles` is how many senders a person sees at most.
    [[nodiscard]] Amount of(const RoomShare& room, std::optional<int> tiles) const {
        const double senders = room.senders();
        const auto seen = [&](double others) { return tiles ? std::min<double>(others, *tiles) : others; };
        const double views = senders * seen(senders - 1) + (room.size - senders) * seen(senders);
        return perRoom + perSender * senders + perListener * (room.size - 1.0) + perView * views +
               perSecondSpeaker * (senders > 1 ? 1.0 : 0.0);
    }

    template <typename Convert>
    [[nodiscard]] auto converted(Convert convert) const {
        return RoomTerms<decltype(convert(perRoom))>{convert(perRoom), convert(perSender), convert(perListener),
                                                     convert(perView), convert(perSecondSpeaker)};
    }
};

/// The traffic of rooms of any shape in one layout.
struct RoomTraffic {
    RoomTerms<Traffic> meeting{};
    RoomTerms<Traffic> webinar{};

    [[nodiscard]] Traffic of(const RoomShare& room, std::optional<int> tiles) const {
        return (room.presenters ? webinar : meeting).of(room, tiles);
    }
};

/// What a media workload's clients would send and receive, so that sizing can price rooms that were not measured.
struct RoomModel {
    /// Empty unless the level counted the rooms of a mix.
    QList<RoomShare> mix{};
    std::optional<int> tiles{};
    /// By the tiles of the layouts that show higher layers. Under zero stands that of all others.
    QMap<int, RoomTraffic> layouts{};

    /// In the layout with that many tiles. Without a number, tiles are as large as they were in the run.
    [[nodiscard]] RoomTraffic trafficIn(std::optional<int> otherTiles = {}) const {
        return layouts.value(otherTiles.value_or(tiles.value_or(0)), layouts.value(0));
    }

    [[nodiscard]] QJsonObject toJson() const;
    static RoomModel fromJson(const QJsonValue& json);
};

} // namespace kneepoint
