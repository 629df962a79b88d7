#pragma once

#include "core/load/webrtc/room_plan.h"

#include <QByteArrayList>

namespace kneepoint::webrtc {

/// LiveKit access tokens that the user's own backend issued. Each names its room and its identity.
class ReadyTokens {
public:
    /// Takes every token in the file, whatever stands around it. Throws InputError, which never quotes one.
    explicit ReadyTokens(const QString& path);

    /// By room and person; empty if there are too few. Each room gets the file's smallest that will do.
    [[nodiscard]] std::optional<QList<QByteArrayList>> seat(const QList<RoomPlan>& rooms) const;

private:
    struct Room {
        /// Those that may publish come first.
        QByteArrayList tokens;
        int publishers = 0;
    };

    QList<Room> m_rooms;
};

} // namespace kneepoint::webrtc
