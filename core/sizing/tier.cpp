#include "core/sizing/tier.h"

#include "core/metrics/server_series.h"

namespace kneepoint {
namespace {

/// One thread with its helpers, such as a garbage collector, stays below this.
constexpr double oneThreadsCores = 1.2;
/// Below this, a thread's share is mostly the kernel's rounding.
constexpr double leastThreadPercent = 3;

/// Under light load one worker often takes every request, so the stage that spread its work best counts.
std::optional<double> mostCoresOf(const Curve& curve, const QString& probe) {
    std::optional<double> spread;
    double mostUsed = 0;
    for (const CurvePoint& point : curve.points) {
        for (const AssessedStage& stage : point.trusted) {
            const double cores = curve.measure(metric::cpuMean, probe)(stage.result).value_or(0);
            const double thread = stage.result.servers.value(probe).series.value(series::busiestThread);
            mostUsed = std::max(mostUsed, cores);
            if (thread >= leastThreadPercent) {
                spread = std::max({spread.value_or(1), mostUsed, cores / (thread / 100)});
            }
        }
    }
    return spread || mostUsed > oneThreadsCores ? spread : std::max(1.0, mostUsed);
}

/// More work cannot need less CPU, so a level that used more than a higher one spent it on something else.
QList<QPointF> provenBy(QList<CostPoint> points) {
    points.removeIf([](const CostPoint& point) { return !point.held; });
    std::ranges::sort(points, {}, &CostPoint::units);
    QList<QPointF> proven{{0, 0}};
    for (const CostPoint& point : std::as_const(points)) {
        while (proven.size() > 1 && proven.last().x() >= point.cores) {
            proven.removeLast();
        }
        proven.append({point.cores, point.units});
    }
    return proven;
}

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

double Tier::coresWithin(double usableCores, double headroom) const {
    return mostCores ? std::min(usableCores, *mostCores * headroom) : usableCores;
}

double Tier::provenOn(double cores) const {
    return proven.isEmpty() ? 0 : std::prev(firstBeyond(proven, cores))->y();
}

double Tier::unitsOn(double cores) const {
    if (proven.isEmpty()) {
        return model.unitsAt(cores);
    }
    const double most = interpolate(proven, cores) + std::max(0.0, cores - proven.last().x()) / model.perUnit;
    return std::min(std::max(model.unitsAt(cores), provenOn(cores)), most);
}

Refusable<Tier> measureTier(const Curve& curve, const Knee& knee, const QString& probe, CostMethod method) {
    const QList<CostPoint> points = costPointsOf(curve, knee, probe);
    const Refusable<CostModel> model = fitOrFallBack(points, method);
    if (!model.value) {
        return {.refusal = model.refusal};
    }
    return {Tier{probe, points, *model.value, mostCoresOf(curve, probe), provenBy(points)}};
}

} // namespace kneepoint
