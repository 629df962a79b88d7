#include "core/analysis/findings.h"

#include "core/analysis/statistics.h"
#include "core/common/text.h"

namespace kneepoint {
namespace {

Refusable<Usl> uslOf(const Curve& curve) {
    const WorkloadOutline leader = curve.workloads.value(0);
    if (leader.fixedLevel || !isClosedLoop(curve, leader)) {
        return {.refusal =
                    Text::tr("The scalability model needs throughput at levels that count connections or users.")};
    }
    QList<QPointF> points;
    for (const CurvePoint& point : curve.points) {
        if (const auto throughput = mean(samplesOf(point.trusted, curve.measure(metric::throughput))); throughput > 0) {
            points.append({*mean(samplesOf(point.trusted, curve.effectiveLevel())), *throughput});
        }
    }
    return fitUsl(points);
}

ThresholdHistory historyOf(const Threshold& threshold, const Curve& curve, const Knee& knee) {
    ThresholdHistory history{threshold};
    const std::optional<Metric> occasion = threshold.occasion();
    for (const CurvePoint& point : occasion ? curve.occasions(*occasion) : curve.points) {
        QList<ThresholdResult> met;
        QList<ThresholdResult> broken;
        for (const AssessedStage& stage : point.trusted) {
            for (const ThresholdResult& result : stage.assessment.thresholds) {
                if (result.threshold == threshold && result.outcome != ThresholdResult::Outcome::Unmeasured) {
                    (result.isBroken() ? broken : met) << result;
                }
            }
        }
        // A recovery threshold must be met after every spike, so a later pass does not cancel an earlier failure.
        if (met.size() > broken.size() && !(occasion && history.firstBroken)) {
            history = {threshold, std::pair(point.level, met.first().value)};
        } else if (!broken.isEmpty() && history.firstBroken && (occasion || point.level > knee.lastGood)) {
            // Below the knee, a healthy level is still to come, and overturns these.
            break;
        } else if (!broken.isEmpty() && !history.firstBroken) {
            history.firstBroken = {point.level, broken.first().value};
        }
    }
    return history;
}

QList<ThresholdHistory> historiesOf(const Curve& curve, const Knee& knee) {
    QList<ThresholdHistory> histories;
    const auto add = [&](const Threshold& threshold) {
        if (std::ranges::count(histories, threshold, &ThresholdHistory::threshold) == 0) {
            histories << historyOf(threshold, curve, knee);
        }
    };
    for (const Symptom& symptom : knee.symptoms) {
        if (const ThresholdResult* result = thresholdIn(symptom)) {
            add(result->threshold);
        }
    }
    for (const CurvePoint& point : curve.points) {
        for (const AssessedStage& stage : point.trusted + point.untrusted) {
            std::ranges::for_each(stage.assessment.thresholds, add, &ThresholdResult::threshold);
        }
    }
    for (const AssessedStage& stage : curve.aftermath) {
        for (const ThresholdResult& result : stage.assessment.thresholds) {
            if (result.threshold.occasion()) {
                add(result.threshold);
            }
        }
    }
    std::ranges::stable_sort(histories, {}, [](const ThresholdHistory& history) {
        return history.firstBroken ? history.firstBroken->first : std::numeric_limits<int>::max();
    });
    return histories;
}

/// A stage must not simply read "ok" beside a conclusion that calls its level degraded. The curve's shape degrades all
/// of a level's stages, but a breach is the fault of the repeat that had it.
void noteBadLevel(Assessment& assessment, const Diagnosis& level) {
    assessment.repeats = level.repeats;
    assessment.breachedRepeats = level.breachedRepeats;
    assessment.symptoms = level.symptoms;
    assessment.symptoms.removeIf([](const Symptom& symptom) { return std::holds_alternative<Breach>(symptom); });
    if (!assessment.symptoms.isEmpty()) {
        assessment.verdict = Verdict::Degraded;
    }
}

} // namespace

const CurveFindings* Findings::weakest() const {
    const auto found = std::ranges::min_element(curves, {}, [](const CurveFindings& curve) {
        return curve.knee.firstBad.value_or(std::numeric_limits<int>::max());
    });
    return found == curves.end() ? nullptr : &*found;
}

Findings analyse(const RunRecord& run) {
    Findings findings;
    findings.assessments.resize(run.stages.size());
    for (const Curve& curve : curvesOf(run)) {
        const Knee knee = findKnee(curve);
        const auto provisional = knee.firstBad ? std::nullopt : provisionalCurve(curve);
        findings.curves.append({curve, knee, uslOf(curve), historiesOf(curve, knee), loneSlowdowns(curve, knee),
                                findBottleneck(run, withoutHealthyRepeats(curve, knee), knee),
                                provisional ? std::optional(findKnee(*provisional)) : std::nullopt});
        for (const CurvePoint& point : curve.points) {
            const auto degraded = std::ranges::find(knee.degraded, point.level, &Diagnosis::level);
            for (const AssessedStage& stage : point.trusted + point.untrusted) {
                Assessment& assessment = findings.assessments[stage.position] = stage.assessment;
                if (assessment.verdict == Verdict::Ok && degraded != knee.degraded.end()) {
                    noteBadLevel(assessment, *degraded);
                }
            }
        }
        for (const AssessedStage& stage : curve.aftermath) {
            Assessment& assessment = findings.assessments[stage.position] = stage.assessment;
            if (assessment.verdict == Verdict::Ok && waitedInVain(stage.result)) {
                assessment.verdict = Verdict::Degraded;
            }
        }
    }
    return findings;
}

QList<StageHeader> stagesToRerun(const RunRecord& run) {
    QList<StageHeader> stages;
    for (const Curve& curve : curvesOf(run)) {
        for (const CurvePoint& point : curve.points) {
            // A stage of a profile depends on those before it, so it cannot be run alone.
            if (point.trusted.isEmpty() && !run.imported && !run.experimentText.isEmpty() &&
                !point.untrusted.last().result.header.part) {
                stages << point.untrusted.last().result.header;
            }
        }
    }
    return stages;
}

} // namespace kneepoint
