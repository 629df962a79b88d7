#include "core/analysis/saturation.h"

#include <Eigen/Core>
#include <Eigen/LU>

#include <cmath>

namespace kneepoint {
namespace {

// Slopes are on logarithmic axes: 1 is growth in proportion to the level, 0 is none.
constexpr double flatSlope = 0.5;
// Throughput must end this far short of proportional growth (0.25 is 22 %), which 5 % noise does not do.
constexpr double leastShortfall = 0.25;
constexpr double leastLatencyGrowth = 1.2;

struct Hinge {
    qsizetype corner = 0;
    double slopeAfter = 0;
    double squaredError = std::numeric_limits<double>::infinity();
};

/// Two straight lines that meet at one point's level.
Hinge fitHinge(const QList<LoadPoint>& points, qsizetype corner) {
    const auto rowOf = [&](const LoadPoint& point) {
        const double x = std::log(point.level / points[corner].level);
        return Eigen::Vector3d(1, std::min(x, 0.0), std::max(x, 0.0));
    };
    Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
    Eigen::Vector3d moments = Eigen::Vector3d::Zero();
    for (const LoadPoint& point : points) {
        normal += rowOf(point) * rowOf(point).transpose();
        moments += rowOf(point) * std::log(point.throughput);
    }
    if (corner == 0) {
        normal(1, 1) = 1;
    }
    const Eigen::Vector3d fit = normal.inverse() * moments;
    // A single line would never win against a hinge, which has a parameter more, however flat the data.
    const bool risesFirst = corner == 0 || fit[1] > std::max(fit[2], 0.0) + 0.1;
    Hinge hinge{corner, fit[2], risesFirst ? 0 : std::numeric_limits<double>::infinity()};
    for (const LoadPoint& point : points) {
        hinge.squaredError += std::pow(rowOf(point).dot(fit) - std::log(point.throughput), 2);
    }
    return hinge;
}

bool saturates(const QList<LoadPoint>& points, const Hinge& hinge) {
    const LoadPoint& corner = points[hinge.corner];
    const LoadPoint& last = points.last();
    const double shortfall = (1 - hinge.slopeAfter) * std::log(last.level / corner.level);
    const bool latencyClimbs =
        !corner.latency || !last.latency || *last.latency >= leastLatencyGrowth * *corner.latency;
    return hinge.slopeAfter < flatSlope && shortfall >= leastShortfall && latencyClimbs;
}

} // namespace

std::optional<qsizetype> findSaturation(const QList<LoadPoint>& points) {
    Hinge best;
    for (qsizetype corner = 0; corner + 1 < points.size(); ++corner) {
        const Hinge hinge = fitHinge(points, corner);
        if (hinge.squaredError < best.squaredError) {
            best = hinge;
        }
    }
    if (points.size() < 2 || !saturates(points, best)) {
        return std::nullopt;
    }
    // A collapse at the very end draws the corner to itself and can hide a plateau before it.
    return findSaturation(points.first(best.corner + 1)).value_or(best.corner);
}

} // namespace kneepoint
