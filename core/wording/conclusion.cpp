#include "core/wording/conclusion.h"

#include "core/common/text.h"
#include "core/wording/bottleneck_words.h"
#include "core/wording/evidence_words.h"
#include "core/wording/figure_words.h"
#include "core/wording/recovery_words.h"
#include "core/wording/stage_words.h"

namespace kneepoint {
namespace {

bool couldShowDegradation(const Curve& curve) {
    for (const CurvePoint& point : curve.points) {
        for (const Metric metric :
             metricsWith(MetricRole::Failure) + QList{metric::throughput, curve.tailLatency(), metric::units}) {
            if (!samplesOf(point.trusted, curve.measure(metric)).isEmpty()) {
                return true;
            }
        }
    }
    return false;
}

/// One level that no threshold judged says nothing of capacity.
bool isObservedOnly(const Curve& curve) {
    const auto points = curve.trustedPoints();
    return points.size() == 1 && points.first().trusted.first().assessment.verdict == Verdict::Observed;
}

/// Where there are symptoms, `finding` has no full stop, so that they can follow it.
struct KneeWords {
    Phrase finding;
    Phrase symptoms{};

    [[nodiscard]] Phrase whole() const {
        return symptoms.isEmpty() ? finding : Phrase(Text::tr("%1: %2."), finding, symptoms);
    }
};

KneeWords describeKnee(const Curve& curve, const Knee& knee) {
    const auto level = [&](std::optional<int> value) {
        if (hasOwnLevels(curve)) {
            return curve.workloads.size() > 1 ? Text::tr("the workloads' own levels")
                                              : Text::tr("the workload's own level");
        }
        const QString load = describeLevel(*value, curve.levelUnit);
        return curve.leaders() > 1 ? Text::tr("%1 for each workload").arg(load) : load;
    };
    const Phrase symptoms = join(describe(knee.symptoms.mid(0, 3), curve.workloads.size() > 1), Text::tr(", "));
    const auto degraded = [&](const Phrase& finding) {
        const qsizetype repeats = knee.degraded.first().repeats;
        return KneeWords{knee.badRepeats.size() < repeats
                             ? Phrase(Text::tr("%1, in %2 of %3 repeats"), finding, knee.badRepeats.size(), repeats)
                             : finding,
                         symptoms};
    };
    if (knee.firstBad && knee.lastGood) {
        return degraded({Text::tr("Holds %1. Degrades at %2"), level(knee.lastGood), level(knee.firstBad)});
    }
    if (knee.firstBad) {
        return degraded({Text::tr("Degraded already at %1, the lowest trusted level"), level(knee.firstBad)});
    }
    if (!curve.unreadColumns.isEmpty()) {
        return {Text::tr("No conclusion: the column `%1` was not understood. Import the table again and say what it "
                         "holds, with --column.")
                    .arg(curve.unreadColumns.first())};
    }
    if (!knee.lastGood) {
        return {
            knee.unjudgedLevels.isEmpty() && !curve.trustedPoints().isEmpty()
                ? Text::tr("The ramp ended before its journeys reached their last steps, so there is no conclusion.")
                : Text::tr("No stage can be trusted, so there is no conclusion.")};
    }
    if (!couldShowDegradation(curve)) {
        return {Text::tr("Nothing was measured that could show degradation.")};
    }
    if (isObservedOnly(curve)) {
        return {Text::tr("Observed at %1 only; one level cannot show a knee.").arg(level(knee.lastGood))};
    }
    return {Text::tr("No degradation up to %1; capacity is at least that.").arg(level(knee.lastGood))};
}

/// Levels that were merely noisy are reported among the caveats instead.
Phrase describeOverturned(const Overturned& overturned, const Curve& curve) {
    if (overturned.cause == Overturned::Cause::Noise) {
        return {};
    }
    const Diagnosis& first = overturned.levels.first();
    QStringList levels;
    for (const Diagnosis& each : overturned.levels) {
        levels << describeLevel(each.level, curve.levelUnit);
    }
    return {overturned.cause == Overturned::Cause::Outage
                ? Text::tr("There was an outage at %1 (%2), which higher levels did not repeat.")
                : Text::tr("It started cold at %1 (%2); add a warm-up."),
            levels.join(Text::tr(" and ")), describe(first.symptoms, curve.workloads.size() > 1).first()};
}

/// Only the newest stage counts here. A target that failed for a while and then recovered is reported among the
/// caveats.
Phrase describeRecovery(const Curve& curve) {
    const AssessedStage newest = curve.newestStage();
    for (const TrustIssue& issue : newest.assessment.issues) {
        if (const auto* seen = std::get_if<trust::NotRecovered>(&issue.cause)) {
            return {Text::tr("It does not recover: after the overload at %1 it no longer held %2."),
                    describeLevel(seen->overload, curve.levelUnit), describeLevel(seen->heldBefore, curve.levelUnit)};
        }
    }
    return {};
}

Phrase describeBeyondKnee(const CurveFindings& findings) {
    Phrases sentences{findings.bottleneck ? describe(*findings.bottleneck, findings.curve).sentence() : Phrase(),
                      describe(findings.slowedSteps)};
    if (const auto delivered = findings.knee.capacityEstimate) {
        sentences << Phrase(Text::tr("When overloaded, it still delivered %1 a second."), delivered);
    }
    for (const Overturned& overturned : findings.knee.overturned) {
        sentences << describeOverturned(overturned, findings.curve);
    }
    return join(sentences << describeRecovery(findings.curve), " ");
}

Answer answerOf(const CurveFindings& findings) {
    if (findings.provisionalKnee) {
        return {Text::tr("The machine was too busy for a sure answer."), conclusionOf(findings)};
    }
    const KneeWords knee = describeKnee(findings.curve, findings.knee);
    if (knee.symptoms.isEmpty()) {
        return {knee.finding, describeBeyondKnee(findings)};
    }
    return {Phrase(Text::tr("%1."), knee.finding),
            join({Phrase(Text::tr("What went wrong: %1."), knee.symptoms), describeBeyondKnee(findings)}, " ")};
}

} // namespace

bool hasOwnLevels(const Curve& curve) {
    return curve.workloads.value(0).fixedLevel && curve.points.size() == 1;
}

Phrase conclusionOf(const CurveFindings& findings) {
    if (findings.provisionalKnee) {
        return {
            Text::tr("Provisional, since other programs kept the machine busy: %1 Run it again on a quiet machine."),
            describeKnee(*provisionalCurve(findings.curve), *findings.provisionalKnee).whole()};
    }
    return join({describeKnee(findings.curve, findings.knee).whole(), describeBeyondKnee(findings)}, " ");
}

Phrase conclusionOf(const RunRecord& run, const Findings& findings) {
    Phrases lines;
    for (const CurveFindings& curve : findings.curves) {
        std::ranges::transform(describeAftermath(run, curve.curve), std::back_inserter(lines), &Answer::whole);
        lines << under(curve.curve.turn, conclusionOf(curve));
    }
    if (lines.isEmpty()) {
        lines << Text::tr("No stage was measured.");
    }
    return join(lines + describeEvidence(run), "\n");
}

Answer answerOf(const RunRecord& run, const Findings& findings) {
    QList<Answer> answers;
    for (const CurveFindings& curve : findings.curves) {
        const Answer knee = answerOf(curve);
        const QList<Answer> own = describeAftermath(run, curve.curve)
                                  << Answer{under(curve.curve.turn, knee.headline), knee.detail};
        answers = &curve == findings.weakest() ? own + answers : answers + own;
    }
    const Answer first = answers.isEmpty() ? Answer{Text::tr("No stage was measured.")} : answers.takeFirst();
    Phrases sentences = describeEvidence(run) << first.detail;
    std::ranges::transform(answers, std::back_inserter(sentences), &Answer::whole);
    return {first.headline, join(sentences, " ")};
}

QString describeCapacity(const CurveFindings& findings) {
    const Curve& curve = findings.curve;
    const Knee& knee = findings.knee;
    const bool isKnown = knee.firstBad || (couldShowDegradation(curve) && !isObservedOnly(curve));
    if (!isKnown || findings.provisionalKnee || hasOwnLevels(curve)) {
        return {};
    }
    if (knee.lastGood) {
        const QString level = describeLevel(*knee.lastGood, curve.levelUnit);
        return knee.firstBad ? level : Text::tr("at least %1").arg(level);
    }
    return knee.firstBad ? Text::tr("under %1").arg(describeLevel(*knee.firstBad, curve.levelUnit)) : QString();
}

Phrases describeScalability(const Findings& findings) {
    const auto estimate = [](const Usl::Estimate& value) {
        return value.standardError ? Phrase(Text::tr("%1 ± %2"), value.value, value.standardError)
                                   : Phrase(value.value);
    };
    Phrases sentences;
    for (const CurveFindings& curve : findings.curves) {
        const auto& usl = curve.usl.value;
        if (!usl) {
            continue;
        }
        Phrase peak = Text::tr("It predicts no peak.");
        if (const auto level = usl->peakLevel()) {
            peak = Phrase(*level > usl->highestLevel
                              ? Text::tr("It predicts a peak of %1 a second at level %2, beyond what was measured.")
                              : Text::tr("It predicts a peak of %1 a second at level %2."),
                          usl->throughputAt(*level), level);
        }
        sentences << under(curve.curve.turn,
                           {Text::tr("Scalability law over levels %1 to %2: α %3, β %4, γ %5 (R² %6). %7"),
                            usl->lowestLevel, usl->highestLevel, estimate(usl->alpha), estimate(usl->beta),
                            estimate(usl->gamma), usl->rSquared, peak});
    }
    return sentences;
}

} // namespace kneepoint
