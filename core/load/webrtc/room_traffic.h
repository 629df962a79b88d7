#pragma once

#include "core/experiment/field.h"
#include "core/experiment/room_model.h"

namespace kneepoint::webrtc {

/// What rooms of any shape would send through the server with this workload's clients, on clean networks.
RoomModel roomModelOf(const Settings& settings);

} // namespace kneepoint::webrtc
