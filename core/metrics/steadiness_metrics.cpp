#include "core/common/text.h"
#include "core/metrics/families.h"

namespace kneepoint {
namespace {

// docs/knee.md gives the reason for each of these.
constexpr qint64 fewestRepliesInSlice = 10;
constexpr double leastQueueRiseMs = 10;
constexpr double leastShareOfRise = 0.2;
constexpr int starvedFactor = 20;
/// Below this, a ratio of latencies shows only jitter.
constexpr double shortestTellingMs = 5;

double meanOf(const StageCourse::Replies& replies) {
    return replies.totalMs / static_cast<double>(replies.count);
}

/// A standing queue delays even the fastest reply, which a pause or a few slow requests do not.
std::optional<double> growthOf(const SeriesKey& key, const QList<StageCourse::Slice>& slices, Nanos span) {
    const auto first = slices.first().replies.value(key);
    const auto middle = slices[slices.size() / 2].replies.value(key);
    const auto last = slices.last().replies.value(key);
    if (std::min({first.count, middle.count, last.count}) < fewestRepliesInSlice) {
        return std::nullopt;
    }
    const double rise = last.fastestMs - first.fastestMs;
    const double typical = meanOf(first);
    // A growing queue shows in both halves of the stage, but a single jump in only one. Two slices have no middle, so
    // each must show the growth within itself.
    const double slighterRise = slices.size() > 2
                                    ? std::min(middle.fastestMs - first.fastestMs, last.fastestMs - middle.fastestMs)
                                    : std::min(typical - first.fastestMs, meanOf(last) - last.fastestMs);
    const bool grows =
        last.fastestMs >= typical + std::max(leastQueueRiseMs, typical / 10) && slighterRise >= leastShareOfRise * rise;
    // Under a growing queue, a slice's fastest reply is its first, so the last slice's length does not count.
    return grows ? rise / (toSeconds(span) * (1 - 1 / static_cast<double>(slices.size()))) : 0;
}

std::optional<double> queueGrowth(const Measurements& data) {
    const QList<StageCourse::Slice> slices = data.course.slices();
    std::optional<double> steepest;
    for (const SeriesKey& key : slices.size() >= 2 ? slices.first().replies.keys() : QList<SeriesKey>()) {
        steepest = std::max(steepest, growthOf(key, slices, data.span));
    }
    return steepest;
}

/// Merging adds up the workers' seconds, although they passed at the same time.
QList<StageCourse::Slice> slicesOfAllWorkers(const Measurements& data) {
    QList<StageCourse::Slice> slices = data.course.slices();
    double workerSeconds = 0;
    for (const StageCourse::Slice& slice : std::as_const(slices)) {
        workerSeconds += slice.seconds;
    }
    for (StageCourse::Slice& slice : slices) {
        slice.seconds /= std::max(1.0, std::round(workerSeconds / toSeconds(data.span)));
    }
    return slices;
}

/// The first half is left out, because it holds the wait for the first replies and any burst that a rate limiter
/// allows.
QList<StageCourse::Slice> secondHalfOf(const Measurements& data) {
    const QList<StageCourse::Slice> slices = slicesOfAllWorkers(data);
    return slices.size() >= 3 ? slices.mid(slices.size() / 2) : QList<StageCourse::Slice>();
}

/// The best slice counts, because any single slice may contain a pause.
std::optional<double> bestLateRate(const Measurements& data) {
    std::optional<double> best;
    for (const StageCourse::Slice& slice : secondHalfOf(data)) {
        best = std::max(best.value_or(0), static_cast<double>(slice.finished) / slice.seconds);
    }
    return best;
}

StageCourse::Slice merged(const QList<StageCourse::Slice>& slices) {
    StageCourse::Slice all;
    for (const StageCourse::Slice& slice : slices) {
        all.merge(slice);
    }
    return all;
}

std::optional<double> successRateOf(const StageCourse::Slice& slice) {
    return slice.seconds > 0
               ? std::optional(static_cast<double>(slice.replies[histogram::latency].count) / slice.seconds)
               : std::nullopt;
}

/// A quota for each minute serves everything and then nothing, so its mean over half a stage is not its rate.
std::optional<double> lateSuccessRate(const Measurements& data) {
    const QList<StageCourse::Slice> slices = secondHalfOf(data);
    const auto rate = successRateOf(merged(slices));
    const auto keepsUp = [&](const StageCourse::Slice& slice) { return successRateOf(slice) >= *rate / 2; };
    return rate && std::ranges::all_of(slices, keepsUp) ? rate : std::nullopt;
}

/// A rate limiter's burst allowance goes to the first requests, which may be those of the warm-up.
std::optional<double> earlySuccessRate(const Measurements& data) {
    if (data.warmupSpan > 0ns) {
        return static_cast<double>(data.warmup[counter::succeeded]) / toSeconds(data.warmupSpan);
    }
    return successRateOf(slicesOfAllWorkers(data).value(0));
}

std::optional<double> earlySlowness(const Measurements& data) {
    const auto early = data.course.slices().value(0).replies.value(histogram::latency);
    const auto late = merged(secondHalfOf(data)).replies.value(histogram::latency);
    if (std::min(early.count, late.count) < fewestRepliesInSlice) {
        return std::nullopt;
    }
    return meanOf(early) / std::max(meanOf(late), shortestTellingMs);
}

/// By Little's law, the requests in flight are the rate times the mean latency.
std::optional<double> requestsInFlight(const Measurements& data) {
    const auto rate = data.rateOf(counter::succeeded);
    const auto latency = data.measured.times(histogram::latency).mean();
    return rate && latency ? std::optional(*rate * toSeconds(*latency)) : std::nullopt;
}

/// The seconds of the measured window that were spent in waits of at least `bound`. A wait that began in the warm-up is
/// assumed to have begun at the start of the warm-up.
double secondsWaited(const Measurements& data, const SeriesKey& key, Nanos bound) {
    double seconds = 0;
    for (const auto& [tally, lead] : {std::pair{&data.measured, 0ns}, {&data.warmup, data.warmupSpan}}) {
        tally->times(key).forEachBucket([&, lead = lead](Nanos wait, std::int64_t count) {
            seconds +=
                wait - lead >= bound ? toSeconds(std::min(wait - lead, data.span)) * static_cast<double>(count) : 0;
        });
    }
    return seconds;
}

/// A client that is never served makes one request where the others make thousands, so no percentile shows it.
std::optional<double> starvedClients(const Measurements& data) {
    const auto usual = data.measured.times(histogram::latency).percentile(50);
    if (!usual || data.span <= 0ns || data.isOneTick) {
        return std::nullopt;
    }
    const Nanos longWait = std::clamp<Nanos>(data.span / 3, 1s, 5s);
    const QList<SeriesKey> steps = data.keysWith(SeriesLabel::Step);
    double seconds = secondsWaited(data, histogram::failedLatency, std::max<Nanos>(starvedFactor * *usual, 1s));
    // A step that is always slow starves nobody.
    for (const SeriesKey& key : steps.isEmpty() ? QList<SeriesKey>{histogram::latency} : steps) {
        seconds += secondsWaited(
            data, key, std::max(starvedFactor * data.measured.times(key).percentile(50).value_or(*usual), longWait));
    }
    return seconds / toSeconds(data.span);
}

} // namespace

QList<MetricDef> steadinessMetrics() {
    constexpr Families requests = Family::Requests | Family::Journeys;
    return {
        {metric::queueGrowth,
         {},
         Text::tr("Queue growth, in ms a second"),
         MetricUnit::Count,
         requests,
         {},
         onlyIf(madeRequests, queueGrowth),
         Text::tr("How fast the wait of even the fastest reply grew through the stage.")},
        {metric::lateRate,
         {},
         Text::tr("Finished, at best, in the second half"),
         MetricUnit::PerSecond,
         requests,
         {},
         onlyIf(madeRequests, bestLateRate),
         {},
         Direction::Lower},
        {metric::lateSuccessRate,
         {},
         Text::tr("Throughput in the second half"),
         MetricUnit::PerSecond,
         requests,
         {},
         onlyIf(madeRequests, lateSuccessRate),
         Text::tr("It is missing if a part of that half served under half as much."),
         Direction::Lower},
        {metric::earlySuccessRate,
         {},
         Text::tr("Throughput at the start"),
         MetricUnit::PerSecond,
         requests,
         {},
         onlyIf(madeRequests, earlySuccessRate),
         {},
         Direction::Lower},
        {metric::activeUsers,
         {},
         Text::tr("Active users"),
         MetricUnit::Count,
         requests,
         {},
         [](const Measurements& /*data*/) { return std::optional<double>(); },
         Text::tr("The mean number of users over an imported test, with its ramp-up.")},
        {metric::earlySlowness,
         {},
         Text::tr("Slowness at the start"),
         MetricUnit::Count,
         requests,
         {},
         onlyIf(madeRequests, earlySlowness),
         Text::tr("The mean latency at the start of the stage, divided by that of its second half.")},
        {metric::inFlight,
         {},
         Text::tr("Requests in flight"),
         MetricUnit::Count,
         requests,
         MetricRole::Detailed,
         onlyIf(madeRequests, requestsInFlight),
         Text::tr("How many successful requests were being served or waiting at once.")},
        {metric::starvedClients,
         {},
         Text::tr("Starved clients"),
         MetricUnit::Count,
         requests,
         {},
         onlyIf(madeRequests, starvedClients),
         Text::tr("How many connections or users, on average, were in a wait far longer than that of the others.")}};
}

} // namespace kneepoint
