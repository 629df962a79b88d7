#include "core/analysis/trust.h"

#include "core/analysis/resources.h"
#include "core/analysis/steadiness.h"
#include "core/metrics/causes.h"
#include "core/metrics/reading.h"

namespace kneepoint {
namespace {

// docs/methods.md gives the reason for each of these.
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
    const Figures host = stage.probes.value(probe);
    const double others = host[metric::otherCpu].value_or(0);
    double target = 0;
    for (const QString& name : run.outline.probes) {
        target += stage.probes.value(name)[metric::cpuMean].value_or(0);
    }
    // The probes may be on several machines, so their sum is capped at this machine's use.
    target = std::min(target, host[metric::cpuMean].value_or(target));
    const double busy = host[metric::cpuMean].value_or(target + others);
    const bool full = busy >= fullHost * cores;
    if (others >= (full ? noticeableShareOfHost : largeShareOfHost) * cores) {
        issues.append({Flag::Contaminated,
                       trust::OtherProcesses{site, others, cores,
                                             where.isEmpty() ? stage.bystanders : stage.bystandersElsewhere[probe]}});
    }
    if (const double steal = host[metric::stealCpu].value_or(0); stealStarves(steal, target, busy, cores)) {
        issues.append({Flag::Contaminated, trust::StealTime{site, steal, cores}});
    }
}

void checkGenerator(const QString& name, const WorkloadResult& workload, QList<TrustIssue>& issues) {
    const Figures& figures = workload.figures;
    const double busy = figures[metric::workerBusy].value_or(0);
    const double lag = figures[metric::workerLagP99].value_or(0);
    // The issue names the worst worker's machine, because that is where the remedy applies.
    const auto whose = [&](Metric metric) {
        const auto worst = std::ranges::max_element(workload.workers, {},
                                                    [&](const WorkerResult& worker) { return worker.figures[metric]; });
        return worst == workload.workers.end() || worst->site == Site().text() ? QString() : worst->site;
    };
    if (busy >= saturatedWorkerPercent) {
        issues.append({Flag::GeneratorBound, trust::BusyWorker{whose(metric::workerBusy), name, busy}});
    } else if (lag >= lateWorkerMs && lag >= lagShareOfLatency * figures[metric::p99].value_or(0)) {
        issues.append({Flag::GeneratorBound, trust::LateWorker{whose(metric::workerLagP99), name, lag}});
    }
    const double drops = figures[metric::socketDrops].value_or(0);
    if (drops > socketDropShare * figures[metric::packetsExpected].value_or(0)) {
        issues.append({Flag::GeneratorBound, trust::SocketDrops{name, drops}});
    }
    for (const QString& failure : workload.failures.keys()) {
        if (const auto cause = causeName.parse(failure); cause && isGeneratorLimit(*cause)) {
            issues.append({Flag::GeneratorBound, trust::GeneratorLimit{failure}});
        }
    }
}

/// A firewall or an allow-list that shuts one machine out would pass for a target that fails a share of its requests.
void checkSites(const QString& name, const WorkloadResult& workload, Seconds measured, QList<TrustIssue>& issues) {
    constexpr double enoughRequests = 5;
    QMap<QString, std::pair<double, double>> bySite;
    for (const WorkerResult& worker : workload.workers) {
        bySite[worker.site].first += worker.figures[metric::requests].value_or(0);
        bySite[worker.site].second += worker.figures[metric::throughput].value_or(0) * measured.count();
    }
    const bool someAreServed =
        std::ranges::any_of(bySite, [](const auto& site) { return site.second > site.first / 2; });
    for (const auto& [site, counts] : bySite.asKeyValueRange()) {
        if (someAreServed && counts.first >= enoughRequests && counts.second == 0) {
            issues.append({Flag::GeneratorBound, trust::SiteShutOut{site, name}});
        }
    }
}

/// Workers on other machines can start at different times, and their clock offsets are known only approximately.
void checkTiming(const QString& name, const Figures& figures, const StageTiming& timing,
                 const QList<ThresholdResult>& thresholds, QList<TrustIssue>& issues) {
    if (const auto late = figures[metric::workerStartDelay];
        late > std::max(harmlessStartDelayMs, lateShareOfStage * toMillis(timing.duration))) {
        issues.append({Flag::GeneratorBound, trust::LateStart{name, *late}});
    }
    const auto error = figures[metric::latencyUncertainty];
    for (const ThresholdResult& result : thresholds) {
        const Threshold& threshold = result.threshold;
        if (error && result.value && threshold.workload == name && threshold.definition() != nullptr &&
            threshold.definition()->has(MetricRole::Latency) &&
            std::abs(*result.value - threshold.boundNear(result.value)) < *error) {
            issues.append({Flag::GeneratorBound, trust::ClocksTooVague{result, *error}});
        }
    }
}

/// Requests also wait for a connection when the target slows down. The pool is the generator's limit only if the target
/// did not slow down.
void checkConnections(const QString& name, const WorkloadResult& workload, const RunRecord& run,
                      QList<TrustIssue>& issues) {
    const double queued = workload.figures[metric::queuedPercent].value_or(0);
    const auto service = workload.figures[metric::meanService];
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
        lightest[metric::queuedPercent] < 1 ? lightest[metric::meanService] : workload.figures[metric::minLatency];
    if (*service < unchangedService * usual.value_or(0)) {
        issues.append(
            {Flag::GeneratorBound, trust::FullPool{name, run.outline.workload(name).poolKey(), queued, *service}});
    }
}

/// By Little's law, throughput × latency is how many users are waiting on the target. The rest are thinking.
void checkPacing(const WorkloadOutline& outline, const WorkloadResult& workload, QList<TrustIssue>& issues) {
    const Figures& figures = workload.figures;
    const double throughput = figures[metric::throughput].value_or(0);
    const auto latencyMs = figures[metric::meanLatency] ? figures[metric::meanLatency] : figures[metric::p95];
    // An imported level may be a rate, but not if the throughput exceeds it.
    const bool importedUsers =
        outline.isFromTable() && !figures[metric::connected] && throughput > 1.1 * workload.level;
    // A script's pauses cannot be known in advance.
    const bool mayThink = outline.thinkTime > 0ms || importedUsers || outline.levelUnit == LevelUnit::Users;
    if (!mayThink || outline.levelUnit == LevelUnit::Arrivals || !latencyMs || !figures[metric::throughput] ||
        figures[metric::failedPercent].value_or(0) >= 1) {
        return;
    }
    const double waitingShare = throughput * *latencyMs / 1000 / workload.level;
    if (waitingShare < pacedBusyShare) {
        issues.append({Flag::Paced, trust::Thinking{outline.name, 100 * (1 - waitingShare)}});
    }
}

/// Users may think most of the time and still keep the target at its limit.
bool isNearALimit(const StageResult& stage, const RunRecord& run) {
    return std::ranges::any_of(resourcesIn(stage, run), [](const ResourceUse& use) {
        return use.isNearlyFull() && use.kind != ResourceUse::Kind::Generator &&
               use.kind != ResourceUse::Kind::HostMemory;
    });
}

void checkCompleteness(const StageResult& stage, const QList<ThresholdResult>& thresholds, QList<TrustIssue>& issues) {
    // A stage that was aborted because it broke a limit already has its verdict, so it does not count as incomplete.
    if (!stage.complete && stage.breach.isEmpty()) {
        const bool lostWorker = std::ranges::any_of(stage.workloads, [](const WorkloadResult& workload) {
            return std::ranges::any_of(workload.workers,
                                       [](const WorkerResult& worker) { return !worker.failure.isEmpty(); });
        });
        issues.append({Flag::Incomplete, trust::CutShort{stage.measured, stage.header.timing.duration, lostWorker}});
    }
    for (const Check& check : stage.checks) {
        if (!check.passed) {
            issues.append({Flag::Incomplete, check});
        }
    }
    // With one threshold broken the stage is degraded, whatever the others would have shown.
    const bool decided = !stage.breach.isEmpty() || std::ranges::any_of(thresholds, &ThresholdResult::isBroken);
    for (const ThresholdResult& result : thresholds) {
        if (result.outcome == ThresholdResult::Outcome::Unmeasured && !decided) {
            issues.append({Flag::Incomplete, result});
        }
    }
}

} // namespace

