#include "core/analysis/findings.h"

#include "core/analysis/drills.h"
#include "core/analysis/resources.h"
#include "core/analysis/soak.h"
#include "core/analysis/statistics.h"
#include "core/common/text.h"
#include "core/metrics/reading.h"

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
        if (const auto throughput = mean(samplesOf(point.trusted, curve.measure(Metric::Throughput))); throughput > 0) {
            points.append({static_cast<double>(point.level), *throughput});
        }
    }
    return fitUsl(points);
}

bool hasEvidence(const Curve& curve) {
    for (const CurvePoint& point : curve.points) {
        for (const Metric metric : failureMetrics() + QList{Metric::Throughput, Metric::P95, Metric::Units}) {
            if (!samplesOf(point.trusted, curve.measure(metric)).isEmpty()) {
                return true;
            }
        }
    }
    return false;
}

QString conclude(const Curve& curve, const Knee& knee) {
    const auto level = [&](std::optional<int> value) {
        if (curve.workloads.value(0).fixedLevel && curve.points.size() == 1) {
            return curve.workloads.size() > 1 ? Text::tr("the workloads' own levels")
                                              : Text::tr("the workload's own level");
        }
        const QString load = describeLevel(*value, curve.levelUnit);
        return curve.leaders() > 1 ? Text::tr("%1 for each workload").arg(load) : load;
    };
    const QString symptoms = knee.symptoms.mid(0, 3).join(Text::tr(", "));
    if (knee.firstBad && knee.lastGood) {
        return Text::tr("Holds %1. Degrades at %2: %3.").arg(level(knee.lastGood), level(knee.firstBad), symptoms);
    }
    if (knee.firstBad) {
        return Text::tr("Degraded already at %1, the lowest trusted level: %2.").arg(level(knee.firstBad), symptoms);
    }
    if (!knee.lastGood) {
        return Text::tr("No stage can be trusted, so there is no conclusion.");
    }
    if (!hasEvidence(curve)) {
        return Text::tr("Nothing was measured that could show degradation.");
    }
    const bool judged = curve.trustedPoints().first().trusted.first().assessment.verdict != Verdict::Observed;
    if (curve.trustedPoints().size() == 1 && !judged) {
        return Text::tr("Observed at %1 only; one level cannot show a knee.").arg(level(knee.lastGood));
    }
    return Text::tr("No degradation up to %1; capacity is at least that.").arg(level(knee.lastGood));
}

void addKneeCaveats(const CurveFindings& findings, const QString& prefix, QStringList& caveats) {
    const Curve& curve = findings.curve;
    const Knee& knee = findings.knee;
    if (knee.firstBad && !knee.confirmed) {
        caveats << prefix + Text::tr("The knee rests on one stage. A repeat or a higher level would confirm it.");
    }
    for (const int level : knee.unjudgedLevels) {
        caveats
            << prefix +
                   Text::tr(
                       "The stage at %1 lacks a figure that lower levels have, so it counts as neither good nor bad.")
                       .arg(describeLevel(level, curve.levelUnit));
    }
    for (const Diagnosis& noisy : knee.noisy) {
        caveats << prefix +
                       Text::tr(
                           "The stage at %1 looked degraded (%2), but the next was healthy, so it counts as noise.")
                           .arg(describeLevel(noisy.level, curve.levelUnit), noisy.symptoms.first());
    }
    const QList<CurvePoint> points = curve.trustedPoints();
    for (const Metric metric : failureMetrics()) {
        const auto lowest =
            points.isEmpty() ? std::nullopt : median(samplesOf(points.first().trusted, curve.measure(metric)));
        if (lowest >= 1 && knee.healthyLevels.contains(points.first().level)) {
            caveats << prefix + Text::tr("Even the lowest level shows %1.").arg(describeFigure(metric, *lowest));
        }
    }
}

