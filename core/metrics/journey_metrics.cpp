#include "core/common/text.h"
#include "core/metrics/families.h"

namespace kneepoint {
namespace {

qint64 completedIn(const Tally& tally) {
    return tally.times(histogram::journey).count();
}

qint64 brokenIn(const Tally& tally) {
    return tally[counter::journeysFailed] + tally[counter::journeysUnfinished];
}

bool madeJourneys(const Measurements& data) {
    return completedIn(data.measured) + brokenIn(data.measured) + completedIn(data.warmup) + brokenIn(data.warmup) > 0;
}

Derive journeysIn(Tally Measurements::*phase, qint64 (*count)(const Tally&)) {
    return onlyIf(madeJourneys, [=](const Measurements& data) { return static_cast<double>(count(data.*phase)); });
}

std::optional<double> journeyRate(const Measurements& data) {
    return data.rates ? std::optional(data.rates->histograms.value(histogram::journey)) : std::nullopt;
}

std::optional<double> failedJourneyShare(const Measurements& data) {
    const qint64 failed = data.measured[counter::journeysFailed];
    return percentOf(failed, completedIn(data.measured) + failed);
}

} // namespace

QList<MetricDef> journeyMetrics() {
    using enum MetricRole;
    using enum MetricUnit;
    constexpr Families journeys = Family::Journeys;
    const QString whole = Text::tr("Journeys in which every step succeeded.");
    return {{metric::journeysCompleted,
             {},
             Text::tr("Journeys"),
             Count,
             journeys,
             Tabled,
             journeysIn(&Measurements::measured, completedIn),
             whole,
             Direction::Lower},
            {metric::journeysFailed,
             {},
             Text::tr("Journeys that failed"),
             Count,
             journeys,
             {},
             onlyIf(madeJourneys, countOf(counter::journeysFailed))},
            {metric::journeysUnfinished,
             {},
             Text::tr("Journeys cut short"),
             Count,
             journeys,
             {},
             onlyIf(madeJourneys, countOf(counter::journeysUnfinished))},
            {metric::warmupJourneys,
             "warmup_journeys.completed",
             Text::tr("Warm-up journeys"),
             Count,
             journeys,
             {},
             journeysIn(&Measurements::warmup, completedIn)},
            {metric::warmupJourneysBroken,
             "warmup_journeys.not_completed",
             Text::tr("Warm-up journeys not completed"),
             Count,
             journeys,
             {},
             journeysIn(&Measurements::warmup, brokenIn)},
            {metric::journeyRate,
             {},
             Text::tr("Journeys completed"),
             PerSecond,
             journeys,
             Detailed | Compared,
             onlyIf(madeJourneys, journeyRate),
             whole,
             Direction::Lower},
            {metric::failedJourneyPercent,
             {},
             Text::tr("Failed journeys"),
             Percent,
             journeys,
             Failure | Error | Charted,
             failedJourneyShare},
            {metric::journeyP50,
             "journey_ms.p50",
             Text::tr("Journey p50"),
             Milliseconds,
             journeys,
             {},
             percentileOf(histogram::journey, 50)},
            {metric::relogins,
             {},
             Text::tr("Repeated logins"),
             Count,
             journeys,
             {},
             onlyIf(madeJourneys, countOf(counter::relogins)),
             Text::tr("Logins that `relogin_on` or `relogin_every` called for.")},
            {metric::journeyP95, "journey_ms.p95", Text::tr("Journey p95"), Milliseconds, journeys, Detailed,
             percentileOf(histogram::journey, 95),
             Text::tr("95 % of the completed journeys took no longer than this.")}};
}

} // namespace kneepoint