QList<TrustIssue> trustIssuesOf(const StageResult& stage, const RunRecord& run,
                                const QList<ThresholdResult>& thresholds) {
    QList<TrustIssue> issues;
    for (const QString& name : stage.statedFlags) {
        if (const auto flag = flagName.parse(name)) {
            issues.append({*flag, trust::StatedByTable{}});
        }
    }
    checkCompleteness(stage, thresholds, issues);
    checkHost(stage, run, {}, issues);
    for (const QString& site : run.outline.machines.keys()) {
        if (stage.probes.contains(hostProbeAt(site))) {
            checkHost(stage, run, site, issues);
        }
    }
    for (const auto& [name, workload] : stage.workloads.asKeyValueRange()) {
        const WorkloadOutline outline = run.outline.workload(name);
        checkGenerator(name, workload, issues);
        checkSites(name, workload, stage.measured, issues);
        checkTiming(name, workload.figures, stage.header.timing, thresholds, issues);
        checkConnections(name, workload, run, issues);
        checkPacing(outline, workload, issues);
        // A stage that is overloaded without its full load would be overloaded with it.
        const bool isOverloaded = hasGrowingQueue(workload.figures) ||
                                  workload.figures[metric::failedPercent] >= intolerableFailurePercent ||
                                  std::ranges::any_of(thresholds, &ThresholdResult::isBroken);
        if (!stage.header.part && !outline.reachesFullLoad(stage.header.timing) && !isOverloaded) {
            issues.append({Flag::Incomplete, trust::StepsNotReached{name, outline.meanRampTime}});
        }
        if (const auto cut = workload.figures[metric::journeysUnfinished];
            cut > 0 && outline.has(KindCaveat::HidesUnfinishedWork)) {
            issues.append({Flag::Incomplete, trust::HiddenWork{name, *cut}});
        }
    }
    issues.removeIf([&](const TrustIssue& issue) {
        return std::holds_alternative<trust::Thinking>(issue.cause) && isNearALimit(stage, run);
    });
    return issues;
}

} // namespace kneepoint
