#pragma once

#include <QList>

namespace kneepoint {

/// Maps values to an axis and chooses its ticks.
struct AxisScale {
    double low = 0;
    double high = 1;
    bool logarithmic = false;

    /// From zero, or logarithmic if the positive values span more than the factor `logBeyond`.
    static AxisScale covering(const QList<double>& values, double logBeyond);

    /// Zero at the axis's start and one at its end.
    [[nodiscard]] double fractionOf(double value) const;
    [[nodiscard]] double valueAt(double fraction) const;
    /// Round values, about `most` of them at most.
    [[nodiscard]] QList<double> ticks(double most) const;
};

} // namespace kneepoint
