#pragma once

#include "core/experiment/room_model.h"
#include "core/load/objections.h"

namespace kneepoint::webrtc {

/// Who is in one room at one level.
struct RoomPlan {
    int publishers = 0;
    /// Those who only subscribe.
    int viewers = 0;
    bool publishersWatch = false;

    [[nodiscard]] int people() const { return publishers + viewers; }
};

/// `[[workload.room]]` and the keys that go with it.
Fields meetingFields();
void checkMeetings(const Settings& settings, Objections& require);
/// Empty unless the file has a mix of rooms.
QList<RoomShare> roomSharesOf(const Settings& settings);

/// A higher level has the rooms of a lower one, in the same order.
QList<RoomPlan> roomsAt(const Settings& settings, int level);

/// Deals `count` things to kinds by their weights, so that every beginning of the list is as near to those as it can
/// be.
QList<int> deal(qsizetype count, const QList<double>& weights);

} // namespace kneepoint::webrtc