/// One sentence for each flag, with the evidence of its last stage, rather than one for each stage.
void addTrustCaveats(const Curve& curve, const QString& prefix, QStringList& caveats) {
    QMap<Flag, QStringList> levels;
    QMap<Flag, TrustIssue> examples;
    for (const CurvePoint& point : curve.points) {
        for (const AssessedStage& stage : point.trusted + point.untrusted) {
            for (const TrustIssue& issue : stage.assessment.issues) {
                levels[issue.flag] << QString::number(point.level);
                examples.insert(issue.flag, issue);
            }
        }
    }
    for (const TrustIssue& issue : std::as_const(examples)) {
        QStringList& list = levels[issue.flag];
        list.removeDuplicates();
        const QString sentence =
            voidsStage(issue.flag)
                ? Text::tr("Left out as %1, level(s) %2: %3. %4", nullptr, static_cast<int>(list.size()))
                : Text::tr("Marked %1, level(s) %2: %3. %4", nullptr, static_cast<int>(list.size()));
        caveats << prefix +
                       sentence.arg(describeFlag(issue.flag), list.join(", "), issue.evidence, issue.remedy).trimmed();
    }
}

void addResourceCaveat(const CurveFindings& findings, const RunRecord& run, const QString& prefix,
                       QStringList& caveats) {
    constexpr double nearlyFull = 80;
    const auto stage = findings.knee.firstBad ? stageAtKnee(findings.curve, findings.knee) : std::nullopt;
    const QList<ResourceUse> uses = stage ? resourcesIn(*stage, run) : QList<ResourceUse>();
    if (!uses.isEmpty() && uses.first().percent() >= nearlyFull) {
        const ResourceUse& use = uses.first();
        caveats << prefix + Text::tr("Nearest its limit at the knee: %1 in %2, at %3 of %4.")
                                .arg(use.label(), use.source, formatNumber(use.used), formatNumber(use.limit));
    }
}

void addDisturbanceCaveats(const RunRecord& run, QStringList& caveats) {
    for (const Event& event : run.evidence.events) {
        if (event.kind == Event::Kind::Action) {
            caveats << Text::tr(
                "Actions ran during the load, so the figures are those of a drill and not of steady capacity.");
        } else if (event.kind == Event::Kind::Gone) {
            caveats << Text::tr(
                           "%1 stopped during the run, and is missing from the figures for as long as it was down.")
                           .arg(event.subject);
        } else if (event.kind == Event::Kind::Restart || event.kind == Event::Kind::OomKill) {
            caveats << (event.kind == Event::Kind::Restart ? Text::tr("%1 restarted during the run.")
                                                           : Text::tr("A process of %1 was killed for lack of memory."))
                           .arg(event.subject);
        }
    }
}

void addSoakCaveats(const RunRecord& run, QStringList& caveats) {
    for (const QString& probe : run.outline.probes) {
        const auto last = std::find_if(run.stages.rbegin(), run.stages.rend(), [&](const StageResult& stage) {
            return readSoak(stage.probes.value(probe)).has_value();
        });
        if (last != run.stages.rend()) {
            caveats << Text::tr("%1, at level %2: %3")
                           .arg(probe, QString::number(last->header.level), readSoak(last->probes[probe])->summary);
        }
    }
}

void addServerCaveats(const RunRecord& run, QStringList& caveats) {
    for (const StageResult& stage : run.stages) {
        const auto [warmup, duration] = stage.header.timing;
        const bool spansBatches = warmup >= 5s && (duration >= 1min || duration % 5s == 0s);
        for (const auto& [probe, server] : stage.servers.asKeyValueRange()) {
            if (server.peaks.value("replicas_down") > 0) {
                caveats << Text::tr(
                               "A replica of `%1` did not always answer at level %2, so its counters may be short.")
                               .arg(probe, QString::number(stage.header.level));
            }
            if (server.series.contains("subscribed_tracks") && !spansBatches) {
                caveats << Text::tr("LiveKit counts in batches of 5 s, so the rates of `%1` may be far off. Use a "
                                    "warm-up of 5 s or more, and a duration that is a multiple of 5 s.")
                               .arg(probe);
            }
        }
    }
}

