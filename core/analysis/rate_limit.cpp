#include "core/analysis/rate_limit.h"

#include "core/analysis/statistics.h"

#include <cmath>

namespace kneepoint {
namespace {

// docs/knee.md gives the reason for each of these.
constexpr double leastRefusedShare = 0.05;
constexpr double beyondTheLimit = 1.05;
constexpr double sameSpacing = 0.03;
constexpr double leastShareOfLevel = 0.25;
constexpr double sameCount = 0.03;
constexpr double mostPlaces = 100'000;

double successShareOf(const Figures& figures) {
    return std::max(0.001, 1 - figures[metric::failedPercent].value_or(0) / 100);
}

/// The mean number of places in use under random arrivals, by Erlang's loss formula.
double busyPlacesOf(double places, const Figures& figures) {
    const double offered = servedAtOnce(figures) / successShareOf(figures);
    return offered * (1 - blockedShare(places, offered));
}

bool servedMoreAtFirst(const Figures& figures) {
    return figures[metric::earlySuccessRate] > beyondTheLimit * steadyRateOf(figures) + 2;
}

/// Returns the rate that the target went on serving at its usual latency while it refused the rest, if it did.
std::optional<double> limitShownBy(const WorkloadResult& workload, const WorkloadOutline& outline, double usualMs) {
    const Figures& figures = workload.figures;
    const auto rate = figures[metric::lateSuccessRate];
    const auto refusedWith = [&](const char* status) {
        return static_cast<double>(workload.statuses.value(status)) >
               leastRefusedShare * figures[metric::requests].value_or(0);
    };
    // Overloaded servers answer 503 too, but do not keep to a round rate. A cap on requests at once may answer 429.
    const bool isLimited = rate > 0 && ((refusedWith("429") && (isUsualLimit(*rate, outline) || showsBurst(figures) ||
                                                                !capThatFits(figures, outline))) ||
                                        (refusedWith("503") && isRoundRate(*rate, 0.01)));
    if (!isLimited || !isAsFastAsEver(figures[metric::p50].value_or(HUGE_VAL), usualMs)) {
        return std::nullopt;
    }
    return !mayPassBySpacing(workload) || servedMoreAtFirst(figures) ? rate : std::nullopt;
}

} // namespace

bool isRoundRate(double rate, double tolerance) {
    const double leading = rate / std::pow(10, std::floor(std::log10(rate)));
    const double step = leading < 2 ? 0.1 : 0.5;
    return std::abs(leading / (std::round(leading / step) * step) - 1) <= tolerance;
}

double steadyRateOf(const Figures& figures) {
    return figures[metric::lateSuccessRate].value_or(figures[metric::throughput].value_or(0));
}

double servedAtOnce(const Figures& figures) {
    return steadyRateOf(figures) * figures[metric::meanLatency].value_or(0) / 1000;
}

bool fitsCap(double places, const Figures& figures, const WorkloadOutline& workload) {
    const double atOnce = servedAtOnce(figures);
    if (workload.arrivesAtRandom) {
        return std::abs(busyPlacesOf(places, figures) - atOnce) <= sameCount * atOnce;
    }
    // A freed place stays empty until the next request arrives, so the mean is a little below the cap.
    return places >= 0.99 * atOnce && places <= atOnce + std::max(sameCount * atOnce, successShareOf(figures));
}

std::optional<double> capThatFits(const Figures& figures, const WorkloadOutline& workload) {
    const double atOnce = servedAtOnce(figures);
    if (atOnce < fewerThanOne || atOnce > mostPlaces) {
        return std::nullopt;
    }
    const auto error = [&](double places) { return std::abs(busyPlacesOf(places, figures) - atOnce); };
    double places = std::ceil(0.99 * atOnce);
    // Random arrivals are refused in bunches while places stand empty in between, so the cap is further up.
    while (workload.arrivesAtRandom && successShareOf(figures) < 1 && error(places + 1) < error(places)) {
        ++places;
    }
    return fitsCap(places, figures, workload) ? std::optional(places) : std::nullopt;
}

bool isUsualLimit(double rate, const WorkloadOutline& workload) {
    constexpr double atRandom = 0.015;
    return (workload.arrivesAtRandom ? isRoundRate(rate, atRandom) : isRoundRate(rate)) || isRoundRate(60 * rate);
}

bool mayPassBySpacing(const WorkloadResult& workload) {
    const double oneIn = workload.level / steadyRateOf(workload.figures);
    return std::abs(oneIn / std::round(oneIn) - 1) < sameSpacing;
}

bool showsBurst(const Figures& figures) {
    const double rate = steadyRateOf(figures);
    return servedMoreAtFirst(figures) && figures[metric::earlySuccessRate] > rate + 3 * std::sqrt(rate);
}

QMap<qsizetype, symptom::Outrun> findLevelsOnBurst(const QList<CurvePoint>& points, const Curve& curve,
                                                   const WorkloadOutline& workload) {
    if (workload.levelUnit != LevelUnit::Rate || workload.fixedLevel || curve.isRamp()) {
        return {};
    }
    const auto value = [&](qsizetype index, Metric metric) {
        return median(samplesOf(points.value(index).trusted, curve.measure(metric, workload.name))).value_or(0);
    };
    QMap<qsizetype, symptom::Outrun> onBurst;
    std::optional<double> limit;
    for (qsizetype index = points.size() - 1; index >= 0; --index) {
        const int level = points[index].level;
        // A limiter that serves nothing for a while counts over a window that is longer than the stage.
        if (limit >= leastShareOfLevel * level && value(index, metric::failedPercent) < 1 &&
            value(index, metric::throughput) > beyondTheLimit * *limit + 2) {
            onBurst.insert(index, {workload.name, *limit, symptom::Outrun::Cause::Burst});
        }
        for (const AssessedStage& stage : points[index].trusted) {
            if (const auto shown =
                    limitShownBy(stage.result.workloads[workload.name], workload, value(0, metric::p50))) {
                limit = std::min(limit.value_or(*shown), *shown);
            }
        }
    }
    return onBurst;
}

} // namespace kneepoint
