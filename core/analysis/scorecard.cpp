#include "core/analysis/scorecard.h"

namespace kneepoint {
namespace {

/// Repeats can prove a smaller difference, but nobody would choose by it.
constexpr double worthChoosing = 1.1;

struct Contender {
    Score score;
    const CurveFindings* findings = nullptr;

    [[nodiscard]] const Knee& knee() const { return findings->knee; }
    [[nodiscard]] const Curve& curve() const { return findings->curve; }
    [[nodiscard]] ComparedSide side(const CurvePoint& point) const {
        return {point, [this](Metric metric) { return curve().measure(metric); }};
    }
};

std::optional<int> highestLevelHeldBy(const QList<Contender>& contenders) {
    QList<int> levels = contenders.isEmpty() ? QList<int>() : contenders.first().knee().healthyLevels;
    for (const Contender& each : contenders) {
        levels.removeIf([&](int level) { return !each.knee().healthyLevels.contains(level); });
    }
    return levels.isEmpty() ? std::nullopt : std::optional(levels.last());
}

std::optional<int> highestLevelTrustedBy(const Contender& first, const Contender& second) {
    QList<CurvePoint> points = first.curve().trustedPoints();
    points.removeIf([&](const CurvePoint& point) { return second.curve().at(point.level).trusted.isEmpty(); });
    return points.isEmpty() ? std::nullopt : std::optional(points.last().level);
}

/// Finds where one run did better than another.
struct Duel {
    Contender own;
    Contender other;

    [[nodiscard]] Duel reversed() const { return {other, own}; }

    [[nodiscard]] std::optional<Advantage> inFigure(Metric metric, const CurvePoint& ours,
                                                    const CurvePoint& theirs) const {
        const MetricDef& definition = definitionOf(metric);
        const Difference difference = differenceOf(metric, other.side(theirs), own.side(ours));
        if (!difference.other || !difference.other->trusted || theirs.trusted.isEmpty()) {
            return std::nullopt;
        }
        Advantage advantage{own.score.run, other.score.run, metric, ours.level, difference.other->mean};
        if (!difference.baseline) {
            return definition.occasion ? std::optional(advantage) : std::nullopt;
        }
        advantage.others = difference.baseline->mean;
        const auto [low, high] = std::minmax(advantage.own, *advantage.others);
        const bool matters = high >= worthChoosing * low && (definition.isOfProbes() || high - low >= 0.5);
        const Change better = definition.worse == Direction::Higher ? Change::Lower : Change::Higher;
        return matters && difference.change == better ? std::optional(advantage) : std::nullopt;
    }

    [[nodiscard]] std::optional<Advantage> inFigure(Metric metric, std::optional<int> level) const {
        return level ? inFigure(metric, own.curve().at(*level), other.curve().at(*level)) : std::nullopt;
    }

    /// Lists the advantages in failures, latency, recovery and CPU, in that order of importance.
    [[nodiscard]] QList<Advantage> inQuality() const {
        QList<Advantage> found;
        const auto add = [&](const std::optional<Advantage>& advantage) {
            if (advantage) {
                found << *advantage;
            }
        };
        const std::optional<int> highest = highestLevelTrustedBy(own, other);
        const std::optional<int> held = highestLevelHeldBy({own, other});
        for (const Metric metric : metricsWith(MetricRole::Failure | MetricRole::Compared)) {
            add(inFigure(metric, highest));
        }
        const Metric latency = own.curve().tailLatency();
        add(inFigure(latency, held));
        add(inFigure(latency, highest));
        for (const MetricDef& wait : allMetrics()) {
            const QList<CurvePoint> ours = wait.occasion ? own.curve().occasions(*wait.occasion) : QList<CurvePoint>();
            const QList<CurvePoint> theirs = ours.isEmpty() ? ours : other.curve().occasions(*wait.occasion);
            for (qsizetype index = 0; index < std::min(ours.size(), theirs.size()); ++index) {
                add(ours[index].level == theirs[index].level ? inFigure(wait.metric, ours[index], theirs[index])
                                                             : std::nullopt);
            }
        }
        add(inFigure(metric::cpuPerUnit, held));
        return found;
    }

