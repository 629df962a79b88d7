#pragma once

#include "core/load/media/room_shape.h"

namespace kneepoint::webrtc {

/// One participant's part in a stage.
struct Role {
    int room = 0;
    /// Publishers come first, from zero.
    int person = 0;
    bool publishes = false;
    /// The publishers that it subscribes to, each with the video layer that it wants.
    QMap<int, int> view{};
};

/// The role of everyone in every room: first all that publish, then the rest.
QList<Role> rolesOf(const RoomShape& shape, const QString& layout);

/// What becomes of a role of the `largest` shape when the rooms have another: nothing if it has no place there. It goes
/// on watching whom it can, and fills its layout with others.
std::optional<Role> roleWithin(Role role, const RoomShape& largest, const RoomShape& shape, const QString& layout);

} // namespace kneepoint::webrtc
