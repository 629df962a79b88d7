#pragma once

#include "core/analysis/knee.h"
#include "core/analysis/refusable.h"
#include "core/analysis/statistics.h"

namespace kneepoint {

/// One level's mean figures over its repeats.
struct CostPoint {
    int level = 0;
    double units = 0;
    double cores = 0;
    std::optional<double> memoryMib{};
    /// In the busier direction.
    std::optional<double> mbitPerSecond{};
    /// Trusted and below the knee.
    bool healthy = false;
    /// Trusted, and no higher than the last good level. One that a higher level overturned is still no less true.
    bool held = false;
};

/// Every level at which both work and CPU were measured. An empty `probe` adds up all of the target's probes.
QList<CostPoint> costPointsOf(const Curve& curve, const Knee& knee, const QString& probe);

enum class CostMethod { LeastSquares, Ratio, Typed };
constexpr EnumNames<CostMethod, 3> costMethodName{{"least-squares", "ratio", "typed"}};
QString describeMethod(CostMethod method);

struct UnitRange {
    double low = 0;
    /// Empty when the data set no upper bound.
    std::optional<double> high;
};

/// cores = base + perUnit × units.
struct CostModel {
    CostMethod method = CostMethod::Typed;
    double base = 0;
    double perUnit = 0;
    /// Least squares only.
    std::optional<LineFit> fit{};
    /// Ratio only: the cheapest and the dearest stage's cores for each unit.
    std::optional<std::pair<double, double>> ratios{};

    /// Least squares only: the square of Student's t for 90 %, times the variance of the residuals.
    [[nodiscard]] double band() const;
    /// Where the fit's 90 % confidence band, or the range of ratios, reaches `cores`.
    [[nodiscard]] std::optional<UnitRange> rangeAt(double cores) const;
};

/// Uses the healthy points only.
Refusable<CostModel> fitCostModel(const QList<CostPoint>& points, CostMethod method);

/// The same, but where a line fits poorly or not at all, the ratio of however few healthy points there are.
Refusable<CostModel> fitOrFallBack(const QList<CostPoint>& points, CostMethod method);

} // namespace kneepoint
