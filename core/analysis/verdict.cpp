#include "core/analysis/verdict.h"

#include "core/common/text.h"
#include "core/metrics/causes.h"
#include "core/metrics/frame.h"

namespace kneepoint {
namespace {

QStringList remarksOn(const WorkloadResult& workload) {
    QStringList remarks;
    for (const auto& [cause, count] : workload.failures.asKeyValueRange()) {
        const QString detail = workload.details.value(cause);
        const QString what =
            detail.isEmpty() ? describeCause(cause) : Text::tr("%1 (%2)").arg(describeCause(cause), detail);
        remarks << Text::tr("%1 × %2").arg(QString::number(count), what);
    }
    const Figures& figures = workload.figures;
    if (workload.details.contains(statusDetail) && figures[Metric::FailedPercent].value_or(0) > 0) {
        remarks << Text::tr("replies with status %1").arg(workload.details[statusDetail]);
    } else if (figures[Metric::FailedCheckPercent].value_or(0) > 0) {
        remarks << Text::tr("replies without the expected text");
    }
    if (const double queued = figures[Metric::QueuedPercent].value_or(0); queued >= 1) {
        remarks << Text::tr("%1 % of requests waited for one of `max_connections`").arg(formatNumber(queued));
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
    }
    if (!workload.isLk()) {
        apply(P95, P95);
    }
    return applied;
}

QList<Flag> Assessment::flags() const {
    QList<Flag> all;
    for (const Doubt& doubt : doubts) {
        if (!all.contains(doubt.flag)) {
            all << doubt.flag;
        }
    }
    return all;
}

QStringList Assessment::reasons() const {
    QStringList all;
    for (const Doubt& doubt : doubts) {
        all << doubt.evidence;
    }
    return all + breaches + remarks;
}

Assessment assess(const StageResult& stage, const RunRecord& run) {
    Assessment assessment;
    assessment.doubts = doubtsAbout(stage, run);
    bool judged = !stage.breach.isEmpty();
    if (judged) {
        assessment.breaches << stage.breach;
    }
    for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
        const QString prefix = stage.workloads.size() > 1 ? QString(name + ": ") : QString();
        for (const auto& [metric, limit] : limitsOn(run.outline.workload(name), run.outline.limits)) {
            judged = true;
            if (const auto value = workload.figures[metric]; !value) {
                assessment.breaches << prefix + Text::tr("%1 could not be measured").arg(infoOf(metric).label);
            } else if (*value > limit) {
                assessment.breaches
                    << prefix + Text::tr("%1 (limit %2)").arg(describeFigure(metric, *value), formatNumber(limit));
            }
        }
        for (const QString& remark : remarksOn(workload)) {
            assessment.remarks << prefix + remark;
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
