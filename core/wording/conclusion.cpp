#include "core/wording/conclusion.h"

#include "core/common/text.h"
#include "core/wording/evidence_words.h"
#include "core/wording/figure_words.h"
#include "core/wording/stage_words.h"

namespace kneepoint {
namespace {

struct SymptomWording {
    bool namesWorkload;

    [[nodiscard]] Phrase of(const QString& workload, const Phrase& phrase) const {
        return under(namesWorkload ? workload : QString(), phrase);
    }
    Phrase operator()(const Breach& breach) const { return describe(breach, namesWorkload); }
    Phrase operator()(const symptom::Failures& seen) const {
        return of(seen.workload, describeFigure(seen.metric, seen.percent));
    }
    Phrase operator()(const symptom::NoThroughput& seen) const {
        return of(seen.workload, Text::tr("no throughput at all"));
    }
    Phrase operator()(const symptom::LatencyJump& seen) const {
        return {Text::tr("%1, up from %2"),
                describeValue({metric::p95.name(), seen.workload, seen.step}, seen.ms, namesWorkload), seen.usualMs};
    }
    Phrase operator()(const symptom::Plateau& seen) const {
        const Phrase flat(Text::tr("throughput goes only from %1 to %2 a second"), seen.corner.throughput,
                          seen.here.throughput);
        return of(seen.workload, seen.corner.latency && seen.here.latency
                                     ? Phrase(Text::tr("%1 while latency goes from %2 to %3 ms"), flat,
                                              seen.corner.latency, seen.here.latency)
                                     : flat);
    }
    Phrase operator()(const symptom::CostJump& seen) const {
        return {Text::tr("CPU per unit of work up %1-fold"), seen.factor};
    }
};

bool couldShowDegradation(const Curve& curve) {
    for (const CurvePoint& point : curve.points) {
        for (const Metric metric :
             metricsWith(MetricRole::Failure) + QList{metric::throughput, metric::p95, metric::units}) {
            if (!samplesOf(point.trusted, curve.measure(metric)).isEmpty()) {
                return true;
            }
        }
    }
    return false;
}

Phrase describeKnee(const Curve& curve, const Knee& knee) {
    const auto level = [&](std::optional<int> value) {
        if (curve.workloads.value(0).fixedLevel && curve.points.size() == 1) {
            return curve.workloads.size() > 1 ? Text::tr("the workloads' own levels")
                                              : Text::tr("the workload's own level");
        }
        const QString load = describeLevel(*value, curve.levelUnit);
        return curve.leaders() > 1 ? Text::tr("%1 for each workload").arg(load) : load;
    };
    const Phrase symptoms = join(describe(knee.symptoms.mid(0, 3), curve), Text::tr(", "));
    if (knee.firstBad && knee.lastGood) {
        return {Text::tr("Holds %1. Degrades at %2: %3."), level(knee.lastGood), level(knee.firstBad), symptoms};
    }
    if (knee.firstBad) {
        return {Text::tr("Degraded already at %1, the lowest trusted level: %2."), level(knee.firstBad), symptoms};
    }
    if (!knee.lastGood) {
        return Text::tr("No stage can be trusted, so there is no conclusion.");
    }
    if (!couldShowDegradation(curve)) {
        return Text::tr("Nothing was measured that could show degradation.");
    }
    const bool judged = curve.trustedPoints().first().trusted.first().assessment.verdict != Verdict::Observed;
    if (curve.trustedPoints().size() == 1 && !judged) {
        return Text::tr("Observed at %1 only; one level cannot show a knee.").arg(level(knee.lastGood));
    }
    return Text::tr("No degradation up to %1; capacity is at least that.").arg(level(knee.lastGood));
}

} // namespace

Phrases describe(const QList<Symptom>& symptoms, const Curve& curve) {
    Phrases phrases;
    for (const Symptom& symptom : symptoms) {
        phrases << std::visit(SymptomWording{curve.workloads.size() > 1}, symptom);
    }
    return phrases;
}

Phrase conclusionOf(const CurveFindings& findings) {
    return join({describeKnee(findings.curve, findings.knee), describe(findings.slowedSteps)}, " ");
}

Phrase conclusionOf(const RunRecord& run, const Findings& findings) {
    Phrases lines;
    for (const CurveFindings& curve : findings.curves) {
        lines << under(curve.curve.turn, conclusionOf(curve));
    }
    if (lines.isEmpty()) {
        lines << Text::tr("No stage was measured.");
    }
    return join(lines + describeEvidence(run), "\n");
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
