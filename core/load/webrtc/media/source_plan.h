#pragma once

#include "core/load/media/stream_plan.h"

#include <QList>

#include <vector>

namespace kneepoint::webrtc {

struct VideoLayer {
    int width;
    int height;
    MediaFormat format;
};

/// One to three layers from their bitrates, lowest first: 180p at 15 frames a second, 360p at 20 and 720p at 30.
QList<VideoLayer> videoLayersOf(const QList<int>& kbps);

/// What one publisher sends. Its subscribers hold the same plan.
struct SourcePlan {
    /// `phase`, from 0 up to 1, keeps publishers from sending at the same moment.
    SourcePlan(int audioKbps, const QList<VideoLayer>& layers, int publisher, double phase);

    /// Empty, or one stream.
    std::vector<StreamPlan> audio;
    std::vector<StreamPlan> video;
};

} // namespace kneepoint::webrtc
