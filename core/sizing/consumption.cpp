#include "core/sizing/consumption.h"

#include <algorithm>

namespace kneepoint {
namespace {

QList<QPointF>::const_iterator firstBeyond(const QList<QPointF>& points, double x) {
    // The margin lets 0.5 × 0.6 cores reach a stage that used 0.3.
    return std::ranges::upper_bound(points, x * (1 + 1e-12), {}, &QPointF::x);
}

} // namespace

double interpolate(const QList<QPointF>& points, double x) {
    const auto above = firstBeyond(points, x);
    const QPointF below = *std::prev(above);
    return above == points.end() ? below.y()
                                 : below.y() + (above->y() - below.y()) * (x - below.x()) / (above->x() - below.x());
}

QList<QPointF> provenBy(QList<QPointF> stages) {
    std::ranges::sort(stages, {}, [](QPointF stage) { return std::pair(stage.y(), -stage.x()); });
    QList<QPointF> proven{{0, 0}};
    for (const QPointF stage : std::as_const(stages)) {
        while (proven.size() > 1 && proven.last().x() >= stage.x()) {
            proven.removeLast();
        }
        if (stage.y() > 0) {
            proven << stage;
        }
    }
    return proven;
}

double Consumption::provenOn(double amount) const {
    return proven.isEmpty() ? 0 : std::prev(firstBeyond(proven, amount))->y();
}

double Consumption::unitsOn(double amount) const {
    const double byLine = std::max(0.0, (amount - base) / perUnit);
    if (proven.isEmpty()) {
        return byLine;
    }
    const double most = interpolate(proven, amount) + std::max(0.0, amount - proven.last().x()) / perUnit;
    return std::min(std::max(byLine, provenOn(amount)), most);
}

double Consumption::neededFor(double units) const {
    QList<QPointF> byUnits;
    std::ranges::transform(proven, std::back_inserter(byUnits), &QPointF::transposed);
    return std::max(base + perUnit * units, proven.isEmpty() ? 0 : interpolate(byUnits, units));
}

} // namespace kneepoint
