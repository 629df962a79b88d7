#pragma once

#include "core/load/webrtc/client_network.h"
#include "core/load/webrtc/media/source_plan.h"
#include "core/load/webrtc/role.h"
#include "core/load/webrtc/room_plan.h"

namespace kneepoint::webrtc {

/// Everyone in a stage: who sends what, over which network, and who watches whom. Each worker works out the same.
class Cast {
public:
    /// `level` is the stage's highest.
    Cast(const Settings& settings, int level);

    [[nodiscard]] const QList<RoomPlan>& rooms() const { return m_rooms; }
    [[nodiscard]] const QList<ClientNetwork>& networks() const { return m_networks; }
    /// The first person of every room, then the second, and so on. Their views are empty; see `roleIn`.
    [[nodiscard]] const QList<Role>& roles() const { return m_roles; }
    /// `person` is one of the room's publishers.
    [[nodiscard]] const SourcePlan& sourceOf(int room, int person) const;
    [[nodiscard]] const Impairment& impairmentOf(int room, int person) const;

    /// What becomes of a role when there are these rooms: nothing if it has no place there. It goes on watching whom it
    /// can, and fills its layout with others.
    [[nodiscard]] std::optional<Role> roleIn(const QList<RoomPlan>& rooms, Role role) const;

private:
    struct Person {
        int room = 0;
        bool mayPublish = false;
        TrackFormats formats{};
        int network = 0;
    };

    [[nodiscard]] qsizetype indexOf(int room, int person) const { return m_firstOfRoom[room] + person; }
    void chooseTracks(const Settings& settings);
    void chooseNetworks();
    void planSources(bool likeBrowsers);
    [[nodiscard]] QMap<int, int> viewOf(const Role& role, int publishers) const;

    QString m_layout;
    QList<RoomPlan> m_rooms;
    QList<ClientNetwork> m_networks;
    QList<qsizetype> m_firstOfRoom;
    /// These two go room by room.
    QList<Person> m_people;
    std::vector<SourcePlan> m_sources;
    QList<Role> m_roles;
};

/// The layer that a layout shows of a tile, and of the one whom `speaker` shows large.
int tileLayerOf(const QString& layout);
constexpr int featuredLayer = 2;

/// From 0 to 1, of a key such as `cameras_percent`.
double shareOf(const Settings& settings, const QString& key, double otherwise);

} // namespace kneepoint::webrtc
