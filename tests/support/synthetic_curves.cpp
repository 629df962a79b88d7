#include "tests/support/synthetic_curves.h"

#include <cmath>

namespace kneepoint::test {
namespace {

/// The share of the ideal throughput that is reached.
double servedShare(SyntheticCurves::Model model, double sharpness, int level, double capacity) {
    const double load = level / capacity;
    if (model == SyntheticCurves::Model::Repairman) {
        // Mean value analysis, with a service time of one and the rest of the cycle spent elsewhere.
        double queue = 0;
        double throughput = 0;
        for (int users = 1; users <= level; ++users) {
            throughput = users / (capacity + queue);
            queue = throughput * (1 + queue);
        }
        return throughput / load;
    }
    const double rounded = std::pow(1 + std::pow(load, sharpness), -1 / sharpness);
    return model == SyntheticCurves::Model::Retrograde ? rounded / (1 + 0.2 * std::max(0.0, load - 1)) : rounded;
}

} // namespace

SyntheticCurves::Plan SyntheticCurves::plan(Levels kind) {
    for (;;) {
        const double first = std::round(between(4, 20));
        const double factor = kind == Levels::Fine ? between(1.12, 1.25) : between(1.4, 2.2);
        const bool linear = between(0, 1) < 0.5;
        QList<int> levels(static_cast<int>(kind == Levels::Fine ? between(20, 41) : between(6, 13)));
        for (int index = 0; index < levels.size(); ++index) {
            levels[index] = std::max(levels.value(index - 1) + 1,
                                     static_cast<int>(first * (linear ? index + 1 : std::pow(factor, index))));
        }
        const auto firstBad = kind == Levels::LatePlateau
                                  ? levels.size() - 1
                                  : static_cast<qsizetype>(between(2, static_cast<double>(levels.size() - 1)));
        const double capacity = between(levels[firstBad - 1], levels[firstBad]);
        if (kind == Levels::Usual || levels.last() >= 1.3 * capacity) {
            return {levels, firstBad, capacity};
        }
    }
}

QList<SyntheticCurves::Point> SyntheticCurves::measure(const Family& family, const QList<int>& levels,
                                                       double capacity) {
    const double serviceMs = between(2, 100);
    const double sharpness = between(3, 12);
    double drift = noisy(1) - 1;
    QList<Point> points;
    for (const int level : levels) {
        double slowness = 1 / servedShare(family.model, sharpness, level, capacity);
        slowness *= family.coldStart && points.isEmpty() ? between(2, 10) : 1;
        if (family.noise == Noise::Tied) {
            slowness = noisy(slowness);
        } else if (family.noise == Noise::Bimodal) {
            slowness = noisy(slowness, 0.02) * (between(0, 1) < 0.25 ? 1.25 : 1);
        } else if (family.noise == Noise::HeavyTailed) {
            slowness *= std::exp(0.05 / std::sqrt(3.0) * std::student_t_distribution(3.0)(m_random));
        } else if (family.noise == Noise::Drifting) {
            drift = 0.7 * drift + noisy(1, 0.036) - 1;
            slowness *= 1 + drift;
        }
        const double own = family.noise == Noise::Independent ? 0.05 : 0.01;
        const double p50 = noisy(serviceMs * slowness, own);
        points.append({noisy(level * 1000 / (serviceMs * slowness), own), p50, noisy(2 * p50)});
    }
    return points;
}

} // namespace kneepoint::test
