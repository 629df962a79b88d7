#pragma once

#include <QMap>

namespace kneepoint::webrtc {

/// A room, and a person's number in it.
using Place = std::pair<int, int>;

/// One participant's part in a stage.
struct Role {
    int room = 0;
    /// Publishers come first, from zero.
    int person = 0;
    bool publishes = false;
    /// It subscribes, even while its view is empty.
    bool watches = false;
    /// Among the workload's client networks.
    int network = 0;
    /// The publishers that it subscribes to, each with the layer that it wants of the camera.
    QMap<int, int> view{};

    [[nodiscard]] Place place() const { return {room, person}; }
};

} // namespace kneepoint::webrtc
