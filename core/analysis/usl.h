#pragma once

#include "core/analysis/refusable.h"

#include <QList>
#include <QPointF>

namespace kneepoint {

/// The Universal Scalability Law: X(N) = γN / (1 + α(N−1) + βN(N−1)).
struct Usl {
    struct Estimate {
        double value = 0;
        std::optional<double> standardError;
    };

    Estimate alpha;
    Estimate beta;
    Estimate gamma;
    double rSquared = 0;
    double lowestLevel = 0;
    double highestLevel = 0;

    [[nodiscard]] double throughputAt(double level) const;

    /// Empty when the model's throughput never turns down.
    [[nodiscard]] std::optional<double> peakLevel() const;
};

/// Nonlinear least squares with α, β ≥ 0, on points of level and throughput, one for each level.
Refusable<Usl> fitUsl(const QList<QPointF>& points);

} // namespace kneepoint
