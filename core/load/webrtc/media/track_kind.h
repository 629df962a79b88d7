#pragma once

#include "core/common/enum_names.h"

namespace kneepoint::webrtc {

enum class TrackKind { Audio, Camera, Screen };
/// Also a track's id in the offer.
constexpr EnumNames<TrackKind, 3> trackKindName{{"audio", "video", "screen"}};

} // namespace kneepoint::webrtc
