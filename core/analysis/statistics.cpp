#include "core/analysis/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace kneepoint {
namespace {

double varianceOfMean(const QList<double>& values) {
    const double centre = *mean(values);
    const auto count = static_cast<double>(values.size());
    double squares = 0;
    for (const double value : values) {
        squares += (value - centre) * (value - centre);
    }
    return squares / (count - 1) / count;
}

} // namespace

std::optional<double> mean(const QList<double>& values) {
    if (values.isEmpty()) {
        return std::nullopt;
    }
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::optional<double> median(QList<double> values) {
    if (values.isEmpty()) {
        return std::nullopt;
    }
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double studentT(double confidence, double degreesOfFreedom) {
    return quantile(boost::math::students_t(degreesOfFreedom), (1 + confidence) / 2);
}

std::optional<double> marginOfMean(const QList<double>& values) {
    if (values.size() < 2) {
        return std::nullopt;
    }
    return studentT(0.95, static_cast<double>(values.size() - 1)) * std::sqrt(varianceOfMean(values));
}

std::optional<double> marginOfDifference(const QList<double>& first, const QList<double>& second) {
    if (first.size() < 2 || second.size() < 2) {
        return std::nullopt;
    }
    const double a = varianceOfMean(first);
    const double b = varianceOfMean(second);
    if (a + b == 0) {
        return 0;
    }
    const double share = a / (a + b);
    const double freedom = 1 / (share * share / static_cast<double>(first.size() - 1) +
                                (1 - share) * (1 - share) / static_cast<double>(second.size() - 1));
    return studentT(0.95, freedom) * std::sqrt(a + b);
}

std::optional<LineFit> fitLine(const QList<QPointF>& points) {
    const auto count = static_cast<double>(points.size());
    const QPointF sum = std::accumulate(points.begin(), points.end(), QPointF());
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const QPointF& point : points) {
        const QPointF offset = point - sum / count;
        xx += offset.x() * offset.x();
        xy += offset.x() * offset.y();
        yy += offset.y() * offset.y();
    }
    if (xx == 0) {
        return std::nullopt;
    }
    const double slope = xy / xx;
    // Points that lie on a line must not get a residual or an intercept from rounding.
    const auto unlessRounding = [](double value, double scale) { return std::abs(value) > 1e-12 * scale ? value : 0; };
    const double residual = std::max(0.0, unlessRounding(yy - slope * xy, yy));
    return LineFit{.intercept = unlessRounding(sum.y() - slope * sum.x(), std::abs(sum.y())) / count,
                   .slope = slope,
                   .rSquared = yy > 0 ? 1 - residual / yy : 1,
                   .residualVariance = count > 2 ? residual / (count - 2) : 0,
                   .meanX = sum.x() / count,
                   .spreadX = xx,
                   .count = points.size()};
}

double blockedShare(double places, double offered) {
    double blocked = 1;
    for (int place = 1; place <= std::min(places, 100'000.0); ++place) {
        blocked = offered * blocked / (place + offered * blocked);
    }
    return blocked;
}

} // namespace kneepoint
