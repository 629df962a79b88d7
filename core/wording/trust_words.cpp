#include "core/wording/trust_words.h"

#include "core/common/text.h"
#include "core/metrics/causes.h"
#include "core/wording/evidence_words.h"
#include "core/wording/figure_words.h"

namespace kneepoint {
namespace {

Phrase busiestOf(const QMap<QString, double>& programs) {
    QStringList names = programs.keys();
    std::ranges::sort(names, std::greater(), [&](const QString& name) { return programs[name]; });
    Phrases described;
    for (const QString& name : names.mid(0, 3)) {
        described << Phrase(Text::tr("%1: %2"), name, programs[name]);
    }
    return described.isEmpty() ? Phrase() : Phrase(" (%1)", join(described, ", "));
}

QString moreCpu() {
    return Text::tr("Raise `workers` if cores are free, or give the generator a machine of its own.");
}

struct TrustWording {
    Flag flag;

    TrustWords operator()(const trust::StatedByTable& /*seen*/) const {
        return {Text::tr("the imported table marks it %1").arg(describeFlag(flag))};
    }
    TrustWords operator()(const trust::CutShort& seen) const {
        const Millis measured = std::chrono::round<std::chrono::seconds>(seen.measured);
        const QString shortfall =
            measured < seen.planned
                ? Text::tr("only %1 of %2 were measured").arg(formatDuration(measured), formatDuration(seen.planned))
                : Text::tr("the stage did not run to its end");
        return {seen.lostWorker ? Text::tr("%1, because a worker was lost").arg(shortfall) : shortfall,
                Text::tr("Rerun the stage.")};
    }
    TrustWords operator()(const trust::OtherProcesses& seen) const {
        return {under(seen.site, {Text::tr("other processes used %1 of the %2 cores%3"), seen.used, seen.cores,
                                  busiestOf(seen.byProgram)}),
                Text::tr("Stop them and rerun the stage. If they are part of the target, add a probe for them.")};
    }
    TrustWords operator()(const trust::StealTime& seen) const {
        return {under(seen.site,
                      {Text::tr("the hypervisor withheld %1 of the %2 cores (steal time)"), seen.withheld, seen.cores}),
                Text::tr("Rerun the stage, on a machine with dedicated cores if it recurs.")};
    }
    TrustWords operator()(const trust::BusyWorker& seen) const {
        return {under(seen.site, {Text::tr("a worker of `%1` was running or waiting for a core %2 % of the time"),
                                  seen.workload, seen.percent}),
                moreCpu()};
    }
    TrustWords operator()(const trust::LateWorker& seen) const {
        return {under(seen.site, {Text::tr("a worker of `%1` ran %2 ms late (p99)"), seen.workload, seen.milliseconds}),
                moreCpu()};
    }
    TrustWords operator()(const trust::LateStart& seen) const {
        return {{Text::tr("a worker of `%1` started %2 ms after the others"), seen.workload, seen.milliseconds},
                Text::tr("Rerun the stage, or make it longer.")};
    }
    TrustWords operator()(const trust::SocketDrops& seen) const {
        return {{Text::tr("`%1` dropped %2 packets in its own sockets"), seen.workload, seen.packets},
                Text::tr("Raise `net.core.rmem_max` or `workers`.")};
    }
    TrustWords operator()(const trust::GeneratorLimit& seen) const {
        return {describeCause(seen.cause), remedyFor(*causeName.parse(seen.cause))};
    }
    TrustWords operator()(const trust::SiteShutOut& seen) const {
        return {{Text::tr("no request of `%1` from %2 succeeded, while those from elsewhere did"), seen.workload,
                 seen.site},
                Text::tr("Check that the target accepts connections from that machine.")};
    }
    TrustWords operator()(const trust::ClocksTooVague& seen) const {
        const Threshold& threshold = seen.result.threshold;
        return {{Text::tr("the clocks of `%1` cannot tell whether a %2 of %3 ± %4 ms is within the limit"),
                 threshold.workload, describeSubject(threshold, false), seen.result.value, seen.uncertaintyMs},
                Text::tr("Run Kneepoint nearer to its workers, or run them on one machine.")};
    }
    TrustWords operator()(const trust::FullPool& seen) const {
        return {
            {Text::tr(
                 "%1 % of the requests of `%2` waited for a connection, although the target still answered in %3 ms"),
             seen.queuedPercent, seen.workload, seen.serviceMs},
            Text::tr("Raise `%1`.").arg(seen.key)};
    }
    TrustWords operator()(const trust::Thinking& seen) const {
        return {{Text::tr("the users of `%1` spent %2 % of their time in think time, so the pauses set the throughput "
                          "and the target did not"),
                 seen.workload, seen.percent},
                Text::tr("To find where it saturates, shorten the think time or add users.")};
    }
    TrustWords operator()(const trust::HiddenWork& seen) const {
        return {{Text::tr("k6 cut about %1 iterations of `%2` short, and does not tell what they were waiting for"),
                 seen.journeys, seen.workload},
                Text::tr("Make `finish_within` longer than an iteration with its timeouts, and teardown quick.")};
    }
    TrustWords operator()(const trust::StepsNotReached& seen) const {
        return {
            {Text::tr(
                 "the users of `%1` think for %2 before a journey's last step, so the stage ended without that load"),
             seen.workload, formatDuration(seen.thinkTime)},
            Text::tr("Make the warm-up that long.")};
    }
    TrustWords operator()(const trust::NotRecovered& seen) const {
        return {{Text::tr("since the overload at level %1, the target failed at level %2, which it had held"),
                 seen.overload, seen.heldBefore},
                Text::tr("Restart the target and rerun, or give it a `cooldown`.")};
    }
    TrustWords operator()(const Check& check) const {
        return {describeSetback(check), Text::tr("Fix the check and rerun the stage.")};
    }
    TrustWords operator()(const ThresholdResult& result) const {
        return {describe(result, true),
                result.threshold.isOnProbes()
                    ? Text::tr("A threshold needs this value. Check that the probe reports it under that name.")
                    : Text::tr("A threshold needs this value. Make the stage long enough for it to be measured.")};
    }
};

} // namespace

QString describeFlag(Flag flag) {
    const std::array words{Text::tr("contaminated"), Text::tr("generator-bound"), Text::tr("paced"),
                           Text::tr("incomplete"), Text::tr("not recovered")};
    return words.at(static_cast<std::size_t>(flag));
}

TrustWords describe(const TrustIssue& issue) {
    return std::visit(TrustWording{issue.flag}, issue.cause);
}

Phrase describeWithFlag(const TrustIssue& issue) {
    return under(describeFlag(issue.flag), describe(issue).evidence);
}

} // namespace kneepoint