void addHostCaveats(const RunRecord& run, QStringList& caveats) {
    constexpr double notableStealShare = 0.1;
    constexpr double notableLagMs = 2.5;
    double steal = 0;
    double clockError = 0;
    double lag = 0;
    for (const StageResult& stage : run.stages) {
        steal = std::max(steal, stage.probes.value(hostProbe)[Metric::StealCpu].value_or(0));
        for (const WorkloadResult& workload : stage.workloads) {
            clockError = std::max(clockError, workload.figures[Metric::LatencyUncertainty].value_or(0));
            // Packets are timed from when they left and by the kernel as they come, so no lag is in their latency.
            if (const auto late = workload.figures[Metric::WorkerLagP99];
                workload.figures[Metric::Requests] && late >= notableLagMs &&
                late >= workload.figures[Metric::P99].value_or(0) / 5) {
                lag = std::max(lag, *late);
            }
        }
    }
    if (steal > notableStealShare * run.host["cores"].toDouble()) {
        caveats << Text::tr("Steal time reached %1 cores, which can add milliseconds to latencies.")
                       .arg(formatNumber(steal));
    }
    if (lag > 0) {
        caveats << Text::tr(
                       "The generator itself woke up to %1 ms late (p99), so the highest latencies are partly its own.")
                       .arg(formatNumber(lag));
    }
    if (clockError > 0) {
        caveats << Text::tr(
                       "One-way latencies were timed by several machines' clocks, and are uncertain by up to %1 ms.")
                       .arg(formatNumber(clockError));
    }
    if (!run.stages.isEmpty() && std::ranges::any_of(run.outline.workloads, &WorkloadOutline::local)) {
        caveats << (run.outline.probes.isEmpty()
                        ? Text::tr("The generator shared the target's machine. Without a probe, other programs' CPU "
                                   "cannot be told from the target's.")
                        : Text::tr("The generator shared the target's machine."));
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
    for (const StageResult& stage : run.stages) {
        findings.assessments << assess(stage, run);
    }
    QStringList conclusions;
    for (const Curve& curve : curvesOf(run)) {
        const Knee knee = findKnee(curve);
        findings.curves.append({curve, knee, uslOf(curve), conclude(curve, knee)});
        const QString prefix = curve.turn.isEmpty() ? QString() : QString(curve.turn + ": ");
        conclusions << prefix + findings.curves.last().conclusion;
        addKneeCaveats(findings.curves.last(), prefix, findings.caveats);
        addTrustCaveats(curve, prefix, findings.caveats);
        addResourceCaveat(findings.curves.last(), run, prefix, findings.caveats);
    }
    if (conclusions.isEmpty()) {
        conclusions << Text::tr("No stage was measured.");
    }
    findings.conclusion = (conclusions + describeEvidence(run)).join('\n');
    addDisturbanceCaveats(run, findings.caveats);
    addSoakCaveats(run, findings.caveats);
    findings.caveats += run.warnings;
    if (std::ranges::any_of(run.outline.workloads, &WorkloadOutline::isLk)) {
        findings.caveats << Text::tr(
            "What lk calls loss is the frames that it discarded, not lost packets, and it can miss lost audio "
            "altogether. Its figures cover joining and warm-up too, and it measures no latency.");
    }
    addServerCaveats(run, findings.caveats);
    addHostCaveats(run, findings.caveats);
    findings.caveats.removeDuplicates();
    return findings;
}

QList<StageHeader> stagesToRerun(const RunRecord& run) {
    QList<StageHeader> stages;
    for (const Curve& curve : curvesOf(run)) {
        for (const CurvePoint& point : curve.points) {
            if (point.trusted.isEmpty() && !run.imported && !run.experimentText.isEmpty()) {
                stages << point.untrusted.last().result.header;
            }
        }
    }
    return stages;
}

} // namespace kneepoint
