#include "core/analysis/verdict.h"

#include "core/analysis/drills.h"
#include "core/common/text.h"
#include "core/metrics/causes.h"
#include "core/metrics/frame.h"

namespace kneepoint {
namespace {

/// Many good requests can hide these: the clients that are connected do all the talking, and a journey fails only once.
constexpr std::array sideFailures{Metric::ConnectFailurePercent, Metric::DisconnectPercent,
                                  Metric::FailedJourneyPercent, Metric::FailedCheckPercent};

/// Not every workload has them, and one that is no worse than the failed requests would say the same twice.
bool addsToFailures(Metric metric, const Figures& figures) {
    return std::ranges::count(sideFailures, metric) == 0 || figures[metric] > figures[Metric::FailedPercent];
}

QStringList remarksOn(const WorkloadResult& workload, const WorkloadOutline& outline) {
    QStringList remarks;
    for (const auto& [cause, count] : workload.failures.asKeyValueRange()) {
        const QString detail = workload.details.value(cause);
        const QString what =
            detail.isEmpty() ? describeCause(cause) : Text::tr("%1 (%2)").arg(describeCause(cause), detail);
        remarks << Text::tr("%1 × %2").arg(QString::number(count), what);
    }
    const Figures& figures = workload.figures;
    QList<Part> failedSteps = workload.steps;
    failedSteps.removeIf([](const Part& step) { return step.figures[Metric::FailedPercent].value_or(0) == 0; });
    for (const Part& step : failedSteps.mid(0, 3)) {
        remarks << Text::tr("`%1` failed %2 % of the time: %3")
                       .arg(step.name, formatNumber(step.figures[Metric::FailedPercent]), step.failure);
    }
    if (const QString script = causeName(Cause::Script); workload.details.contains(script) &&
                                                         !workload.failures.contains(script) &&
                                                         figures[Metric::JourneysFailed] > 0) {
        remarks << Text::tr("%1 (%2)").arg(describeCause(script), workload.details[script]);
    }
    if (workload.details.contains(checkDetail) && figures[Metric::FailedCheckPercent] > 0) {
        remarks << Text::tr("the check `%1` failed").arg(workload.details[checkDetail]);
    }
    if (failedSteps.isEmpty() && workload.details.contains(statusDetail) && figures[Metric::FailedPercent] > 0) {
        remarks << Text::tr("replies with status %1").arg(workload.details[statusDetail]);
    } else if (failedSteps.isEmpty() && !workload.details.contains(checkDetail) &&
               figures[Metric::FailedCheckPercent] > 0) {
        remarks << Text::tr("replies without the expected text");
    }
    if (figures[Metric::Connected] && *figures[Metric::Connected] < workload.level) {
        remarks
            << Text::tr("%1 of %2 clients connected").arg(formatNumber(figures[Metric::Connected])).arg(workload.level);
    }
    if (const double queued = figures[Metric::QueuedPercent].value_or(0); queued >= 1) {
        remarks << Text::tr("%1 % of requests waited for one of `%2`").arg(formatNumber(queued), outline.poolKey());
    }
    if (figures[Metric::TracksReceived] < figures[Metric::TracksExpected]) {
        remarks << Text::tr("%1 of %2 tracks arrived")
                       .arg(formatNumber(figures[Metric::TracksReceived]),
                            formatNumber(figures[Metric::TracksExpected]));
    }
    return remarks;
}

} // namespace

QString describeVerdict(Verdict verdict) {
    switch (verdict) {
    case Verdict::Ok:
        return Text::tr("ok");
    case Verdict::Degraded:
        return Text::tr("degraded");
    case Verdict::Invalid:
        return Text::tr("invalid");
    case Verdict::Observed:
        break;
    }
    return Text::tr("observed");
}

QString describeFigure(Metric metric, double value) {
    const MetricInfo& info = infoOf(metric);
    const bool acronym = info.label.size() > 1 && info.label[1].isUpper();
    return Text::tr("%1 %2 %3")
        .arg(acronym ? info.label : info.label.left(1).toLower() + info.label.mid(1), formatNumber(value), info.unit);
}

QList<std::pair<Metric, double>> limitsOn(const WorkloadOutline& workload, const Figures& limits) {
    using enum Metric;
    QList<std::pair<Metric, double>> applied;
    const auto apply = [&](Metric limit, Metric figure) {
        if (limits[limit]) {
            applied.emplace_back(figure, *limits[limit]);
        }
    };
    if (workload.workUnit == WorkUnit::Tracks) {
        apply(LossPercent, workload.isLk() ? DiscardPercent : LossPercent);
        apply(FailedPercent, ConnectFailurePercent);
        apply(FailedPercent, DisconnectPercent);
        apply(LossPercent, TracksMissingPercent);
    } else {
        apply(FailedPercent, FailedPercent);
        for (const Metric figure : sideFailures) {
            apply(FailedPercent, figure);
        }
    }
    if (!workload.isLk()) {
        apply(P95, P95);
    }
    return applied;
}

QList<Flag> Assessment::flags() const {
    QList<Flag> all;
    for (const TrustIssue& issue : issues) {
        if (!all.contains(issue.flag)) {
            all << issue.flag;
        }
    }
    return all;
}

QStringList Assessment::reasons() const {
    QStringList all;
    for (const TrustIssue& issue : issues) {
        all << issue.evidence;
    }
    return all + breaches + remarks;
}

Assessment assess(const StageResult& stage, const RunRecord& run) {
    Assessment assessment;
    assessment.issues = trustIssuesOf(stage, run);
    bool judged = !stage.breach.isEmpty();
    if (judged) {
        assessment.breaches << stage.breach;
    }
    for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
        const QString prefix = stage.workloads.size() > 1 ? QString(name + ": ") : QString();
        for (const auto& [metric, limit] : limitsOn(run.outline.workload(name), run.outline.limits)) {
            judged = true;
            const auto value = workload.figures[metric];
            if (run.outline.workload(name).workUnit != WorkUnit::Tracks && !addsToFailures(metric, workload.figures)) {
                continue;
            }
            if (!value) {
                assessment.breaches << prefix + Text::tr("%1 could not be measured").arg(infoOf(metric).label);
            } else if (*value > limit) {
                assessment.breaches
                    << prefix + Text::tr("%1 (limit %2)").arg(describeFigure(metric, *value), formatNumber(limit));
            }
        }
        for (const QString& remark : remarksOn(workload, run.outline.workload(name))) {
            assessment.remarks << prefix + remark;
        }
    }
    for (const Check& check : stage.checks) {
        judged = true;
        if (check.passed == false) {
            assessment.breaches << describeSetback(check);
        }
    }
    if (std::ranges::any_of(assessment.flags(), voidsStage)) {
        assessment.verdict = Verdict::Invalid;
    } else if (judged) {
        assessment.verdict = assessment.breaches.isEmpty() ? Verdict::Ok : Verdict::Degraded;
    }
    return assessment;
}

} // namespace kneepoint
