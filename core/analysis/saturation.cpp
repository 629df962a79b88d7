#include "core/analysis/saturation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>
#include <vector>

namespace kneepoint {
namespace {

// Everything here is on logarithmic axes, where a slope of 1 is growth in proportion to the level and 0 is none.
// docs/knee.md describes the method.
constexpr double flatSlope = 0.6;
constexpr double leastShortfall = 0.09;
constexpr double plainShortfall = 0.13;
constexpr double leastProbability = 0.3;
constexpr double widestLittleSpread = 0.35;
constexpr double leastWaitingShare = 0.5;
constexpr double worthwhileGain = 1.4;
constexpr std::size_t mostGaps = 48;

/// A candidate value with its prior probability.
struct Choice {
    double value;
    double weight;
};

constexpr std::array sharpnesses{Choice{1.5, 0.1}, Choice{3, 0.25}, Choice{6, 0.25}, Choice{12, 0.2}, Choice{60, 0.2}};
constexpr std::array finalSlopes{Choice{0, 0.85}, Choice{0.3, 0.05}, Choice{-0.4, 0.05}, Choice{-1.5, 0.05}};
constexpr std::array scatters{0.01, 0.025, 0.05, 0.1};
/// The candidates for the share of stages that outside interference disturbed, which usually lowers throughput.
constexpr std::array disturbedShares{Choice{0.02, 0.6}, Choice{0.25, 0.4}};
constexpr double usualDisturbance = -0.2;
constexpr double widthOfDisturbance = 0.09;
/// A flat probability density allows for errors of any size, such as those that an outage causes.
constexpr double wildDensity = 0.02;

using Values = std::vector<double>;

double quantileOf(Values values, double share) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

/// Where users never pause, level ÷ latency measures throughput a second time (Little's law), and the mean of the
/// two is less noisy than either.
Values steadiedThroughputs(const QList<LoadPoint>& points, Loop loop) {
    Values throughputs;
    Values ratios;
    for (const LoadPoint& point : points) {
        throughputs.push_back(std::log(point.throughput));
        ratios.push_back(std::log(point.throughput * std::max(point.latency.value_or(0), 1e-9) / point.level));
    }
    const double usual = quantileOf(ratios, 0.5);
    const auto agrees = [&](double ratio) { return std::abs(ratio - usual) < widestLittleSpread; };
    const bool measured = std::ranges::all_of(points, [](const LoadPoint& point) { return point.latency > 0; });
    // With the latency in milliseconds, the ratio is a thousand times the share of their time that users wait.
    const bool neverPause = loop == Loop::Closed && usual >= std::log(1000 * leastWaitingShare);
    if (measured && neverPause && 5 * std::ranges::count_if(ratios, agrees) > 4 * points.size() &&
        agrees(ratios.back())) {
        for (std::size_t index = 0; index < ratios.size(); ++index) {
            throughputs[index] -= agrees(ratios[index]) ? (ratios[index] - usual) / 2 : 0;
        }
    }
    return throughputs;
}

/// The model grows in proportion to the level up to the capacity, and then bends into the final slope.
double shapeAt(double beyondCapacity, double sharpness, double finalSlope) {
    const double bend =
        std::max(beyondCapacity, 0.0) + std::log1p(std::exp(-sharpness * std::abs(beyondCapacity))) / sharpness;
    return beyondCapacity - (1 - finalSlope) * bend;
}

double normalDensity(double error, double deviation) {
    return std::exp(-error * error / (2 * deviation * deviation)) / (std::sqrt(2 * std::numbers::pi) * deviation);
}

double logSum(const Values& logs) {
    const double largest = std::ranges::max(logs);
    return largest + std::log(std::accumulate(logs.begin(), logs.end(), 0.0,
                                              [&](double sum, double each) { return sum + std::exp(each - largest); }));
}

/// Returns the log-likelihood of these residuals from a shape, after fitting the shape's vertical offset.
double logLikelihood(const Values& differences) {
    const double middle = quantileOf(differences, 0.6);
    Values options;
    for (const double scatter : scatters) {
        double sum = 0;
        double near = 0;
        for (const double each : differences) {
            const double weight = std::abs(each - middle) < 2.5 * scatter ? 1 : 0;
            sum += weight * each;
            near += weight;
        }
        std::array<double, disturbedShares.size()> logs{};
        for (const double each : differences) {
            const double error = each - sum / near;
            const double ordinary = normalDensity(error, scatter);
            const double disturbed = normalDensity(error - usualDisturbance, widthOfDisturbance) + wildDensity;
            for (std::size_t index = 0; index < logs.size(); ++index) {
                logs[index] += std::log(std::lerp(ordinary, disturbed, disturbedShares[index].value));
            }
        }
        for (std::size_t index = 0; index < logs.size(); ++index) {
            // The factor `scatter` makes up for the degree of freedom that fitting the offset uses.
            options.push_back(logs[index] + std::log(disturbedShares[index].weight * scatter));
        }
    }
    return logSum(options);
}

/// Returns the candidate capacities in rising order. Each gap between levels has the same prior probability, and the
/// range beyond the last level has about as much as all the gaps together.
std::vector<Choice> capacitiesToTry(const Values& levels) {
    std::vector<Choice> capacities;
    const std::size_t stride = 1 + levels.size() / mostGaps;
    const double gaps = std::ceil(static_cast<double>(levels.size() - 1) / static_cast<double>(stride)) + 1;
    capacities.push_back({levels.front() - 1, 1 / gaps});
    for (std::size_t index = 0; index + 1 < levels.size(); index += stride) {
        const double next = levels[std::min(index + stride, levels.size() - 1)];
        // In the last gap the fit must match a single point, which needs finer steps.
        const int parts =
            std::clamp(static_cast<int>((next - levels[index]) / 0.015), 1, next == levels.back() ? 48 : 5);
        for (int part = 0; part < parts; ++part) {
            capacities.push_back(
                {std::lerp(levels[index], next, static_cast<double>(part) / parts), 1 / (gaps * parts)});
        }
    }
    for (const double beyond : {0.05, 0.15, 0.3, 0.5, 0.9, 2.0, 20.0}) {
        capacities.push_back({levels.back() + beyond, 1.0 / 7});
    }
    return capacities;
}

/// How probable each capacity is, given the curve.
Values probabilitiesOf(const std::vector<Choice>& capacities, const Values& levels, const Values& throughputs) {
    Values logs;
    Values differences(levels.size());
    for (const Choice& capacity : capacities) {
        Values shapes;
        for (const Choice& sharpness : sharpnesses) {
            for (const Choice& slope : finalSlopes) {
                for (std::size_t index = 0; index < levels.size(); ++index) {
                    differences[index] =
                        throughputs[index] - shapeAt(levels[index] - capacity.value, sharpness.value, slope.value);
                }
                shapes.push_back(logLikelihood(differences) +
                                 std::log(sharpness.weight * slope.weight * capacity.weight));
            }
        }
        logs.push_back(logSum(shapes));
    }
    const double total = logSum(logs);
    std::ranges::transform(logs, logs.begin(), [&](double each) { return std::exp(each - total); });
    return logs;
}

} // namespace

std::optional<qsizetype> findSaturation(const QList<LoadPoint>& points, Loop loop) {
    if (points.size() < 2) {
        return std::nullopt;
    }
    // No smooth curve fits a collapse, which may also hide a plateau before it.
    if (const double highest = std::ranges::max(points, {}, &LoadPoint::throughput).throughput;
        points.last().throughput < highest / 2) {
        const auto standing = std::find_if(points.rbegin(), points.rend(),
                                           [&](const LoadPoint& point) { return point.throughput >= highest / 2; });
        const qsizetype count = points.rend() - standing;
        return findSaturation(points.first(count), loop).value_or(count - 1);
    }
    Values levels;
    std::ranges::transform(points, std::back_inserter(levels),
                           [](const LoadPoint& point) { return std::log(point.level); });
    const Values throughputs = steadiedThroughputs(points, loop);
    const auto slopeFrom = [&](std::size_t index) {
        return (throughputs.back() - throughputs[index]) / (levels.back() - levels[index]);
    };
    const auto flattensFrom = [&](std::size_t index) {
        const double shortfall = (1 - slopeFrom(index)) * (levels.back() - levels[index]);
        // A last step that is long may hold the knee and a good part of the climb too.
        return slopeFrom(index) < flatSlope ? shortfall >= leastShortfall
                                            : index + 2 == levels.size() && shortfall >= plainShortfall;
    };
    if (std::ranges::none_of(std::views::iota(std::size_t{0}, levels.size() - 1), flattensFrom)) {
        return std::nullopt;
    }

    const std::vector<Choice> capacities = capacitiesToTry(levels);
    const Values probabilities = probabilitiesOf(capacities, levels, throughputs);
    double within = 0;
    double capacity = levels.back();
    double below = 0;
    for (std::size_t index = 0; index < capacities.size() && capacities[index].value < levels.back(); ++index) {
        within += probabilities[index];
    }
    for (std::size_t index = 0; below < within / 2; ++index) {
        below += probabilities[index];
        capacity = capacities[index].value;
    }
    if (within < leastProbability) {
        return std::nullopt;
    }
    // The first level beyond the capacity counts as the corner if it added much throughput. The highest level never
    // does, because it has to show the plateau.
    auto corner = static_cast<std::size_t>(std::upper_bound(levels.begin() + 1, levels.end() - 1, capacity + 0.03) -
                                           levels.begin() - 1);
    const auto measured = [&](std::size_t index) { return points[static_cast<qsizetype>(index)].throughput; };
    corner += measured(corner + 1) >= worthwhileGain * measured(corner) ? 1 : 0;
    for (const std::size_t index : {corner, corner + 1, corner - 1}) {
        if (index < levels.size() - 1 && flattensFrom(index)) {
            return static_cast<qsizetype>(index);
        }
    }
    return std::nullopt;
}

qsizetype sharpenCorner(const QList<LoadPoint>& points, qsizetype corner) {
    constexpr double nearly = 0.95;
    constexpr double sameThroughput = 0.98;
    Values shares;
    for (const LoadPoint& point : points.first(corner + 1)) {
        shares.push_back(point.throughput / point.level);
    }
    const double fullShare = quantileOf(shares, 0.5);
    while (corner + 2 < points.size() &&
           points[corner + 1].throughput >= nearly * fullShare * points[corner + 1].level) {
        ++corner;
    }
    Values beyond;
    std::ranges::transform(points.sliced(corner + 1), std::back_inserter(beyond), &LoadPoint::throughput);
    const double plateau = std::max(points[corner].throughput, quantileOf(beyond, 0.5));
    while (corner > 0 && points[corner - 1].throughput >= sameThroughput * plateau) {
        --corner;
    }
    return corner;
}

} // namespace kneepoint