    /// CPU per unit of work that is lower by enough to matter, but in single stages, whose noise is unknown.
    [[nodiscard]] std::optional<Advantage> inUnprovenCpu() const {
        const std::optional<int> level = highestLevelHeldBy({own, other});
        const Difference cpu = differenceOf(metric::cpuPerUnit, other.side(other.curve().at(level.value_or(0))),
                                            own.side(own.curve().at(level.value_or(0))));
        if (cpu.change != Change::NoiseUnknown || cpu.baseline->mean <= worthChoosing * cpu.other->mean) {
            return std::nullopt;
        }
        return Advantage{own.score.run, other.score.run, cpu.metric, cpu.level, cpu.other->mean, cpu.baseline->mean};
    }

    /// Whether `own` holds a level at which `other` has degraded, even if only one stage shows that.
    [[nodiscard]] bool holdsMore() const {
        return judgeAlike(own.curve().thresholds, other.curve().thresholds) && other.knee().firstBad &&
               own.knee().lastGood >= other.knee().firstBad;
    }

    /// A table's throughput may include failed requests, so it is no advantage for the run that clearly failed more.
    [[nodiscard]] std::optional<Advantage> inDelivery() const {
        const std::optional<int> level = highestLevelTrustedBy(own, other);
        const bool mayBeFailures =
            own.curve().workloads.first().isFromTable() && reversed().inFigure(metric::failedPercent, level);
        return mayBeFailures ? std::nullopt : inFigure(deliveryOf(own.curve().levelUnit), level);
    }

    [[nodiscard]] std::optional<Advantage> inCapacity() const {
        const std::optional<Advantage> delivered = inDelivery();
        if (holdsMore() && *own.knee().lastGood >= worthChoosing * other.knee().lastGood.value_or(0) &&
            (other.knee().confirmed || delivered || isBetterAt(*other.knee().firstBad))) {
            const int bad = *other.knee().firstBad;
            return Advantage{own.score.run, other.score.run, {}, bad, static_cast<double>(*own.knee().lastGood), bad};
        }
        return delivered;
    }

    [[nodiscard]] bool isBetterAt(int level) const {
        return std::ranges::any_of(metricsWith(MetricRole::Failure | MetricRole::Compared) << own.curve().tailLatency(),
                                   [&](Metric metric) { return inFigure(metric, level).has_value(); });
    }

