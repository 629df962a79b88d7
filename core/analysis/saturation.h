#pragma once

#include <QList>

#include <optional>

namespace kneepoint {

struct LoadPoint {
    double level = 0;
    double throughput = 0;
    std::optional<double> latency;
};

/// In a closed loop, the level counts users who wait for their replies.
enum class Loop { Open, Closed };

/// The index of the point at which throughput stops following the level, if there is one.
/// The points must be in order of rising level, with positive values.
std::optional<qsizetype> findSaturation(const QList<LoadPoint>& points, Loop loop);

/// Among many close levels, a smooth fit can miss a sharp corner by several levels. This moves the corner up past
/// levels whose throughput was still proportional, and down past those already on the plateau.
qsizetype sharpenCorner(const QList<LoadPoint>& points, qsizetype corner);

} // namespace kneepoint
