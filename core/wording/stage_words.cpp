#include "core/wording/stage_words.h"

#include "core/common/text.h"
#include "core/metrics/causes.h"
#include "core/wording/evidence_words.h"
#include "core/wording/figure_words.h"
#include "core/wording/recovery_words.h"
#include "core/wording/trust_words.h"
#include <cmath>

namespace kneepoint {
namespace {

/// Frames count every status, but name only one example of an unexpected one. A stage stored by release 0.1 has only
/// that example.
Phrase describeUnexpectedStatuses(const WorkloadResult& workload) {
    const QString example = workload.details[statusDetail];
    QStringList codes;
    for (const auto& [code, count] : workload.statuses.asKeyValueRange()) {
        if (code == example || code.toInt() >= 400) {
            codes << Text::tr("%1 (%2)").arg(code, QString::number(count));
        }
    }
    return {Text::tr("replies with status %1"), codes.isEmpty() ? example : codes.join(Text::tr(", "))};
}

Phrases failureRemarks(const WorkloadResult& workload) {
    Phrases remarks;
    for (const auto& [cause, count] : workload.failures.asKeyValueRange()) {
        const QString detail = workload.details.value(cause);
        remarks << Phrase(Text::tr("%1 × %2"), count,
                          detail.isEmpty() ? describeCause(cause)
                                           : Text::tr("%1 (%2)").arg(describeCause(cause), detail));
    }
    const Figures& figures = workload.figures;
    QList<StepResult> failedSteps = workload.steps;
    failedSteps.removeIf([](const StepResult& step) { return step.figures[metric::failedPercent].value_or(0) == 0; });
    for (const StepResult& step : failedSteps.mid(0, 3)) {
        remarks << Phrase(Text::tr("`%1` failed %2 % of the time: %3"), step.name, step.figures[metric::failedPercent],
                          step.failure);
    }
    if (const QString script = causeName(Cause::Script); workload.details.contains(script) &&
                                                         !workload.failures.contains(script) &&
                                                         figures[metric::journeysFailed] > 0) {
        remarks << Text::tr("%1 (%2)").arg(describeCause(script), workload.details[script]);
    }
    if (workload.details.contains(checkDetail) && figures[metric::failedCheckPercent] > 0) {
        remarks << Text::tr("the check `%1` failed").arg(workload.details[checkDetail]);
    }
    if (workload.details.contains(statusDetail) && figures[metric::failedPercent] > 0 &&
        (failedSteps.isEmpty() || !workload.statuses.isEmpty())) {
        remarks << describeUnexpectedStatuses(workload);
    } else if (failedSteps.isEmpty() && !workload.details.contains(checkDetail) &&
               figures[metric::failedCheckPercent] > 0) {
        remarks << Text::tr("replies without the expected text");
    }
    return remarks;
}

Phrases shortfallRemarks(const WorkloadResult& workload, const WorkloadOutline& outline) {
    const Figures& figures = workload.figures;
    Phrases remarks;
    if (figures[metric::connected] && *figures[metric::connected] < workload.level) {
        remarks << Phrase(Text::tr("%1 of %2 clients connected"), figures[metric::connected], workload.level);
    }
    if (figures[metric::queuedPercent] >= 1) {
        remarks << Phrase(Text::tr("%1 % of requests waited for one of `%2`"), figures[metric::queuedPercent],
                          outline.poolKey());
    }
    if (workload.statuses.contains("401") && figures[metric::connectFailurePercent] == 0 &&
        figures[metric::failedPercent] > 0 && figures[metric::relogins].value_or(0) == 0 &&
        figures[metric::journeysCompleted].value_or(0) + figures[metric::warmupJourneys].value_or(0) > 0) {
        remarks << Text::tr("if logins run out, set relogin_on = [401]");
    }
    if (figures[metric::retries] > 0) {
        remarks << Phrase(Text::tr("%1 × sent again, because the server had closed a reused connection"),
                          figures[metric::retries]);
    }
    if (figures[metric::tracksReceived] < figures[metric::tracksExpected]) {
        remarks << Phrase(Text::tr("%1 of %2 tracks arrived"), figures[metric::tracksReceived],
                          figures[metric::tracksExpected]);
    }
    return remarks;
}

Phrase describeBreach(const Breach& breach, bool namesWorkload) {
    if (const auto* result = std::get_if<ThresholdResult>(&breach)) {
        return describe(*result, namesWorkload);
    }
    const auto* check = std::get_if<Check>(&breach);
    return check != nullptr ? describeSetback(*check) : std::get<StatedBreach>(breach).text;
}

struct SymptomWording {
    bool namesWorkload;

