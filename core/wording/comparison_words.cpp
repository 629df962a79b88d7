#include "core/wording/comparison_words.h"

#include "core/common/text.h"
#include "core/wording/conclusion.h"
#include "core/wording/figure_words.h"

namespace kneepoint {
namespace {

QString describeBracket(const Knee& knee, LevelUnit unit) {
    const auto level = [&](std::optional<int> value) { return describeLevel(*value, unit); };
    if (knee.lastGood && knee.firstBad) {
        return Text::tr("holds %1 and degrades at %2").arg(level(knee.lastGood), level(knee.firstBad));
    }
    if (knee.firstBad) {
        return Text::tr("is degraded already at %1").arg(level(knee.firstBad));
    }
    return knee.lastGood ? Text::tr("holds at least %1").arg(level(knee.lastGood)) : Text::tr("has no conclusion");
}

/// A knee is a bracket, so it has moved only if the two brackets do not overlap.
QString describeShift(const Knee& before, const Knee& after) {
    if (before.firstBad && after.lastGood >= before.firstBad) {
        return before.confirmed ? Text::tr("The knee moved up.")
                                : Text::tr("The knee may have moved up, but one stage is too little to be sure.");
    }
    if (after.firstBad && before.lastGood >= after.firstBad) {
        return after.confirmed ? Text::tr("The knee moved down.")
                               : Text::tr("The knee may have moved down, but one stage is too little to be sure.");
    }
    return before.firstBad && after.firstBad ? Text::tr("The knees lie in ranges that overlap.")
                                             : Text::tr("The runs do not show that the knee moved.");
}

Phrase describeCpu(const std::optional<CpuCosts>& costs) {
    // Two runs of the same server differ by less than this factor.
    constexpr double notable = 1.1;
    const double ratio = costs && costs->other ? *costs->other / costs->baseline : 1;
    if (ratio < notable && ratio > 1 / notable) {
        return {};
    }
    const Phrase change = ratio >= 2  ? Phrase(Text::tr("%1 times as high"), ratio)
                          : ratio > 1 ? Phrase(Text::tr("%1 % higher"), std::round(100 * (ratio - 1)))
                                      : Phrase(Text::tr("%1 % lower"), std::round(100 * (1 - ratio)));
    return {Text::tr("CPU per unit of work is %1: %2 ms against %3, on average over the healthy levels."), change,
            costs->other, costs->baseline};
}

/// How long each run took to recover, or to have all its clients back.
Phrases describeWaits(const Comparison& comparison, qsizetype run) {
    const auto time = [](const std::optional<Estimate>& estimate) {
        if (!estimate) {
            return Phrase(Text::tr("never"));
        }
        return Phrase(estimate->trusted ? Text::tr("%1 s") : Text::tr("%1 s (not trusted)"), estimate->mean);
    };
    Phrases lines;
    for (const Difference& each : comparison.differences) {
        if (each.run == run && (each.metric == metric::recovery || each.metric == metric::allBack)) {
            lines << under(comparison.runs.first().outline.workloads.size() > 1 ? each.workload : QString(),
                           {Text::tr("%1 at level %2: %3 in %4, against %5 in %6."), definitionOf(each.metric).label,
                            each.level, time(each.other), comparison.runs[run].title(), time(each.baseline),
                            comparison.runs.first().title()});
        }
    }
    return lines;
}

Phrases linesOn(const Comparison& comparison, qsizetype run) {
    const RunRecord& first = comparison.runs.first();
    const RunRecord& second = comparison.runs[run];
    // Workloads that ran together share their knee and their CPU, and each has steps of its own.
    QMap<QString, Phrases> byTurn;
    QStringList turns;
    for (const CurveShift& shift : comparison.shifts) {
        if (shift.run != run) {
            continue;
        }
        turns << shift.turn;
        byTurn[shift.turn] << (judgeAlike(first.outline.thresholds, second.outline.thresholds)
                                   ? describeShift(shift.before, shift.after)
                                   : Text::tr("The thresholds differ, so the knees cannot be compared."))
                           << Text::tr("%1 %2; %3 %4.")
                                  .arg(second.title(), describeBracket(shift.after, shift.unit), first.title(),
                                       describeBracket(shift.before, shift.baselineUnit))
                           << describeCpu(shift.cpu);
        if (!shift.slowedSteps.isEmpty()) {
            const bool several = first.outline.workloads.size() > 1 && shift.turn.isEmpty();
            byTurn[shift.turn] << under(several ? shift.slowedSteps.first().workload : QString(),
                                        describe(shift.slowedSteps));
        }
    }
    turns.removeDuplicates();
    Phrases lines = describeWaits(comparison, run);
    for (const QString& turn : std::as_const(turns)) {
        lines << under(turn, join(withoutRepeats(byTurn[turn]), " "));
    }
    if (lines.isEmpty()) {
        lines << Text::tr("%1 and %2 have no workload in common whose level counts the same thing.")
                     .arg(first.title(), second.title());
    }
    return lines;
}

Phrase describeAdvantage(const Comparison& comparison, const Advantage& advantage, LevelUnit unit) {
    const QString other = comparison.runs[advantage.worse].title();
    const QString level = describeLevel(advantage.level, unit);
    if (!advantage.metric) {
        return {Text::tr("it holds %1, and %2 degrades at %3"), describeLevel(static_cast<int>(advantage.own), unit),
                other, level};
    }
    const Phrase figure = describeFigure(*advantage.metric, advantage.own);
    return advantage.others ? Phrase(Text::tr("%1 against %2 in %3, at %4"), figure, advantage.others, other, level)
                            : Phrase(Text::tr("%1 against never in %2, at %3"), figure, other, level);
}

QString describeMissing(Scorecard::Missing missing) {
    switch (missing) {
    case Scorecard::Missing::TrustedStages:
        return Text::tr("Too few of the runs have a trusted stage and a conclusion. Each run's own result says why.");
    case Scorecard::Missing::SameThresholds:
        return Text::tr("Run them with the same thresholds.");
    case Scorecard::Missing::CommonLevel:
        return Text::tr("Run them at the same levels.");
    case Scorecard::Missing::LowerLevels:
        return Text::tr("Add lower levels, until every run passes one.");
    case Scorecard::Missing::HigherLevels:
        return Text::tr("Raise the load until every run degrades.");
    case Scorecard::Missing::NarrowerKnees:
        return Text::tr("Narrow the knees with levels in between.");
    case Scorecard::Missing::Repeats:
        return Text::tr("Run each level three times.");
    case Scorecard::Missing::Nothing:
        break;
    }
    return Text::tr("They perform alike.");
}

Phrase describeScorecard(const Comparison& comparison, const Scorecard& card) {
    const auto title = [&](qsizetype run) { return comparison.runs[run].title(); };
    const auto why = [&](const Advantage& advantage) { return describeAdvantage(comparison, advantage, card.unit); };
    QStringList leaders;
    qsizetype ranked = 0;
    for (const Score& score : card.scores) {
        ranked += score.rank ? 1 : 0;
        if (score.rank == 1) {
            leaders << title(score.run);
        }
    }
    if (card.win) {
        return {ranked == comparison.runs.size() ? Text::tr("%1 is best: %2.")
                                                 : Text::tr("%1 is best of those that can be ranked: %2."),
                title(card.win->better), why(*card.win)};
    }
    if (card.tradeOff) {
        const auto& [first, second] = *card.tradeOff;
        return {Text::tr("No run is best in everything. %1 has %2; %3 has %4."), title(first.better), why(first),
                title(second.better), why(second)};
    }
    return join({leaders.size() > 1 && leaders.size() < ranked
                     ? Text::tr("None of the leading runs is clearly best: %1.").arg(leaders.join(", "))
                     : Text::tr("No run is clearly best."),
                 describeMissing(card.missing),
                 card.unprovenLead
                     ? Phrase(Text::tr("%1 may be the cheaper one: %2. Only repeats can tell that from noise."),
                              title(card.unprovenLead->better), why(*card.unprovenLead))
                     : Phrase()},
                " ");
}

} // namespace

Phrase headlineOf(const Comparison& comparison) {
    if (comparison.runs.size() == 1) {
        return conclusionOf(comparison.runs.first(), comparison.findings.first());
    }
    Phrases lines;
    for (const Scorecard& card : comparison.scorecards) {
        lines << under(card.turn, describeScorecard(comparison, card));
    }
    return lines.isEmpty() ? Phrase(Text::tr("These runs cannot be ranked, since they did not measure the same load."))
                           : join(lines, "\n");
}

Phrases detailsOf(const Comparison& comparison) {
    Phrases lines;
    for (qsizetype run = 1; run < comparison.runs.size(); ++run) {
        lines += linesOn(comparison, run);
    }
    return lines;
}

Phrase conclusionOf(const Comparison& comparison) {
    return join(Phrases{headlineOf(comparison)} + detailsOf(comparison), "\n");
}

Phrases caveatsOf(const Comparison& comparison) {
    Phrases caveats;
    if (std::ranges::count(comparison.differences, std::optional(Change::NoiseUnknown), &Difference::change) > 0) {
        caveats << Text::tr("With one stage at a level the noise is unknown, so a small difference there may be "
                            "chance. Set `repeats` to 3 or more.");
    }
    const auto differs = [&](const char* key) {
        return std::ranges::count(comparison.inputs, QString(key), &InputDifference::key) > 0;
    };
    if (differs("host.name") || differs("host.cpu") || differs("host.cores")) {
        caveats << Text::tr("The runs come from different hosts, which alone may explain a difference.");
    }
    return caveats;
}

} // namespace kneepoint
