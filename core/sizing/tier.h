#pragma once

#include "core/sizing/cost_model.h"

namespace kneepoint {

/// What one probe watched, such as the application or its database. Each tier needs cores of its own.
struct Tier {
    /// Empty for the sum of all.
    QString probe{};
    QList<CostPoint> points{};
    CostModel model{};
    /// The most cores that its threads can keep busy, if anything bounds that.
    std::optional<double> mostCores{};
    /// Cores against units at the levels that held, from the origin, with neither ever falling. Empty if the model's
    /// line is taken on trust.
    QList<QPointF> proven{};

    [[nodiscard]] double coresWithin(double usableCores, double headroom) const;
    /// The most work that a stage did with no more than those cores.
    [[nodiscard]] double provenOn(double cores) const;
    /// The model's figure, kept between the stages that used fewer cores and those that used more.
    [[nodiscard]] double unitsOn(double cores) const;
};

/// The line through `points`, which rise in x, at an x that lies among them.
double interpolate(const QList<QPointF>& points, double x);

/// With the bounds that the curve's stages set.
Refusable<Tier> measureTier(const Curve& curve, const Knee& knee, const QString& probe, CostMethod method);

} // namespace kneepoint
