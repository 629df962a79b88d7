#include "core/load/webrtc/media/source_plan.h"

namespace kneepoint::webrtc {

QList<VideoLayer> videoLayersOf(const QList<int>& kbps) {
    constexpr std::array frameRates{15, 20, 30};
    QList<VideoLayer> layers;
    for (const int rate : kbps) {
        if (rate > 0) {
            const auto step = static_cast<std::size_t>(layers.size());
            layers.append({320 << step, 180 << step, MediaFormat::video(rate * 1000, frameRates.at(step))});
        }
    }
    return layers;
}

SourcePlan::SourcePlan(int audioKbps, const QList<VideoLayer>& layers, int publisher, double phase) {
    auto stream = static_cast<std::uint32_t>(4 * publisher);
    if (audioKbps > 0) {
        audio.emplace_back(MediaFormat::audio(audioKbps * 1000), ++stream, phase);
    }
    for (const VideoLayer& layer : layers) {
        video.emplace_back(layer.format, ++stream, phase);
    }
}

} // namespace kneepoint::webrtc
