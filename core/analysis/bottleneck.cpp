#include "core/analysis/bottleneck.h"

#include "core/analysis/reply_signs.h"
#include "core/analysis/resource_signs.h"
#include "core/analysis/statistics.h"
#include "core/metrics/server_series.h"
#include <cmath>

namespace kneepoint {
namespace {

using Sign = Bottleneck::Sign;

/// A level that carried more than this many times the knee's work has hit a different limit.
constexpr double sameCeiling = 2;
constexpr double wellPastTheKnee = 1.1;
constexpr double sameRate = 1.03;

std::pair<Bottleneck::Kind, QString> traitsOf(Sign sign) {
    const QString inFlight = metric::inFlight.name();
    switch (sign) {
    case Sign::OomKills:
    case Sign::MemoryStalls:
        return {Bottleneck::Kind::Memory, series::memoryPressure};
    case Sign::HotThreads:
        return {Bottleneck::Kind::SingleThread, series::busiestThread};
    case Sign::Throttled:
        return {Bottleneck::Kind::CpuQuota, series::throttled};
    case Sign::FullCores:
        return {Bottleneck::Kind::Cpu, series::runQueueWait};
    case Sign::LockWaits:
        return {Bottleneck::Kind::Database, series::lockWaits};
    case Sign::DatabaseIo:
        return {Bottleneck::Kind::Database, series::ioWaits};
    case Sign::DiskWaits:
        return {Bottleneck::Kind::Disk, series::ioPressure};
    case Sign::FullLink:
        return {Bottleneck::Kind::Network, series::linkBusy};
    case Sign::DroppedDatagrams:
        return {Bottleneck::Kind::Network, series::udpReceiveErrors};
    case Sign::Retransmits:
        return {Bottleneck::Kind::Network, series::retransmits};
    case Sign::SlowTransfer:
        return {Bottleneck::Kind::Network, metric::mbitPerSecond.name()};
    case Sign::SlowConnect:
        return {Bottleneck::Kind::Network, "tcp_connect_p95_ms"};
    case Sign::RefusingRate:
        return {Bottleneck::Kind::RateLimit, {}};
    case Sign::DelayingRate:
        return {Bottleneck::Kind::RateLimit, inFlight};
    case Sign::RefusingCount:
    case Sign::Starved:
    case Sign::FullFiles:
        return {Bottleneck::Kind::Connections, inFlight};
    case Sign::FullDatabase:
        return {Bottleneck::Kind::Connections, series::connections};
    case Sign::ListenOverflows:
        return {Bottleneck::Kind::Connections, series::listenOverflows};
    case Sign::Pool:
        return {Bottleneck::Kind::Concurrency, inFlight};
    default:
        return {Bottleneck::Kind::Unknown, {}};
    }
}

/// What is seen directly comes before what is inferred, and a cause before its effects: a lack of memory makes a
/// process wait for the disk, and every slow server overflows its listen queue in the end.
Bottleneck examine(const ResourceSigns& resources, const ReplySigns& replies) {
    const std::optional<double> coresInUse = resources.coresIfFarFromLimit();
    const bool nothingElseWaits = coresInUse && !resources.hasUnexplainedWaits();
    // A server that sheds load with 429 because its CPU is full also serves the other requests slowly.
    const auto limiter = replies.tooManyRequests();
    for (const std::optional<Bottleneck>& found :
         {resources.memory(), replies.servedAsFastAsEver() ? limiter : std::nullopt,
          replies.refusalsUseTheCpu() ? std::nullopt : resources.cpu(), resources.database(), resources.disk(),
          resources.fullTables(), resources.network(), limiter, replies.refusals(), replies.starvation(),
          coresInUse ? replies.slowNetwork() : std::nullopt,
          replies.queueing(nothingElseWaits ? coresInUse : std::nullopt), resources.listenQueue()}) {
        if (found) {
            return *found;
        }
    }
    return {};
}

} // namespace

Bottleneck::Kind Bottleneck::kind() const {
    return traitsOf(sign).first;
}

QString Bottleneck::series() const {
    return traitsOf(sign).second;
}

std::optional<Bottleneck> findBottleneck(const RunRecord& run, const Curve& curve, const Knee& knee) {
    if (!knee.firstBad) {
        return std::nullopt;
    }
    const auto workAt = [&](int level) {
        return median(samplesOf(curve.at(level).trusted, curve.measure(metric::units))).value_or(0);
    };
    const double ceiling = std::max(workAt(*knee.firstBad), workAt(knee.lastGood.value_or(0)));
    std::optional<Bottleneck> unknown;
    QList<Diagnosis> telling = knee.degraded;
    // The first bad slices of a ramp are examined last, because they are still filling a queue or using up a rate
    // limiter's burst allowance.
    std::ranges::stable_partition(telling, [&](const Diagnosis& each) {
        return !curve.at(each.level).trusted.last().result.header.isSlice() ||
               (each.level >= wellPastTheKnee * *knee.firstBad &&
                workAt(each.level) <= sameRate * knee.capacityEstimate.value_or(HUGE_VAL));
    });
    // A threshold may break before anything is full, and the next levels then show what fills up.
    for (const Diagnosis& degraded : std::as_const(telling)) {
        const StageResult stage = curve.at(degraded.level).trusted.last().result;
        const ResourceSigns resources(run, curve, stage);
        Bottleneck found = workAt(degraded.level) <= sameCeiling * ceiling
                               ? examine(resources, ReplySigns(curve, knee, stage))
                               : Bottleneck();
        found.level = degraded.level;
        if (found.kind() != Bottleneck::Kind::Unknown) {
            return found;
        }
        if (!unknown || (unknown->sign == Sign::Nothing && found.sign != Sign::Nothing)) {
            unknown = found;
            unknown->ruledOut = resources.ruledOut();
        }
    }
    if (unknown && unknown->sign == Sign::Nothing && !knee.lastGood) {
        unknown->sign = Sign::NoBaseline;
    }
    return unknown;
}

} // namespace kneepoint
