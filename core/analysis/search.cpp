#include "core/analysis/search.h"

#include "core/analysis/knee.h"
#include "core/analysis/recovery.h"
#include "core/analysis/statistics.h"
#include "core/common/text.h"

#include <cmath>

namespace kneepoint {
namespace {

constexpr int triesWithoutTrust = 2;
constexpr int triesForRecovery = 3;
/// A target that is bad from the start gets this many levels in which to warm up, if it keeps up with them.
constexpr qsizetype levelsToWarmUp = 3;

/// What the stages so far show about one level.
struct Standing {
    int level = 0;
    bool trusted = false;
    bool healthy = false;
    /// Whether the level needs no more stages, because enough agree or too many were untrusted.
    bool settled = false;
    std::optional<double> throughput;
};

Standing standingOf(const Curve& curve, qsizetype index, int confirmations) {
    const CurvePoint& point = curve.points[index];
    const qsizetype healthy = std::ranges::count_if(diagnoseRepeats(curve, point.level), &Diagnosis::healthy);
    const qsizetype bad = point.trusted.size() - healthy;
    const bool gaveUp = point.untrusted.size() >= triesWithoutTrust;
    return {.level = point.level,
            .trusted = !point.trusted.isEmpty(),
            .healthy = healthy > bad,
            .settled = gaveUp || (healthy != bad && std::max(healthy, bad) >= confirmations),
            .throughput = median(samplesOf(point.trusted, curve.measure(deliveryOf(curve.levelUnit))))};
}

QList<Standing> standingsFrom(int level, const Curve& curve, int confirmations) {
    const QList<Diagnosis> diagnoses = curve.isRamp() ? diagnose(curve) : QList<Diagnosis>();
    QList<Standing> standings;
    for (qsizetype index = 0; index < curve.points.size(); ++index) {
        const auto lags = [&](const Diagnosis& each) { return each.level == curve.points[index].level && each.lags; };
        if (curve.points[index].level >= level && std::ranges::none_of(diagnoses, lags)) {
            standings << standingOf(curve, index, confirmations);
        }
    }
    return standings;
}

int grow(const SearchSpec& spec, int level) {
    const double factor = std::clamp(std::pow(static_cast<double>(spec.to) / spec.from, 0.2), 2.0, 4.0);
    // A last step of a few percent would waste a stage.
    return level * factor * 1.1 >= spec.to ? spec.to : static_cast<int>(std::lround(level * factor));
}

int narrow(const SearchSpec& spec, const Curve& curve, const Standing& good, const Standing& bad) {
    const double precision = spec.precisionPercent / 100;
    // What an overloaded target still delivers is a good guess at its capacity: try just under it, then just over.
    const double delivered = bad.throughput.value_or(0);
    if (curve.levelUnit == LevelUnit::Rate && delivered >= good.level && delivered < 0.99 * bad.level) {
        const auto under = static_cast<int>(delivered / (1 + precision / 2));
        const int guess =
            under > good.level * (1 + precision / 4) ? under : static_cast<int>(good.level * (1 + precision));
        if (guess > good.level && guess < bad.level) {
            return guess;
        }
    }
    const auto middle = static_cast<int>(std::lround(std::sqrt(static_cast<double>(good.level) * bad.level)));
    return std::clamp(middle, good.level + 1, bad.level - 1);
}

bool isWiderThan(int good, int bad, double precisionPercent) {
    return bad > std::max(good + 1.0, good * (1 + precisionPercent / 100));
}

qsizetype countStages(const Curve& curve) {
    qsizetype stages = 0;
    for (const CurvePoint& point : curve.points) {
        stages += point.trusted.size() + point.untrusted.size();
    }
    return stages;
}

bool isUnrecovered(const AssessedStage& stage) {
    return stage.assessment.flags().contains(Flag::NotRecovered);
}

/// A cold target is slow, but carries more when it is offered more. One that is overloaded does not.
bool mayBeCold(const QList<Standing>& standings, LevelUnit unit) {
    const Standing& highest = standings.last();
    const auto expected = unit == LevelUnit::Rate ? std::optional<double>(highest.level)
                          : standings.size() > 1 && standings.first().throughput
                              ? std::optional(1.5 * *standings.first().throughput)
                              : highest.throughput;
    return standings.size() < levelsToWarmUp && highest.trusted && highest.throughput > 0 &&
           !hasCollapsed(highest.throughput, expected);
}

/// The last good level and the first bad one above it. At least one of them is there.
struct Bracket {
    std::optional<Standing> good;
    std::optional<Standing> bad;
};

Bracket bracketOf(const QList<Standing>& standings) {
    // Bad levels below the first healthy one were a cold start.
    const auto firstGood = std::ranges::find_if(standings, &Standing::healthy);
    if (firstGood == standings.end()) {
        return {std::nullopt, standings.first()};
    }
    const auto firstBad = std::find_if_not(firstGood, standings.end(), std::mem_fn(&Standing::healthy));
    return {*(firstBad - 1), firstBad == standings.end() ? std::nullopt : std::optional(*firstBad)};
}

/// While no level has been healthy, the search goes higher only if the target may still be warming up.
std::optional<int> levelWithoutAGoodOne(const SearchSpec& spec, const Curve& curve, const QList<Standing>& standings) {
    if (!standings.first().settled) {
        return standings.first().level;
    }
    const int highest = standings.last().level;
    return highest < spec.to && mayBeCold(standings, curve.levelUnit) ? std::optional(grow(spec, highest))
                                                                      : std::nullopt;
}

/// The search grows the load until a level is bad, narrows the gap, and then confirms both of its ends.
std::optional<int> levelFromAGoodOne(const SearchSpec& spec, const Curve& curve, const Standing& good,
                                     const std::optional<Standing>& bad) {
    // The overload may have left the target broken, and then no further stage would be about its capacity.
    if (const StageResult newest = curve.newestStage().result;
        newest.header.level > good.level &&
        hasCollapsed(curve.measure(deliveryOf(curve.levelUnit))(newest), good.throughput)) {
        return good.level;
    }
    if (!bad && good.level < spec.to) {
        return grow(spec, good.level);
    }
    if (bad && !bad->trusted && !bad->settled) {
        return bad->level;
    }
    if (bad && isWiderThan(good.level, bad->level, spec.precisionPercent)) {
        return narrow(spec, curve, good, *bad);
    }
    if (bad && !bad->settled) {
        return bad->level;
    }
    return good.settled ? std::nullopt : std::optional(good.level);
}

} // namespace

bool mayStillBeCold(const Curve& curve) {
    const QList<Standing> standings = standingsFrom(0, curve, 1);
    return !standings.isEmpty() && std::ranges::none_of(standings, &Standing::healthy) &&
           mayBeCold(standings, curve.levelUnit);
}

QMap<QString, SearchSpec> searchesToRefine(const RunRecord& run, double precisionPercent) {
    QMap<QString, SearchSpec> searches;
    for (const Curve& curve : run.imported || run.experimentText.isEmpty() ? QList<Curve>() : curvesOf(run)) {
        const Knee knee = findKnee(curve);
        if (knee.lastGood && knee.firstBad && isWiderThan(*knee.lastGood, *knee.firstBad, precisionPercent)) {
            searches[curve.turn] = {*knee.lastGood, curve.points.last().level, precisionPercent, countStages(curve)};
        }
    }
    return searches;
}

SearchStep nextSearchStep(const SearchSpec& spec, const Curve& curve, int confirmations) {
    const qsizetype stages = countStages(curve);
    const auto run = [&](int level) {
        return stages - spec.earlierStages < mostSearchStages
                   ? SearchStep{level}
                   : SearchStep{.failure = Text::tr("The search did not settle in %1 stages.").arg(mostSearchStages)};
    };
    if (curve.points.isEmpty() || curve.points.last().level < spec.from) {
        return run(spec.from);
    }
    const AssessedStage newest = curve.newestStage();
    if (const int level = newest.result.header.level; isUnrecovered(newest)) {
        return std::ranges::count_if(curve.at(level).untrusted, isUnrecovered) < triesForRecovery
                   ? run(level)
                   : SearchStep{.failure = Text::tr(
                                    "The search ended, because the target does not recover from an overload.")};
    }
    const QList<Standing> standings = standingsFrom(spec.from, curve, confirmations);
    const auto [good, bad] = bracketOf(standings);
    if (const auto level =
            good ? levelFromAGoodOne(spec, curve, *good, bad) : levelWithoutAGoodOne(spec, curve, standings)) {
        return run(*level);
    }
    if (bad && !bad->trusted) {
        return {.failure = Text::tr("The search could not go on: no stage at %1 could be trusted.")
                               .arg(describeLevel(bad->level, curve.levelUnit))};
    }
    return {};
}

} // namespace kneepoint