    [[nodiscard]] Phrase of(const QString& workload, const Phrase& phrase) const {
        return under(namesWorkload ? workload : QString(), phrase);
    }
    Phrase operator()(const Breach& breach) const { return describeBreach(breach, namesWorkload); }
    Phrase operator()(const symptom::Failures& seen) const {
        return of(seen.workload, describeFigure(seen.metric, seen.percent));
    }
    Phrase operator()(const symptom::NoThroughput& seen) const {
        return of(seen.workload, Text::tr("no throughput at all"));
    }
    Phrase operator()(const symptom::LatencyJump& seen) const {
        return {Text::tr("%1, up from %2"),
                describeValue({seen.metric.name(), seen.workload, seen.step}, seen.ms, namesWorkload), seen.usualMs};
    }
    Phrase operator()(const symptom::Plateau& seen) const {
        Phrase words(Text::tr("throughput goes only from %1 to %2 a second"), seen.corner.throughput,
                     seen.here.throughput);
        if (seen.corner.latency && seen.here.latency > 1.1 * *seen.corner.latency) {
            words = Phrase(Text::tr("%1 while latency goes from %2 to %3 ms"), words, seen.corner.latency,
                           seen.here.latency);
        }
        return of(seen.workload, seen.laterLevel ? Phrase(Text::tr("%1 by level %2"), words, *seen.laterLevel) : words);
    }
    Phrase operator()(const symptom::CostJump& seen) const {
        return {Text::tr("CPU %1 cores where the lower levels point to %2"), seen.cores, seen.expectedCores};
    }
    Phrase operator()(const symptom::GrowingQueue& seen) const {
        return of(seen.workload,
                  {Text::tr("a backlog grows, adding %1 ms to the wait every second"), seen.msPerSecond});
    }
    Phrase operator()(const symptom::Shortfall& seen) const {
        return of(seen.workload,
                  {Text::tr("at most %1 of the %2 requests a second finish"), seen.finished, seen.offered});
    }
    Phrase operator()(const symptom::Outrun& seen) const {
        const std::array patterns{Text::tr("the ramp has passed the %1 a second that it can keep up"),
                                  Text::tr("it falls behind, and then completes only %1 journeys a second"),
                                  Text::tr("it got through only on the burst allowance of a limit of %1 a second")};
        return of(seen.workload, {patterns.at(static_cast<std::size_t>(seen.cause)), seen.capacity});
    }
    Phrase operator()(const symptom::FewerEvents& seen) const {
        return of(seen.workload,
                  {Text::tr("each client gets %1 events a second, down from %2"), seen.each, seen.usualEach});
    }
    Phrase operator()(const symptom::NoMoreEvents& seen) const {
        return of(seen.workload,
                  {Text::tr("its CPU is full at %1 events a second, and more clients get no more"), seen.perSecond});
    }
    Phrase operator()(const symptom::Starved& seen) const {
        return of(seen.workload,
                  {Text::tr("on average %1 of the %2 wait for seconds, far longer than most requests take"),
                   std::round(seen.clients), seen.of});
    }
    Phrase operator()(const symptom::OtherReplies& seen) const {
        return of(seen.workload, {Text::tr("replies shrink from %1 to %2 bytes and come much faster, so some may be "
                                           "error pages with a good status"),
                                  seen.usualBytes, seen.bytes});
    }
    Phrase operator()(const symptom::ColdStart& seen) const {
        return of(seen.workload, {Text::tr("latency %1 ms, against %2 at a higher level"), seen.earlyMs, seen.laterMs});
    }
};

} // namespace

QString describeVerdict(Verdict verdict) {
    const std::array words{Text::tr("ok"), Text::tr("degraded"), Text::tr("invalid"), Text::tr("observed")};
    return words.at(static_cast<std::size_t>(verdict));
}

Phrases describe(const QList<Symptom>& symptoms, bool namesWorkload) {
    Phrases phrases;
    for (const Symptom& symptom : symptoms) {
        phrases << std::visit(SymptomWording{namesWorkload}, symptom);
    }
    return phrases;
}

QString describeStatuses(const QMap<QString, qint64>& statuses) {
    QStringList counts;
    for (const auto& [code, count] : statuses.asKeyValueRange()) {
        counts << Text::tr("%1 × %2").arg(QString::number(count), code);
    }
    return counts.join(Text::tr(", "));
}

Phrases remarksOn(const StageResult& stage, const RunOutline& outline) {
    Phrases remarks;
    for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
        for (const Phrase& remark : aftermathRemarks(workload.figures) + failureRemarks(workload) +
                                        shortfallRemarks(workload, outline.workload(name))) {
            remarks << under(stage.workloads.size() > 1 ? name : QString(), remark);
        }
    }
    return remarks;
}

Phrases reasonsFor(const StageResult& stage, const Assessment& assessment, const RunOutline& outline) {
    Phrases reasons;
    for (const TrustIssue& issue : assessment.issues) {
        reasons << describe(issue).evidence;
    }
    const QList<Symptom> breaches(assessment.breaches.begin(), assessment.breaches.end());
    reasons += describe(breaches, stage.workloads.size() > 1);
    for (const Phrase& symptom : describe(assessment.symptoms, stage.workloads.size() > 1)) {
        reasons << (assessment.repeats > 1 ? Phrase(Text::tr("over this level's repeats, %1"), symptom) : symptom);
    }
    if (assessment.breachedRepeats > 0) {
        reasons << Phrase(Text::tr("this repeat met its thresholds, but %1 of %2 at this level did not"),
                          assessment.breachedRepeats, assessment.repeats);
    }
    return reasons + remarksOn(stage, outline);
}

} // namespace kneepoint
