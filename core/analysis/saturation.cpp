#include "core/analysis/saturation.h"

#include <Eigen/Core>
#include <Eigen/LU>

#include <cmath>

namespace kneepoint {
namespace {

// Slopes are on logarithmic axes: 1 is growth in proportion to the level, 0 is none.
constexpr double flatSlope = 0.5;
// Throughput must end this far short of proportional growth (0.25 is 22 %), which 5 % noise does not do. Less will
// do when latency rises to match.
constexpr double leastShortfall = 0.25;
constexpr double leastWitnessedShortfall = 0.14;
constexpr double leastLatencyGrowth = 1.12;
constexpr double widestLittleSpread = 1.5;
constexpr double tolerableMisfit = 2;
constexpr double negligibleError = 1e-4;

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
    Eigen::Vector3d events = Eigen::Vector3d::Zero();
    for (const LoadPoint& point : points) {
        normal += rowOf(point) * rowOf(point).transpose();
        events += rowOf(point) * std::log(point.throughput);
    }
    if (corner == 0) {
        normal(1, 1) = 1;
    }
    const Eigen::Vector3d fit = normal.inverse() * events;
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
    if (!corner.latency || !last.latency) {
        return hinge.slopeAfter < flatSlope && shortfall >= leastShortfall;
    }
    return hinge.slopeAfter < flatSlope && shortfall >= leastWitnessedShortfall &&
           *last.latency >= leastLatencyGrowth * *corner.latency;
}

/// Where users never pause, level ÷ latency measures throughput a second time (Little's law), and the mean of the
/// two is less noisy than either.
QList<LoadPoint> steadied(QList<LoadPoint> points) {
    QList<double> ratios;
    for (const LoadPoint& point : std::as_const(points)) {
        ratios << point.throughput * point.latency.value_or(0) / point.level;
    }
    const auto [lowest, highest] = std::ranges::minmax(ratios);
    for (qsizetype index = 0; index < points.size() && highest < widestLittleSpread * lowest; ++index) {
        points[index].throughput /= std::sqrt(ratios[index]);
    }
    return points;
}

} // namespace

std::optional<qsizetype> findSaturation(const QList<LoadPoint>& measured) {
    if (measured.size() < 2) {
        return std::nullopt;
    }
    const QList<LoadPoint> points = steadied(measured);
    Hinge best;
    double leastError = best.squaredError;
    for (qsizetype corner = 0; corner + 1 < points.size(); ++corner) {
        const Hinge hinge = fitHinge(points, corner);
        leastError = std::min(leastError, hinge.squaredError);
        if (hinge.squaredError < best.squaredError && saturates(points, hinge)) {
            best = hinge;
        }
    }
    // A rounded knee fits an earlier, steeper hinge about as well, which is no reason to deny the plateau.
    if (best.squaredError > tolerableMisfit * leastError + negligibleError) {
        return std::nullopt;
    }
    // A collapse at the very end draws the corner to itself and can hide a plateau before it.
    const auto earlier = findSaturation(measured.first(best.corner + 1));
    return earlier && *earlier + 1 < best.corner ? *earlier : best.corner;
}

} // namespace kneepoint
