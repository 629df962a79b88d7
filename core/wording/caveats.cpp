#include "core/wording/caveats.h"

#include "core/analysis/soak.h"
#include "core/analysis/statistics.h"
#include "core/common/text.h"
#include "core/wording/figure_words.h"
#include "core/wording/stage_words.h"
#include "core/wording/trust_words.h"

namespace kneepoint {
namespace {

Phrases caveatsOnMissingCpu(const Curve& curve) {
    Phrases caveats;
    for (const QString& probe : curve.probes) {
        QStringList levels;
        for (const CurvePoint& point : curve.trustedPoints()) {
            const StageResult& stage = point.trusted.first().result;
            if (stage.measured > 0s && !stage.header.isSlice() && stage.probes.contains(probe) &&
                samplesOf(point.trusted, curve.measure(metric::cpuMean, probe)).isEmpty()) {
                levels << describeLevel(point.level, curve.levelUnit);
            }
        }
        if (!levels.isEmpty()) {
            caveats << Text::tr("Probe `%1` gave no CPU at %2, since its readings cover less than half of the stage. A "
                                "source that reports seldom needs a longer stage or a warm-up.")
                           .arg(probe, levels.join(Text::tr(", ")));
        }
    }
    return caveats;
}

Phrases caveatsOnOutvotedRepeats(const CurveFindings& findings) {
    Phrases caveats;
    for (const int level : findings.knee.healthyLevels) {
        const QList<AssessedStage> stages = findings.curve.at(level).trusted;
        const auto broken = std::ranges::count_if(
            stages, [](const AssessedStage& stage) { return stage.assessment.verdict == Verdict::Degraded; });
        if (broken > 0) {
            caveats << Phrase(
                Text::tr("At %1, %2 of %3 repeats degraded. The level counts as held, since most did not."),
                describeLevel(level, findings.curve.levelUnit), broken, stages.size());
        }
    }
    return caveats;
}

Phrases kneeCaveats(const CurveFindings& findings) {
    const Curve& curve = findings.curve;
    const Knee& knee = findings.knee;
    Phrases caveats;
    if (knee.firstBad && !knee.confirmed) {
        caveats << Text::tr("Only one stage showed the degradation. Repeat it, or add a higher level, to confirm it.");
    }
    if (knee.lastGood && curve.at(*knee.lastGood).trusted.first().result.header.isSlice()) {
        caveats << Text::tr("A ramp holds each level only for a moment. Trouble that takes time to build up needs "
                            "longer stages to show.");
    }
    if (knee.lag() > 0) {
        caveats << Phrase(Text::tr("The ramp was healthy up to %1, but the journeys' last steps lag behind it and only "
                                   "reached %2. Whole stages at the levels in between can show more."),
                          describeLevel(knee.healthyLevels.last(), curve.levelUnit),
                          describeLevel(*knee.lastGood, curve.levelUnit));
    }
    caveats += caveatsOnOutvotedRepeats(findings) + caveatsOnMissingCpu(curve);
    for (const int level : knee.unjudgedLevels) {
        caveats << Phrase(Text::tr("The stage at %1 lacks a figure that lower levels have, or ended before its "
                                   "journeys' last steps, so it counts as neither good nor bad."),
                          describeLevel(level, curve.levelUnit));
    }
    for (const Overturned& overturned : knee.overturned) {
        for (const Diagnosis& noisy :
             overturned.cause == Overturned::Cause::Noise ? overturned.levels : QList<Diagnosis>()) {
            caveats << Phrase(
                Text::tr("The stage at %1 looked degraded (%2), but a higher one was healthy, so it counts as noise."),
                describeLevel(noisy.level, curve.levelUnit),
                describe(noisy.symptoms, curve.workloads.size() > 1).first());
        }
    }
    const CurvePoint lowest = curve.trustedPoints().value(0);
    const auto shareOf = [&](Metric metric) { return median(samplesOf(lowest.trusted, curve.measure(metric))); };
    for (const Metric metric : metricsWith(MetricRole::Failure)) {
        if (const auto share = shareOf(metric); share >= 1 && knee.healthyLevels.contains(lowest.level) &&
                                                addsToFailedRequests(metric, share, shareOf(metric::failedPercent))) {
            caveats << Phrase(Text::tr("Even the lowest level shows %1."), describeFigure(metric, *share));
        }
    }
    return caveats;
}

/// One sentence for each flag, with the evidence of its last stage, rather than one for each stage.
Phrases trustCaveats(const Curve& curve) {
    QMap<Flag, QStringList> levels;
    QMap<Flag, TrustWords> examples;
    QList<AssessedStage> stages;
    for (const CurvePoint& point : curve.points) {
        stages += point.trusted + point.untrusted;
    }
    for (const AssessedStage& stage : stages + curve.aftermath) {
        for (const TrustIssue& issue : stage.assessment.issues) {
            levels[issue.flag] << QString::number(stage.result.header.level);
            examples.insert(issue.flag, describe(issue));
        }
    }
    Phrases caveats;
    for (const auto& [flag, list] : levels.asKeyValueRange()) {
        list.removeDuplicates();
        const auto count = static_cast<int>(list.size());
        const Phrase sentence(voidsStage(flag) ? Text::tr("Left out level(s) %2 as %1: %3.", nullptr, count)
                                               : Text::tr("Marked level(s) %2 as %1: %3.", nullptr, count),
                              describeFlag(flag), list.join(", "), examples[flag].evidence);
        caveats << join({sentence, examples[flag].remedy}, " ");
    }
    return caveats;
}

/// Where the user chose a warm-up, its length is their decision.
Phrases warmupCaveats(const CurveFindings& findings) {
    constexpr double stillWarming = 2;
    const Curve& curve = findings.curve;
    for (const CurvePoint& point : curve.trustedPoints()) {
        const StageResult& stage = point.trusted.first().result;
        if (const auto factor = curve.measure(metric::earlySlowness)(stage);
            factor >= stillWarming && stage.header.timing.warmup == 0ms && !stage.header.continues()) {
            return {Phrase(Text::tr("The target was still warming up at %1: its first replies took %2 times as long as "
                                    "the later ones. Set a `warmup`, so that they are not counted."),
                           describeLevel(point.level, curve.levelUnit), factor)};
        }
    }
    return {};
}

Phrases recoveryCaveats(const RunRecord& run) {
    Phrases caveats;
    for (const StageResult& stage : run.stages) {
        if (stage.complete && stage.header.falls() &&
            std::ranges::none_of(stage.workloads, [](const WorkloadResult& workload) {
                return workload.figures[metric::recoveryWatched].has_value();
            })) {
            caveats << Phrase(
                Text::tr("Recovery at level %1 was not measured. That takes a few seconds at this level, and "
                         "a threshold on latency or a healthy stage at this level before the overload."),
                stage.header.level);
        }
    }
    return caveats;
}

Phrases disturbanceCaveats(const RunRecord& run) {
    Phrases caveats;
    for (const Event& event : run.evidence.events) {
        if (event.kind == Event::Kind::Action) {
            caveats << Text::tr(
                "Timed actions ran during the load, so these figures do not show the target's steady capacity.");
        } else if (event.kind == Event::Kind::Gone) {
            caveats << Phrase(
                Text::tr("%1 stopped during the run, and is missing from the figures for as long as it was down."),
                event.subject);
        } else if (event.kind == Event::Kind::Restart) {
            caveats << Phrase(Text::tr("%1 restarted during the run."), event.subject);
        } else if (event.kind == Event::Kind::OomKill) {
            caveats << Phrase(Text::tr("A process of %1 was killed for lack of memory."), event.subject);
        }
    }
    return caveats;
}

Phrases soakCaveats(const RunRecord& run) {
    Phrases caveats;
    for (const QString& probe : run.outline.probes) {
        const auto last = std::find_if(run.stages.rbegin(), run.stages.rend(), [&](const StageResult& stage) {
            return readSoak(stage.probes.value(probe)).has_value();
        });
        if (last != run.stages.rend()) {
            caveats << Phrase(Text::tr("%1, at level %2: %3"), probe, last->header.level,
                              describeSoak(last->probes[probe]));
        }
    }
    return caveats;
}

Phrases kindCaveats(const RunRecord& run) {
    if (std::ranges::none_of(run.outline.workloads, [](const WorkloadOutline& workload) {
            return workload.has(KindCaveat::CountsDiscardedFrames);
        })) {
        return {};
    }
    return {Phrase(
        Text::tr("What lk calls loss is the frames that it discarded, not lost packets, and it can miss lost audio "
                 "altogether. Its figures cover joining and warm-up too, and it measures no latency."))};
}

Phrases serverCaveats(const RunRecord& run) {
    Phrases caveats;
    for (const StageResult& stage : run.stages) {
        const auto [warmup, duration] = stage.header.timing;
        const bool spansBatches = warmup >= 5s && (duration >= 1min || duration % 5s == 0s);
        for (const auto& [probe, server] : stage.servers.asKeyValueRange()) {
            if (server.peaks.value("replicas_down") > 0) {
                caveats << Phrase(
                    Text::tr("A replica of `%1` did not always answer at level %2, so its counters may be short."),
                    probe, stage.header.level);
            }
            if (server.series.contains("subscribed_tracks") && !spansBatches) {
                caveats << Phrase(
                    Text::tr("LiveKit counts in batches of 5 s, so the rates of `%1` may be far off. Use a "
                             "warm-up of 5 s or more, and a duration that is a multiple of 5 s."),
                    probe);
            }
        }
    }
    return caveats;
}

Phrases hostCaveats(const RunRecord& run) {
    constexpr double notableStealShare = 0.1;
    constexpr double notableLagMs = 2.5;
    double steal = 0;
    double clockError = 0;
    double lag = 0;
    for (const StageResult& stage : run.stages) {
        steal = std::max(steal, stage.probes.value(hostProbe)[metric::stealCpu].value_or(0));
        for (const WorkloadResult& workload : stage.workloads) {
            clockError = std::max(clockError, workload.figures[metric::latencyUncertainty].value_or(0));
            // Media is exempt. Packets are timed from when they were really sent to the kernel's receive timestamp, so
            // a worker's lag adds nothing to their latency.
            if (const auto late = workload.figures[metric::workerLagP99];
                workload.figures[metric::requests] && late >= notableLagMs &&
                late >= workload.figures[metric::p99].value_or(0) / 5) {
                lag = std::max(lag, *late);
            }
        }
    }
    Phrases caveats;
    if (steal > notableStealShare * run.host["cores"].toDouble()) {
        caveats << Phrase(Text::tr("Steal time reached %1 cores, which can add milliseconds to latencies."), steal);
    }
    if (lag > 0) {
        caveats << Phrase(
            Text::tr("The generator itself woke up to %1 ms late (p99), so the highest latencies are partly its own."),
            lag);
    }
    if (clockError > 0) {
        caveats << Phrase(
            Text::tr("One-way latencies were timed by several machines' clocks, and are uncertain by up to %1 ms."),
            clockError);
    }
    if (!run.stages.isEmpty() && std::ranges::any_of(run.outline.workloads, &WorkloadOutline::local)) {
        caveats << (run.outline.probes.isEmpty()
                        ? Text::tr("The generator shared the target's machine. Without a probe of the target's CPU, "
                                   "other programs' CPU cannot be told from it.")
                        : Text::tr("The generator shared the target's machine."));
    }
    return caveats;
}

} // namespace

Phrases caveatsOf(const RunRecord& run, const Findings& findings) {
    Phrases caveats;
    for (const CurveFindings& curve : findings.curves) {
        for (const Phrase& caveat : kneeCaveats(curve) + trustCaveats(curve.curve) + warmupCaveats(curve)) {
            caveats << under(curve.curve.turn, caveat);
        }
    }
    return withoutRepeats(caveats + recoveryCaveats(run) + disturbanceCaveats(run) + soakCaveats(run) +
                          phrasesOf(run.warnings) + kindCaveats(run) + serverCaveats(run) + hostCaveats(run));
}

Phrase describeSoak(const Figures& probe) {
    constexpr double mostlyReleased = 0.7;
    const auto soak = readSoak(probe);
    if (!soak) {
        return {};
    }
    Phrases sentences{Phrase(soak->levelled ? Text::tr("Memory went from %1 to %2 MiB and has levelled off.")
                                            : Text::tr("Memory went from %1 to %2 MiB, with no plateau yet."),
                             probe[metric::memoryFirst], probe[metric::memoryLast])};
    if (const auto after = probe[metric::memoryAfter]) {
        const auto delay = std::chrono::round<std::chrono::seconds>(Seconds(probe[metric::secondsAfter].value_or(0)));
        sentences << Phrase(!soak->releasedShare ? Text::tr("%1 after the load it was %2 MiB.")
                            : *soak->releasedShare >= mostlyReleased
                                ? Text::tr("%1 after the load it was %2 MiB: mostly released.")
                                : Text::tr("%1 after the load it was %2 MiB: much of it kept."),
                            formatDuration(delay), after);
    }
    if (!soak->levelled) {
        sentences << Text::tr("This neither shows a leak nor rules one out. A longer stage would tell.");
    }
    return join(sentences, " ");
}

} // namespace kneepoint
