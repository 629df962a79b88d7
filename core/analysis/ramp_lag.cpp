#include "core/analysis/ramp_lag.h"

#include "core/analysis/statistics.h"
#include <cmath>

namespace kneepoint {
namespace {

// docs/profiles.md gives the reason for each of these.
constexpr double queuedFactor = 2;
constexpr double leastQueueMs = 50;
constexpr double leastFailedPercent = 2;
constexpr qsizetype fewestOverloaded = 2;
constexpr qsizetype mostOverloadedUsed = 7;
constexpr double plainlyLess = 0.95;
constexpr double collapsed = 0.75;
constexpr double stillServing = 0.25;
constexpr double slowerThanUsual = 1.1;
constexpr qsizetype slicesForLag = 5;

struct RampSlice {
    qsizetype point = 0;
    double offered = 0;
    double delivered = 0;
    /// Empty if nothing succeeded.
    std::optional<double> latencyMs;
    double failedPercent = 0;
    bool countsJourneys = false;
};

QList<RampSlice> slicesOf(const QList<CurvePoint>& points, const Curve& curve, const WorkloadOutline& workload) {
    const Metric rate = deliveryOf(workload.levelUnit);
    QList<RampSlice> slices;
    for (qsizetype index = 0; index < points.size(); ++index) {
        const auto value = [&](Metric metric) {
            return median(samplesOf(points[index].trusted, curve.measure(metric, workload.name)));
        };
        if (points[index].trusted.first().result.header.isSlice()) {
            slices.append({index, 1.0 * points[index].level, value(rate).value_or(0), value(metric::meanLatency),
                           value(metric::failedPercent).value_or(0), rate == metric::journeyRate && value(rate)});
        }
    }
    return slices;
}

template <typename Figure>
double medianOf(const QList<RampSlice>& slices, Figure figure) {
    QList<double> values;
    for (const RampSlice& slice : slices) {
        if (const std::optional<double> value = slice.*figure) {
            values << *value;
        }
    }
    return median(values).value_or(0);
}

/// Returns by how much completed journeys were behind the level in the last of these slices, or 0 if that is little.
double lagAtEndOf(const QList<RampSlice>& slices, const WorkloadOutline& workload) {
    if (slices.isEmpty() || !slices.last().countsJourneys) {
        return 0;
    }
    QList<double> lags;
    for (const RampSlice& slice : slices.last(std::min(slicesForLag, slices.size()))) {
        lags << slice.offered - slice.delivered;
    }
    const double level = slices.last().offered;
    const double chance = workload.arrivesAtRandom ? std::sqrt(level) : 1;
    const double lag = *median(lags);
    return lag > std::max((1 - plainlyLess) * level, chance) ? lag : 0;
}

bool isOnlySlices(const CurvePoint& point) {
    return std::ranges::all_of(point.trusted, [](const AssessedStage& stage) { return stage.result.header.isSlice(); });
}

} // namespace

QMap<qsizetype, symptom::Outrun> findOutrunSlices(const QList<CurvePoint>& points, const Curve& curve,
                                                  const WorkloadOutline& workload) {
    if (workload.fixedLevel || (workload.levelUnit != LevelUnit::Rate && workload.levelUnit != LevelUnit::Arrivals)) {
        return {};
    }
    const QList<RampSlice> slices = slicesOf(points, curve, workload);
    const QList<RampSlice> lowest = slices.mid(0, std::clamp<qsizetype>(slices.size() / 3, 1, 5));
    const double usualMs = medianOf(lowest, &RampSlice::latencyMs);
    const double usualFailed = medianOf(lowest, &RampSlice::failedPercent);
    const auto fails = [&](const RampSlice& slice) { return slice.failedPercent >= usualFailed + leastFailedPercent; };
    const auto isQueued = [&](std::optional<double> latencyMs) {
        return latencyMs >= std::max(queuedFactor * usualMs, usualMs + leastQueueMs);
    };
    const auto isOverloaded = [&](const RampSlice& slice) { return fails(slice) || isQueued(slice.latencyMs); };
    qsizetype first = slices.rend() - std::find_if_not(slices.rbegin(), slices.rend(), isOverloaded);
    const QList<RampSlice> overloaded = slices.sliced(first);
    // A target whose replies merely slow down goes on delivering more, so only the slices that fall short show its
    // capacity.
    QList<RampSlice> behind = overloaded;
    behind.removeIf([](const RampSlice& slice) { return slice.delivered >= plainlyLess * slice.offered; });
    if (first == 0 || behind.size() < fewestOverloaded || behind.last().point != slices.last().point) {
        return {};
    }
    double capacity = medianOf(behind.mid(0, mostOverloadedUsed), &RampSlice::delivered);
    const double before = slices[first - 1].delivered;
    // A rate limiter shows nothing until its burst allowance is spent, and then serves its rate at the usual latency. A
    // queue raises the latency of every slice in which it grew.
    const bool refuses = fails(behind.first());
    const bool isLimiter = refuses && !isQueued(medianOf(behind, &RampSlice::latencyMs)) &&
                           behind.last().delivered >= stillServing * before;
    if (!isLimiter && capacity < collapsed * before) {
        capacity = before;
    }
    const double lag = lagAtEndOf(slices.first(first), workload);
    while (first > 1 && (refuses || slices[first - 1].latencyMs > slowerThanUsual * usualMs)) {
        --first;
    }
    QMap<qsizetype, symptom::Outrun> outrun;
    for (const RampSlice& slice : slices.sliced(first)) {
        if (slice.offered - lag > std::ceil(capacity)) {
            using enum symptom::Outrun::Cause;
            outrun.insert(slice.point, {workload.name, capacity, lag > 0 ? LaggingRamp : Ramp});
        }
    }
    return outrun;
}

void markLaggingSlices(QList<Diagnosis>& diagnoses, const QList<CurvePoint>& points, const Curve& curve) {
    double proven = HUGE_VAL;
    int highest = 0;
    for (const WorkloadOutline& workload : curve.workloads.first(curve.leaders())) {
        QList<RampSlice> healthy = slicesOf(points, curve, workload);
        healthy.removeIf([&](const RampSlice& slice) { return !diagnoses[slice.point].healthy(); });
        if (const double lag = lagAtEndOf(healthy, workload); lag > 0) {
            highest = diagnoses[healthy.last().point].level;
            proven = std::min({proven, highest - lag, std::ranges::max(healthy, {}, &RampSlice::delivered).delivered});
        }
    }
    // Whole stages at such levels have the full load, so they overrule the slices.
    bool isOverruled = false;
    for (qsizetype index = 0; index < points.size(); ++index) {
        const Diagnosis& diagnosis = diagnoses[index];
        const bool isJudged = !diagnosis.gapped || !diagnosis.healthy();
        if (isJudged && diagnosis.level > proven && !isOnlySlices(points[index])) {
            isOverruled = isOverruled || diagnosis.level <= highest || diagnosis.healthy();
        }
    }
    bool hasHeld = false;
    for (qsizetype index = 0; index < points.size(); ++index) {
        Diagnosis& diagnosis = diagnoses[index];
        diagnosis.lags = diagnosis.healthy() && diagnosis.level > proven && isOnlySlices(points[index]);
        diagnosis.gapped = diagnosis.gapped || (diagnosis.lags && (isOverruled || !hasHeld));
        hasHeld = hasHeld || (diagnosis.healthy() && !diagnosis.gapped);
    }
}

} // namespace kneepoint
