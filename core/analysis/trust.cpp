#include "core/analysis/trust.h"

#include "core/analysis/drills.h"
#include "core/common/text.h"
#include "core/metrics/causes.h"
#include "core/metrics/reading.h"

namespace kneepoint {
namespace {

// docs/methods.md gives the reason for each of these.
constexpr double largeShareOfHost = 0.25;
constexpr double noticeableShareOfHost = 0.10;
constexpr double fullHost = 0.90;
constexpr double saturatedWorkerPercent = 90;
constexpr double lateWorkerMs = 20;
constexpr double lagShareOfLatency = 0.2;
constexpr double socketDropShare = 0.001;
constexpr double unchangedService = 1.5;
constexpr double pacedBusyShare = 0.2;
constexpr double harmlessStartDelayMs = 250;
constexpr double lateShareOfStage = 0.05;

QString namesOf(const QMap<QString, double>& bystanders) {
    QStringList names = bystanders.keys();
    std::ranges::sort(names, std::greater(), [&](const QString& name) { return bystanders[name]; });
    QStringList described;
    for (const QString& name : names.mid(0, 3)) {
        described << Text::tr("%1: %2").arg(name, formatNumber(bystanders[name]));
    }
    return described.isEmpty() ? QString() : QString(" (" + described.join(", ") + ')');
}

/// A virtual machine also books steal time whenever an idle core is slow to wake, which costs the target no capacity.
bool stealStarves(double steal, double target, double busy, double cores) {
    const bool hostHadNoneToSpare = steal >= noticeableShareOfHost * cores && busy + steal >= fullHost * cores;
    const bool aThreadMayHaveWanted = target + steal >= fullHost && steal >= largeShareOfHost * (busy + steal);
    return hostHadNoneToSpare || aThreadMayHaveWanted;
}

/// `where` is empty for the run's own host.
void checkHost(const StageResult& stage, const RunRecord& run, const QString& where, QList<TrustIssue>& issues) {
    const double cores =
        (where.isEmpty() ? run.host : run.outline.machines[where].toObject()).value("cores").toDouble();
    if (cores <= 0) {
        return;
    }
    const QString probe = where.isEmpty() ? hostProbe : hostProbeAt(where);
    const QString site = where.isEmpty() ? run.host["site"].toString() : where;
    const QString prefix = site.isEmpty() ? QString() : QString(site + ": ");
    const Figures host = stage.probes.value(probe);
    const double others = host[Metric::OtherCpu].value_or(0);
    double target = 0;
    for (const QString& name : run.outline.probes) {
        target += stage.probes.value(name)[Metric::CpuMean].value_or(0);
    }
    // The sum may be of several machines' probes.
    target = std::min(target, host[Metric::CpuMean].value_or(target));
    const double busy = host[Metric::CpuMean].value_or(target + others);
    const bool full = busy >= fullHost * cores;
    if (others >= (full ? noticeableShareOfHost : largeShareOfHost) * cores) {
        issues.append(
            {Flag::Contaminated,
             prefix + Text::tr("other processes used %1 of the %2 cores%3")
                          .arg(formatNumber(others), formatNumber(cores),
                               namesOf(where.isEmpty() ? stage.bystanders : stage.bystandersElsewhere[probe])),
             Text::tr("Stop them and rerun the stage. If they are part of the target, add a probe for them.")});
    }
    if (const double steal = host[Metric::StealCpu].value_or(0); stealStarves(steal, target, busy, cores)) {
        issues.append({Flag::Contaminated,
                       prefix + Text::tr("the hypervisor withheld %1 of the %2 cores (steal time)")
                                    .arg(formatNumber(steal), formatNumber(cores)),
                       Text::tr("Rerun the stage, on a machine with dedicated cores if it recurs.")});
    }
}

void checkGenerator(const QString& name, const WorkloadResult& workload, QList<TrustIssue>& issues) {
    const Figures& figures = workload.figures;
    const QString moreCpu = Text::tr("Raise `workers` if cores are free, or give the generator a machine of its own.");
    const double busy = figures[Metric::WorkerBusy].value_or(0);
    const double lag = figures[Metric::WorkerLagP99].value_or(0);
    // With many workers, the remedy lies on one of their machines.
    const auto whose = [&](Metric metric) {
        const auto worst = std::ranges::max_element(workload.workers, {},
                                                    [&](const WorkerResult& worker) { return worker.figures[metric]; });
        return worst == workload.workers.end() || worst->site == Site().text() ? QString()
                                                                               : QString(worst->site + ": ");
    };
    if (busy >= saturatedWorkerPercent) {
        issues.append(
            {Flag::GeneratorBound,
             whose(Metric::WorkerBusy) + Text::tr("a worker of `%1` was running or waiting for a core %2 % of the time")
                                             .arg(name, formatNumber(busy)),
             moreCpu});
    } else if (lag >= lateWorkerMs && lag >= lagShareOfLatency * figures[Metric::P99].value_or(0)) {
        issues.append({Flag::GeneratorBound,
                       whose(Metric::WorkerLagP99) +
                           Text::tr("a worker of `%1` ran %2 ms late (p99)").arg(name, formatNumber(lag)),
                       moreCpu});
    }
    const double drops = figures[Metric::SocketDrops].value_or(0);
    if (drops > socketDropShare * figures[Metric::PacketsExpected].value_or(0)) {
        issues.append({Flag::GeneratorBound,
                       Text::tr("`%1` dropped %2 packets in its own sockets").arg(name, formatNumber(drops)),
                       Text::tr("Raise `net.core.rmem_max` or `workers`.")});
    }
    for (const QString& failure : workload.failures.keys()) {
        if (const auto cause = causeName.parse(failure); cause && isGeneratorLimit(*cause)) {
            issues.append({Flag::GeneratorBound, describeCause(failure), remedyFor(*cause)});
        }
    }
}

/// A firewall or an allow-list that shuts one machine out would pass for a target that fails a share of its requests.
void checkSites(const QString& name, const WorkloadResult& workload, Seconds measured, QList<TrustIssue>& issues) {
    constexpr double enoughRequests = 5;
    QMap<QString, std::pair<double, double>> bySite;
    for (const WorkerResult& worker : workload.workers) {
        bySite[worker.site].first += worker.figures[Metric::Requests].value_or(0);
        bySite[worker.site].second += worker.figures[Metric::Throughput].value_or(0) * measured.count();
    }
    const bool someAreServed =
        std::ranges::any_of(bySite, [](const auto& site) { return site.second > site.first / 2; });
    for (const auto& [site, counts] : bySite.asKeyValueRange()) {
        if (someAreServed && counts.first >= enoughRequests && counts.second == 0) {
            issues.append(
                {Flag::GeneratorBound,
                 Text::tr("no request of `%1` from %2 succeeded, while those from elsewhere did").arg(name, site),
                 Text::tr("See that the target lets that machine in.")});
        }
    }
}

/// Workers on other machines can start apart, and their clocks are known only so well.
void checkTiming(const QString& name, const Figures& figures, const StageTiming& timing, const Figures& limits,
                 QList<TrustIssue>& issues) {
    if (const auto late = figures[Metric::WorkerStartDelay];
        late > std::max(harmlessStartDelayMs, lateShareOfStage * toMillis(timing.duration))) {
        issues.append({Flag::GeneratorBound,
                       Text::tr("a worker of `%1` started %2 ms after the others").arg(name, formatNumber(late)),
                       Text::tr("Rerun the stage, or make it longer.")});
    }
    const auto error = figures[Metric::LatencyUncertainty];
    if (const auto p95 = figures[Metric::P95], limit = limits[Metric::P95];
        error && p95 && limit && std::abs(*p95 - *limit) < *error) {
        issues.append({Flag::GeneratorBound,
                       Text::tr("the clocks of `%1` cannot tell whether a p95 of %2 ± %3 ms is within the limit")
                           .arg(name, formatNumber(p95), formatNumber(error)),
                       Text::tr("Run Kneepoint nearer to its workers, or run them on one machine.")});
    }
}

/// Requests also wait for a connection when the target slows down. It is the generator's limit only if it did not.
void checkConnections(const QString& name, const WorkloadResult& workload, const RunRecord& run,
                      QList<TrustIssue>& issues) {
    const double queued = workload.figures[Metric::QueuedPercent].value_or(0);
    const auto service = workload.figures[Metric::MeanService];
    if (queued < 1 || !service) {
        return;
    }
    const auto lightest = std::ranges::min(run.stages, {},
                                           [&](const StageResult& stage) {
                                               return stage.workloads.contains(name) ? stage.workloads[name].level
                                                                                     : std::numeric_limits<int>::max();
                                           })
                              .workloads.value(name)
                              .figures;
    const auto usual =
        lightest[Metric::QueuedPercent] < 1 ? lightest[Metric::MeanService] : workload.figures[Metric::MinLatency];
    if (*service < unchangedService * usual.value_or(0)) {
        issues.append(
            {Flag::GeneratorBound,
             Text::tr(
                 "%1 % of the requests of `%2` waited for a connection, although the target still answered in %3 ms")
                 .arg(formatNumber(queued), name, formatNumber(service)),
             Text::tr("Raise `%1`.").arg(run.outline.workload(name).poolKey())});
    }
}

/// By Little's law, throughput × latency is how many users are waiting on the target. The rest are thinking.
void checkPacing(const WorkloadOutline& outline, const WorkloadResult& workload, QList<TrustIssue>& issues) {
    const Figures& figures = workload.figures;
    const double throughput = figures[Metric::Throughput].value_or(0);
    const auto latencyMs = figures[Metric::MeanLatency] ? figures[Metric::MeanLatency] : figures[Metric::P95];
    // An imported level may be a rate, but not if the throughput exceeds it.
    const bool importedUsers = outline.kind.isEmpty() && throughput > 1.1 * workload.level;
    // A script's pauses cannot be known in advance.
    const bool mayThink = outline.thinkTime > 0ms || importedUsers || outline.levelUnit == LevelUnit::Users;
    if (!mayThink || !latencyMs || figures[Metric::FailedPercent].value_or(0) >= 1) {
        return;
    }
    const double waitingShare = throughput * *latencyMs / 1000 / workload.level;
    if (waitingShare < pacedBusyShare) {
        issues.append({Flag::Paced,
                       Text::tr("the users of `%1` spent %2 % of their time thinking, so that, not the target, set the "
                                "throughput")
                           .arg(outline.name, formatNumber(100 * (1 - waitingShare))),
                       Text::tr("To find where it saturates, shorten the think time or add users.")});
    }
}

} // namespace

QString describeFlag(Flag flag) {
    switch (flag) {
    case Flag::Contaminated:
        return Text::tr("contaminated");
    case Flag::GeneratorBound:
        return Text::tr("generator-bound");
    case Flag::Paced:
        return Text::tr("paced");
    case Flag::Incomplete:
        break;
    }
    return Text::tr("incomplete");
}

QList<TrustIssue> trustIssuesOf(const StageResult& stage, const RunRecord& run) {
    QList<TrustIssue> issues;
    for (const QString& name : stage.statedFlags) {
        if (const auto flag = flagName.parse(name)) {
            issues.append({*flag, Text::tr("the imported table marks it %1").arg(describeFlag(*flag)), {}});
        }
    }
    // A stage that was cut short because it broke a limit has said what it had to.
    if (!stage.complete && stage.breach.isEmpty()) {
        const Millis measured = std::chrono::round<std::chrono::seconds>(stage.measured);
        const QString shortfall = measured < stage.header.timing.duration
                                      ? Text::tr("only %1 of %2 were measured")
                                            .arg(formatDuration(measured), formatDuration(stage.header.timing.duration))
                                      : Text::tr("the stage was not seen through");
        const bool lostWorker = std::ranges::any_of(stage.workloads, [](const WorkloadResult& workload) {
            return std::ranges::any_of(workload.workers,
                                       [](const WorkerResult& worker) { return !worker.failure.isEmpty(); });
        });
        issues.append({Flag::Incomplete,
                       lostWorker ? Text::tr("%1, because a worker was lost").arg(shortfall) : shortfall,
                       Text::tr("Rerun the stage.")});
    }
    for (const Check& check : stage.checks) {
        if (!check.passed) {
            issues.append({Flag::Incomplete, describeSetback(check), Text::tr("Mend the check and rerun the stage.")});
        }
    }
    checkHost(stage, run, {}, issues);
    for (const QString& site : run.outline.machines.keys()) {
        if (stage.probes.contains(hostProbeAt(site))) {
            checkHost(stage, run, site, issues);
        }
    }
    for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
        checkGenerator(name, workload, issues);
        checkSites(name, workload, stage.measured, issues);
        checkTiming(name, workload.figures, stage.header.timing, run.outline.limits, issues);
        checkConnections(name, workload, run, issues);
        checkPacing(run.outline.workload(name), workload, issues);
        if (const auto cut = workload.figures[Metric::JourneysUnfinished];
            cut > 0 && run.outline.workload(name).kind == u"k6") {
            issues.append(
                {Flag::Incomplete,
                 Text::tr("k6 cut about %1 iterations of `%2` short, and does not tell what they were waiting for")
                     .arg(formatNumber(cut), name),
                 Text::tr("Make `finish_within` longer than an iteration with its timeouts, and teardown quick.")});
        }
    }
    return issues;
}

} // namespace kneepoint