    /// Capacity decides. Where that is alike, a run wins only if it is worse in nothing.
    [[nodiscard]] std::optional<Advantage> win() const {
        const std::optional<Advantage> capacity = inCapacity();
        if (capacity && !capacity->metric) {
            return capacity;
        }
        if (reversed().inCapacity() || reversed().holdsMore()) {
            return std::nullopt;
        }
        const QList<Advantage> quality = inQuality();
        if (capacity || quality.isEmpty() || !reversed().inQuality().isEmpty()) {
            return capacity;
        }
        return quality.first();
    }
};

Scorecard::Missing missingFrom(const Duel& duel) {
    using enum Scorecard::Missing;
    const auto isWide = [](const Knee& knee) {
        return knee.firstBad && *knee.firstBad > std::max(1.0, 0.15 * *knee.firstBad) + knee.lastGood.value_or(0);
    };
    const std::optional<int> level = highestLevelTrustedBy(duel.own, duel.other);
    if (!judgeAlike(duel.own.curve().thresholds, duel.other.curve().thresholds)) {
        return SameThresholds;
    }
    if (!level) {
        return CommonLevel;
    }
    const bool repeated =
        std::min(duel.own.curve().at(*level).trusted.size(), duel.other.curve().at(*level).trusted.size()) > 1;
    if (!repeated && (duel.holdsMore() || duel.reversed().holdsMore())) {
        return Repeats;
    }
    if (!duel.own.knee().lastGood && !duel.other.knee().lastGood) {
        return LowerLevels;
    }
    if (!duel.own.knee().firstBad || !duel.other.knee().firstBad) {
        return HigherLevels;
    }
    if (isWide(duel.own.knee()) || isWide(duel.other.knee())) {
        return NarrowerKnees;
    }
    return repeated ? Nothing : Repeats;
}

void decide(Scorecard& card, const QList<Contender>& ranked) {
    if (ranked.size() < 2) {
        card.missing = Scorecard::Missing::TrustedStages;
        return;
    }
    const auto unbeaten = std::ranges::find_if(ranked.begin() + 1, ranked.end(), [&](const Contender& other) {
        return !Duel{ranked.first(), other}.win();
    });
    if (unbeaten == ranked.end()) {
        card.win = Duel{ranked[0], ranked[1]}.win();
        return;
    }
    const Duel duel{ranked.first(), *unbeaten};
    const QList<Advantage> ours = duel.inQuality();
    const QList<Advantage> theirs = duel.reversed().inQuality();
    if (!ours.isEmpty() && !theirs.isEmpty()) {
        card.tradeOff = {ours.first(), theirs.first()};
    }
    card.unprovenLead = duel.inUnprovenCpu() ? duel.inUnprovenCpu() : duel.reversed().inUnprovenCpu();
    card.missing = missingFrom(duel);
}

Scorecard scorecardOf(const QList<Contender>& contenders) {
    Scorecard card{contenders.first().curve().turn, contenders.first().curve().levelUnit};
    QList<Contender> ranked;
    for (const Contender& each : contenders) {
        card.unit = card.unit == LevelUnit::Plain ? each.curve().levelUnit : card.unit;
        if (!each.knee().lastGood && !each.knee().firstBad) {
            card.scores << each.score;
        } else {
            ranked << each;
        }
    }
    for (Contender& each : ranked) {
        each.score.rank = 1 + std::ranges::count_if(ranked, [&](const Contender& other) {
                              return other.score.run != each.score.run && Duel{other, each}.win();
                          });
    }
    std::ranges::stable_sort(ranked, {}, [](const Contender& each) { return each.score.rank; });
    for (qsizetype index = 0; index < ranked.size(); ++index) {
        card.scores.insert(index, ranked[index].score);
    }
    card.commonLevel = highestLevelHeldBy(ranked);
    decide(card, ranked);
    return card;
}

} // namespace

bool judgeAlike(QList<Threshold> first, QList<Threshold> second) {
    for (QList<Threshold>* thresholds : {&first, &second}) {
        std::ranges::for_each(*thresholds, [](Threshold& threshold) { threshold.aborts = false; });
    }
    return std::ranges::is_permutation(first, second);
}

QList<Scorecard> scorecardsOf(const QList<Findings>& runs) {
    QList<Scorecard> cards;
    const QList<CurveFindings> baselines = runs.value(0).curves;
    for (const CurveFindings& baseline : baselines) {
        QList<Contender> contenders;
        for (qsizetype run = 0; run < runs.size(); ++run) {
            const QList<CurveFindings>& curves = runs[run].curves;
            const auto match = std::ranges::find_if(curves, [&](const CurveFindings& each) {
                const auto countsAlike = [&](const Contender& other) {
                    // A level is for each workload, so it means more load where more of them follow it.
                    return countAlike(each.curve.levelUnit, other.curve().levelUnit) &&
                           each.curve.leaders() == other.curve().leaders();
                };
                return (each.curve.turn == baseline.curve.turn || (curves.size() == 1 && baselines.size() == 1)) &&
                       std::ranges::all_of(contenders, countsAlike);
            });
            if (match != curves.end()) {
                contenders.append({{run, match - curves.begin()}, &*match});
            }
        }
        if (contenders.size() > 1) {
            cards << scorecardOf(contenders);
        }
    }
    return cards;
}

} // namespace kneepoint
