#pragma once

#include "core/sizing/consumption.h"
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
    /// Cores against units at the levels that held; see `Consumption`.
    QList<QPointF> proven{};
    /// The knee came of its running out of cores.
    bool ranOut = false;

    [[nodiscard]] double coresWithin(double usableCores, double headroom) const;
    /// A busy server wakes up less often for each unit, so light stages overstate what more cores would cost. One that
    /// ran out of cores is therefore given no less than its highest stage did, in proportion.
    [[nodiscard]] double unitsOn(double cores) const;
    [[nodiscard]] Consumption consumption() const { return {model.base, model.perUnit, proven}; }
};

/// With the bounds that the curve's stages set.
Refusable<Tier> measureTier(const Curve& curve, const Knee& knee, const QString& probe, CostMethod method);

} // namespace kneepoint
