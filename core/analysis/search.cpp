#include "core/analysis/search.h"

#include "core/analysis/statistics.h"
#include "core/analysis/symptoms.h"
#include "core/common/text.h"

#include <cmath>

namespace kneepoint {
namespace {

constexpr int triesWithoutTrust = 2;

struct Standing {
    int level = 0;
    bool trusted = false;
    bool healthy = false;
    /// Enough stages agree.
    bool settled = false;
    std::optional<double> throughput;
};

/// Judges each repeat on its own against the other levels, since a median of two hides their disagreement.
qsizetype countHealthyRepeats(Curve curve, qsizetype pointIndex) {
    CurvePoint& point = curve.points[pointIndex];
    qsizetype healthy = 0;
    for (const AssessedStage& stage : std::exchange(point.trusted, {})) {
        point.trusted = {stage};
        const QList<Diagnosis> diagnoses = diagnose(curve);
        healthy += std::ranges::find(diagnoses, point.level, &Diagnosis::level)->healthy() ? 1 : 0;
    }
    return healthy;
}

Standing standingOf(const Curve& curve, qsizetype index, int confirmations) {
    const CurvePoint& point = curve.points[index];
    const qsizetype healthy = countHealthyRepeats(curve, index);
    const qsizetype bad = point.trusted.size() - healthy;
    const bool gaveUp = point.untrusted.size() >= triesWithoutTrust;
    return {.level = point.level,
            .trusted = !point.trusted.isEmpty(),
            .healthy = healthy > bad,
            .settled = gaveUp || (healthy != bad && std::max(healthy, bad) >= confirmations),
            .throughput = median(samplesOf(point.trusted, curve.measure(metric::throughput)))};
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

} // namespace

SearchStep nextSearchStep(const SearchSpec& spec, const Curve& curve, int confirmations) {
    qsizetype stages = 0;
    for (const CurvePoint& point : curve.points) {
        stages += point.trusted.size() + point.untrusted.size();
    }
    const auto run = [&](int level) {
        return stages < mostSearchStages
                   ? SearchStep{level}
                   : SearchStep{.failure = Text::tr("The search did not settle in %1 stages.").arg(mostSearchStages)};
    };
    std::optional<Standing> good;
    std::optional<Standing> bad;
    for (qsizetype index = 0; index < curve.points.size() && !bad; ++index) {
        const Standing standing = standingOf(curve, index, confirmations);
        (standing.healthy ? good : bad) = standing;
    }
    if (!good && !bad) {
        return run(spec.from);
    }
    if (!bad && good->level < spec.to) {
        return run(grow(spec, good->level));
    }
    if (bad && !bad->trusted && !bad->settled) {
        return run(bad->level);
    }
    if (good && bad && bad->level > std::max(good->level + 1.0, good->level * (1 + spec.precisionPercent / 100))) {
        return run(narrow(spec, curve, *good, *bad));
    }
    for (const auto& end : {bad, good}) {
        if (end && !end->settled) {
            return run(end->level);
        }
    }
    if (bad && !bad->trusted) {
        return {.failure = Text::tr("The search could not go on: no stage at %1 could be trusted.")
                               .arg(describeLevel(bad->level, curve.levelUnit))};
    }
    return {};
}

} // namespace kneepoint
