#include "core/sizing/cost_model.h"

#include "core/common/text.h"

#include <cmath>

namespace kneepoint {
namespace {

// Two points always lie on a line, so they could not show that the model is wrong.
constexpr qsizetype fewestForLine = 3;
constexpr qsizetype fewestForRatio = 2;
constexpr double leastSpreadOfUnits = 1.5;
constexpr double leastUsableFit = 0.8;

QList<QPointF> healthyOf(const QList<CostPoint>& points) {
    QList<QPointF> healthy;
    for (const CostPoint& point : points) {
        if (point.healthy) {
            healthy.append({point.units, point.cores});
        }
    }
    return healthy;
}

Refusable<CostModel> byLeastSquares(const QList<QPointF>& points) {
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &QPointF::x);
    if (highest.x() < leastSpreadOfUnits * lowest.x()) {
        return {.refusal =
                    Phrase(Text::tr("The healthy stages all did about the same work (%1 to %2), so no line can be "
                                    "fitted. Add lower levels, or use the ratio model."),
                           lowest.x(), highest.x())};
    }
    const LineFit fit = *fitLine(points);
    // A rise too small to tell from a flat line would size any machine for boundless load.
    if (fit.slope * (highest.x() - lowest.x()) <= 0.05 * (fit.intercept + fit.slope * fit.meanX) || fit.slope <= 0) {
        return {.refusal = Text::tr("CPU did not rise with the load. Check that the probe watches the right process.")};
    }
    return {CostModel{.method = CostMethod::LeastSquares, .base = fit.intercept, .perUnit = fit.slope, .fit = fit}};
}

Refusable<CostModel> byRatio(const QList<QPointF>& points) {
    QList<double> ratios;
    for (const QPointF& point : points) {
        ratios << point.y() / point.x();
    }
    // A light stage may use less than the kernel's clock can show.
    ratios.removeAll(0.0);
    if (points.last().y() <= 0) {
        return {.refusal = Text::tr("A stage used no CPU at all. Check that the probe watches the right process.")};
    }
    const auto [cheapest, dearest] = std::ranges::minmax(ratios);
    // Where cost grows with load, the mean alone would flatter the busiest stage.
    return {CostModel{.method = CostMethod::Ratio,
                      .perUnit = std::max(*mean(ratios), ratios.last()),
                      .ratios = std::pair(cheapest, dearest)}};
}

} // namespace

QList<CostPoint> costPointsOf(const Curve& curve, const Knee& knee, const QString& probe) {
    const Measure units = curve.measure(metric::units);
    const Measure cores = curve.measure(metric::cpuMean, probe);
    QList<CostPoint> points;
    for (const CurvePoint& point : curve.points) {
        const bool healthy = knee.healthyLevels.contains(point.level);
        QList<AssessedStage> stages = point.trusted.isEmpty() ? point.untrusted : point.trusted;
        stages.removeIf([&](const AssessedStage& stage) {
            return units(stage.result).value_or(0) <= 0 || !cores(stage.result) ||
                   (healthy && stage.assessment.verdict == Verdict::Degraded);
        });
        if (!stages.isEmpty()) {
            points.append({point.level, *median(samplesOf(stages, units)), *median(samplesOf(stages, cores)),
                           mean(samplesOf(stages, curve.measure(metric::memoryMax, probe))),
                           std::max(mean(samplesOf(stages, curve.measure(metric::mbitPerSecond))),
                                    mean(samplesOf(stages, curve.measure(metric::sentMbitPerSecond)))),
                           healthy, !point.trusted.isEmpty() && point.level <= knee.lastGood});
        }
    }
    return points;
}

QString describeMethod(CostMethod method) {
    switch (method) {
    case CostMethod::LeastSquares:
        return Text::tr("least squares");
    case CostMethod::Ratio:
        return Text::tr("per-stage ratio");
    case CostMethod::Typed:
        break;
    }
    return Text::tr("typed coefficients");
}

double CostModel::band() const {
    return std::pow(studentT(0.90, static_cast<double>(fit->count) - 2), 2) * fit->residualVariance;
}

std::optional<UnitRange> CostModel::rangeAt(double cores) const {
    if (ratios) {
        return UnitRange{cores / ratios->second, cores / ratios->first};
    }
    if (!fit) {
        return std::nullopt;
    }
    // Fieller's interval: with d = units − mean, solve (gap − slope·d)² = band·(1/n + d²/Sxx).
    const auto count = static_cast<double>(fit->count);
    const double band = this->band();
    const double gap = cores - (base + perUnit * fit->meanX);
    const double curvature = perUnit * perUnit - band / fit->spreadX;
    const double constant = gap * gap - band / count;
    const double root = std::sqrt(std::max(0.0, curvature * band / count + gap * gap * band / fit->spreadX));
    if (curvature > 0) {
        return UnitRange{std::max(0.0, fit->meanX + (gap * perUnit - root) / curvature),
                         std::max(0.0, fit->meanX + (gap * perUnit + root) / curvature)};
    }
    // The slope is indistinguishable from zero, so only a lower bound remains, and only if the band stays under
    // `cores`.
    const bool bounded = gap > 0 && root > 0;
    return UnitRange{bounded ? std::max(0.0, fit->meanX + constant / (gap * perUnit + root)) : 0, std::nullopt};
}

Refusable<CostModel> fitCostModel(const QList<CostPoint>& points, CostMethod method) {
    if (points.isEmpty()) {
        return {.refusal = Text::tr("No stage measured both the work done and the target's CPU. Add a probe for the "
                                    "target, or type the coefficients.")};
    }
    const QList<QPointF> healthy = healthyOf(points);
    const qsizetype fewest = method == CostMethod::Ratio ? fewestForRatio : fewestForLine;
    if (healthy.size() < fewest) {
        return {.refusal = Text::tr("The model (%1) needs %2 healthy, trusted levels, and this run has %3. Add levels "
                                    "below the knee, or type the coefficients.")
                               .arg(describeMethod(method))
                               .arg(fewest)
                               .arg(healthy.size())};
    }
    return method == CostMethod::Ratio ? byRatio(healthy) : byLeastSquares(healthy);
}

Refusable<CostModel> fitOrFallBack(const QList<CostPoint>& points, CostMethod method) {
    Refusable<CostModel> fitted = fitCostModel(points, method);
    QList<QPointF> busiest = healthyOf(points);
    const bool usable = fitted.value && (!fitted.value->fit || fitted.value->fit->rSquared >= leastUsableFit);
    if (usable || busiest.isEmpty()) {
        return fitted;
    }
    Refusable<CostModel> ratio = byRatio(busiest);
    // A light level's ratio is mostly the cost of idling, which would be charged again for every unit.
    const double most = std::ranges::max(busiest, {}, &QPointF::x).x();
    busiest.removeIf([&](QPointF point) { return point.x() * leastSpreadOfUnits < most; });
    if (const auto atLoad = byRatio(busiest).value; ratio.value && atLoad) {
        ratio.value->perUnit = atLoad->perUnit;
    }
    return ratio;
}

} // namespace kneepoint
