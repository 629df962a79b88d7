#include "core/analysis/reply_signs.h"

#include "core/analysis/rate_limit.h"
#include "core/analysis/statistics.h"
#include "core/analysis/steadiness.h"

#include <cmath>

namespace kneepoint {
namespace {

using Sign = Bottleneck::Sign;

// docs/bottlenecks.md gives the reason for each of these.
constexpr double mostPlacesFromQueueing = 0.35;
constexpr double leastTransferredBytes = 16'000;
constexpr double leastRefusedPercent = 0.5;
constexpr double plainlyRefusedPercent = 10;
constexpr double otherRate = 0.03;
constexpr double leastNetworkMs = 20;
constexpr double firstRetransmitMs = 900;

/// Estimates by how much queueing inflates the apparent size of a pool that is this busy, under random arrivals. It
/// uses Erlang's waiting time, for service times halfway between constant and exponential.
double queueingInPlaces(double places, double busyShare) {
    const double blocked = blockedShare(places, busyShare * places);
    const double waiting = blocked / (1 - busyShare * (1 - blocked));
    return 0.75 * waiting / (1 - busyShare);
}

} // namespace

ReplySigns::ReplySigns(const Curve& curve, const Knee& knee, const StageResult& stage)
    : m_curve(curve), m_knee(knee), m_stage(stage) {
    double worst = -1;
    WorkloadOutline chosen;
    for (const WorkloadOutline& workload : curve.workloads) {
        m_workload = workload;
        const double suffering = now(metric::failedPercent) + now(metric::starvedClients) +
                                 now(metric::p50) / std::max(1.0, unloaded(metric::p50).value_or(0));
        if (suffering > worst) {
            std::tie(worst, chosen) = std::pair(suffering, workload);
        }
    }
    m_workload = chosen;
}

Measure ReplySigns::measure(Metric metric, const QString& step) const {
    return step.isEmpty() ? m_curve.measure(metric, m_workload.name) : stepMeasure(metric, m_workload.name, step);
}

std::optional<double> ReplySigns::unloaded(Metric metric, const QString& step) const {
    std::optional<double> least;
    for (const int level : m_knee.healthyLevels) {
        if (const auto each = median(samplesOf(m_curve.at(level).trusted, measure(metric, step)))) {
            least = std::min(least.value_or(*each), *each);
        }
    }
    return least;
}

/// Returns the share of the failed requests that had this status.
double ReplySigns::shareOfStatus(const QString& code) const {
    const double failed = now(metric::requests) * now(metric::failedPercent) / 100;
    return now(metric::failedPercent) >= leastRefusedPercent && failed > 0
               ? static_cast<double>(m_stage.workloads[m_workload.name].statuses.value(code)) / failed
               : 0;
}

Figures ReplySigns::figures() const {
    return m_stage.workloads.value(m_workload.name).figures;
}

bool ReplySigns::servedAsFastAsEver() const {
    const Metric latency = m_curve.typicalLatency();
    const auto usual = unloaded(latency);
    // A crashed target has no slow replies either, so the throughput must hold up too.
    const bool stillServes = steadyRateOf(figures()) > unloaded(metric::throughput).value_or(0) / 2;
    return stillServes && isAsFastAsEver(now(latency), usual.value_or(now(metric::minLatency)));
}

std::optional<Bottleneck> ReplySigns::tooManyRequests() const {
    // A server that turns held connections away has a cap on their number, whatever the status.
    if (shareOfStatus("429") < 0.5 || m_workload.workUnit == WorkUnit::Connections) {
        return std::nullopt;
    }
    const double rate = steadyRateOf(figures());
    const Bottleneck limiter{Sign::RefusingRate, m_workload.name, rate, 429};
    const QList<WorkloadResult> levels = refusingLevels();
    const bool isEven = !m_workload.arrivesAtRandom;
    // Any rate fits some count by chance, and a limiter without a burst acts just like a cap of one.
    const auto places = servedAsFastAsEver() ? commonCap(levels) : std::nullopt;
    if (places < 2 || std::ranges::any_of(levels, showsBurst, &WorkloadResult::figures) ||
        (isEven && std::ranges::all_of(levels, mayPassBySpacing))) {
        return limiter;
    }
    // A limiter serves the same rate at every level that it plainly refuses, but random arrivals only approach it.
    const double topRate = steadyRateOf(levels.last().figures);
    const auto servesOtherRate = [&](const WorkloadResult& each) {
        return each.figures[metric::failedPercent] >= plainlyRefusedPercent &&
               std::abs(steadyRateOf(each.figures) / topRate - 1) >= otherRate;
    };
    if (isEven && std::ranges::any_of(levels, servesOtherRate)) {
        return Bottleneck{Sign::RefusingCount, m_workload.name, *places};
    }
    return isUsualLimit(topRate, m_workload) ? limiter : Bottleneck{Sign::Refusing, m_workload.name, rate, *places};
}

QList<WorkloadResult> ReplySigns::refusingLevels() const {
    QList<WorkloadResult> levels;
    for (const Diagnosis& each : m_knee.degraded) {
        levels << m_curve.at(each.level).trusted.last().result.workloads.value(m_workload.name);
    }
    levels.removeIf(
        [](const WorkloadResult& each) { return each.figures[metric::failedPercent] < leastRefusedPercent; });
    return levels;
}

std::optional<double> ReplySigns::commonCap(const QList<WorkloadResult>& levels) const {
    const auto places = capThatFits(figures(), m_workload);
    const auto fits = [&](const WorkloadResult& each) { return fitsCap(*places, each.figures, m_workload); };
    return places && 2 * std::ranges::count_if(levels, fits) > levels.size() ? places : std::nullopt;
}

bool ReplySigns::refusalsUseTheCpu() const {
    const Measure cost = m_curve.measure(metric::cpuPerUnit);
    const auto usual = median(samplesOf(m_curve.at(m_knee.lastGood.value_or(0)).trusted, cost));
    return now(metric::failedPercent) >= 50 && (!usual || cost(m_stage) > 2 * *usual) && servedAsFastAsEver();
}

/// A rate limit and a concurrency limit give the same plateau, so this tests which of the two the numbers fit.
Bottleneck ReplySigns::tellRateFromCount() const {
    const double rate = steadyRateOf(figures());
    const double atOnce = servedAtOnce(figures());
    const auto places = capThatFits(figures(), m_workload);
    const auto roundLevels = std::ranges::count_if(refusingLevels(), [&](const WorkloadResult& each) {
        const double other = steadyRateOf(each.figures);
        return isRoundRate(other) && std::abs(other / rate - 1) < 0.01;
    });
    if (atOnce < fewerThanOne || (isRoundRate(rate) && (!places || roundLevels > 1))) {
        return {Sign::RefusingRate, m_workload.name, rate, 503};
    }
    return places && !isRoundRate(rate) ? Bottleneck{Sign::RefusingCount, m_workload.name, *places}
                                        : Bottleneck{Sign::Refusing, m_workload.name, rate, atOnce};
}

std::optional<Bottleneck> ReplySigns::refusals() const {
    if (m_workload.workUnit == WorkUnit::Connections) {
        const double open = now(metric::openConnections);
        return open >= unloaded(metric::openConnections).value_or(1) && now(metric::connectFailurePercent) >= 1
                   ? std::optional(Bottleneck{Sign::Starved, m_workload.name, std::round(open),
                                              static_cast<double>(m_stage.workloads[m_workload.name].level)})
                   : std::nullopt;
    }
    return shareOfStatus("503") >= 0.5 && servedAsFastAsEver() ? std::optional(tellRateFromCount()) : std::nullopt;
}

std::optional<Bottleneck> ReplySigns::starvation() const {
    const double level = m_stage.workloads[m_workload.name].level;
    const double starved = now(metric::starvedClients);
    return waitsForReplies(m_workload.levelUnit) && starved >= 0.1 * level && servedAsFastAsEver()
               ? std::optional(Bottleneck{Sign::Starved, m_workload.name, std::round(level - starved), level})
               : std::nullopt;
}

std::optional<Bottleneck> ReplySigns::slowNetwork() const {
    // The kernel answers a handshake however busy the program is, unless its listen queue is full.
    if (const auto usual = unloaded(metric::connectP50);
        usual && now(metric::connectP50) >= std::max(5 * *usual, *usual + leastNetworkMs) &&
        now(metric::connectP50) < firstRetransmitMs) {
        return Bottleneck{Sign::SlowConnect, m_workload.name, now(metric::connectP50), *usual};
    }
    const auto firstByte = measure(metric::firstByteP50)(m_stage);
    const double transferMs = std::min(now(metric::p50), now(metric::meanService)) - firstByte.value_or(0);
    const double bytes =
        now(metric::throughput) > 0 ? now(metric::mbitPerSecond) * 1e6 / 8 / now(metric::throughput) : 0;
    if (firstByte && bytes >= leastTransferredBytes && transferMs >= std::max(leastNetworkMs, 1.5 * *firstByte)) {
        return Bottleneck{Sign::SlowTransfer, m_workload.name, transferMs, bytes * 8e-3 / transferMs};
    }
    return std::nullopt;
}

bool ReplySigns::isSaturated() const {
    const WorkloadResult& workload = m_stage.workloads[m_workload.name];
    const auto share = [this](const StageResult& stage) {
        return std::optional(measure(metric::throughput)(stage).value_or(0) / stage.workloads[m_workload.name].level);
    };
    const auto usual = median(samplesOf(m_curve.at(m_knee.healthyLevels.value(0)).trusted, share));
    return usual && (hasGrowingQueue(workload.figures) || share(m_stage) < 0.9 * *usual);
}

std::optional<Bottleneck> ReplySigns::queueing(std::optional<double> coresInUse) const {
    // One step may go through a pool that the others never enter.
    const auto rise = [this](const QString& step) {
        return now(metric::meanLatency, step) - unloaded(metric::meanLatency, step).value_or(0);
    };
    QStringList slowed = m_curve.steps(m_workload.name);
    const double most = slowed.isEmpty() ? 0 : rise(std::ranges::max(slowed, {}, rise));
    slowed.removeIf([&](const QString& step) { return rise(step) < most / 4; });
    const QString step = slowed.size() == 1 && m_curve.steps(m_workload.name).size() > 1 ? slowed.first() : QString();

    const auto serviceMs = unloaded(metric::meanLatency, step);
    if (!serviceMs || !isSaturated() || now(metric::meanLatency, step) < 1.1 * *serviceMs ||
        now(metric::failedPercent) >= 50) {
        return std::nullopt;
    }
    // By Little's law, the rate times the time that a request takes without a queue is how many are served at once.
    const double rate = now(metric::throughput, step);
    const double atOnce = rate * *serviceMs / 1000;
    if (coresInUse && atOnce < fewerThanOne && *coresInUse < fewerThanOne) {
        return Bottleneck{Sign::DelayingRate, m_workload.name, rate, *serviceMs, step};
    }
    const double places = std::max(1.0, std::round(atOnce));
    const double busyShare = std::min(0.99, unloaded(metric::throughput, step).value_or(0) / rate);
    const bool queuedAllAlong = m_workload.arrivesAtRandom && places > 1 &&
                                queueingInPlaces(places, busyShare) > std::max(mostPlacesFromQueueing, 0.1 * places);
    return Bottleneck{coresInUse && atOnce >= 1.5 * fewerThanOne ? Sign::Pool : Sign::Queueing, m_workload.name,
                      queuedAllAlong ? 0 : places, coresInUse.value_or(0), step};
}

} // namespace kneepoint
