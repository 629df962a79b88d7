#include "core/analysis/difference.h"

#include "core/analysis/statistics.h"

#include <cmath>

namespace kneepoint {
namespace {

std::optional<double> trustedMean(const ComparedSide& side, Metric metric) {
    return mean(samplesOf(side.point.trusted, side.measure(metric)));
}

/// Whether two single stages differ by more than two runs of one server would, on a machine whose speed drifts by a
/// quarter.
bool isBeyondNoise(const MetricDef& definition, const ComparedSide& lower, const ComparedSide& higher) {
    // A figure that rests on fewer requests than this can be one hiccup.
    constexpr double fewest = 5;
    const double low = *trustedMean(lower, definition.metric);
    const double high = *trustedMean(higher, definition.metric);
    const double requests = trustedMean(higher, metric::requests).value_or(std::numeric_limits<double>::max());
    if (definition.occasion) {
        return high >= 2 * low && high - low >= 3;
    }
    if (definition.has(MetricRole::Latency)) {
        const double beyond = 1 - definition.percentile.value_or(50) / 100;
        return high >= 3 * low && high - low >= 25 && requests * beyond >= fewest;
    }
    if (definition.has(MetricRole::Failure)) {
        return high >= 2 * low && high - low >= 5 && requests * (high / 100) >= fewest;
    }
    if (definition.has(MetricRole::Work) || definition.metric == metric::journeyRate) {
        // Counts of random arrivals scatter by their square root.
        return high - low > low * std::max(0.3, 6 / std::sqrt(requests));
    }
    if (definition.metric == metric::cpuMean || definition.metric == metric::cpuPerUnit) {
        return high >= 1.5 * low && trustedMean(higher, metric::cpuMean) >= 0.05;
    }
    return false;
}

/// Where one repeat never recovered, the mean of the others would hide that.
std::optional<Estimate> estimateOn(const ComparedSide& side, Metric metric) {
    const Measure measure = side.measure(metric);
    if (definitionOf(metric).occasion && samplesOf(side.point.trusted, measure).size() < side.point.trusted.size()) {
        return std::nullopt;
    }
    return estimateAt(side.point, measure);
}

} // namespace

std::optional<Estimate> estimateAt(const CurvePoint& point, const Measure& measure) {
    const bool trusted = !point.trusted.isEmpty();
    const QList<double> samples = samplesOf(trusted ? point.trusted : point.untrusted, measure);
    if (samples.isEmpty()) {
        return std::nullopt;
    }
    return Estimate{*mean(samples), samples.size(), trusted ? marginOfMean(samples) : std::nullopt, trusted};
}

Difference differenceOf(Metric metric, const ComparedSide& baseline, const ComparedSide& other) {
    Difference difference;
    difference.level = baseline.point.level;
    difference.metric = metric;
    difference.baseline = estimateOn(baseline, metric);
    difference.other = estimateOn(other, metric);
    if (!difference.baseline || !difference.other || !difference.baseline->trusted || !difference.other->trusted) {
        return difference;
    }
    const double amount = difference.other->mean - difference.baseline->mean;
    difference.amount = amount;
    if (difference.baseline->mean != 0) {
        difference.percent = 100 * amount / difference.baseline->mean;
    }
    difference.margin = marginOfDifference(samplesOf(baseline.point.trusted, baseline.measure(metric)),
                                           samplesOf(other.point.trusted, other.measure(metric)));
    const bool rose = amount > 0;
    if (difference.margin ? std::abs(amount) > *difference.margin
                          : isBeyondNoise(definitionOf(metric), rose ? baseline : other, rose ? other : baseline)) {
        difference.change = rose ? Change::Higher : Change::Lower;
    } else {
        difference.change = difference.margin ? Change::NoClearDifference : Change::NoiseUnknown;
    }
    return difference;
}

} // namespace kneepoint
