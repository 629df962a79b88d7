#include "core/run/load_guard.h"

#include "core/analysis/verdict.h"
#include "core/common/text.h"
#include "core/metrics/causes.h"

namespace kneepoint {
namespace {

constexpr int secondsOverLimit = 3;
constexpr int secondsWithoutTarget = 3;

} // namespace

LoadGuard::LoadGuard(const Experiment& experiment) : m_limits(experiment.abortLimits) {
    for (const ProbeSpec& probe : experiment.probes) {
        if (probe.kind == QLatin1String(hostProbe) && !probe.givesCpu) {
            m_hostProbes << probe.name;
        }
    }
}

void LoadGuard::beginStage(const StageHeader& stage) {
    m_workerSites = stage.workerSites;
    m_workersFinished.clear();
    m_ticks.clear();
}

std::optional<Ending> LoadGuard::check(const WorkerFrame& frame) {
    if (auto ending = checkReach(frame)) {
        return ending;
    }
    const std::pair key(frame.workload, frame.frame.sequence);
    Tick& tick = m_ticks[key];
    tick.totals.add(frame.worker, frame.frame);
    if (++tick.frames < m_workerSites[frame.workload].size()) {
        return std::nullopt;
    }
    const Figures figures = m_ticks.take(key).totals.figures();
    for (const Metric metric : {Metric::FailedPercent, Metric::LossPercent, Metric::P95}) {
        if (auto ending = checkLimit(frame.workload, metric, frame.frame.last ? std::nullopt : figures[metric])) {
            return ending;
        }
    }
    return std::nullopt;
}

std::optional<Ending> LoadGuard::check(const Reading& reading) {
    for (const auto& [metric, name] :
         {std::pair{Metric::CpuMax, gauge::cpuCores}, {Metric::MemoryMax, gauge::memoryMib}}) {
        if (!isHostProbe(reading.probe) && !m_hostProbes.contains(reading.probe) && reading.gauges.contains(name) &&
            reading.span >= shortestUsefulSpan) {
            if (auto ending = checkLimit(reading.probe, metric, reading.gauges[name])) {
                return ending;
            }
        }
    }
    return std::nullopt;
}

/// A target that goes away under load is a finding. One that never answered means that the run tested nothing.
std::optional<Ending> LoadGuard::checkReach(const WorkerFrame& frame) {
    const Frame& body = frame.frame;
    const QString site = m_workerSites[frame.workload].value(frame.worker);
    const Origin origin(frame.workload, site);
    for (const Tally* tally : {&body.warmup, &body.measured}) {
        if ((*tally)[counter::replies] + (*tally)[counter::joined] > 0) {
            m_reached.insert(origin);
        }
        for (const QString& name : tally->failures.keys()) {
            if (isConnectFailure(causeName.parse(name).value_or(Cause::Other)) && !m_connectFailures.contains(origin)) {
                m_connectFailures[origin] = {name, body.details.value(name)};
            }
        }
    }
    const bool waitedEnough = body.last ? ++m_workersFinished[origin] == m_workerSites[frame.workload].count(site)
                                        : body.end >= secondsWithoutTarget * 1s;
    if (!waitedEnough || m_reached.contains(origin) || !m_connectFailures.contains(origin)) {
        return std::nullopt;
    }
    const auto [cause, detail] = m_connectFailures[origin];
    return Ending{RunStatus::Failed,
                  (site == Site().text() ? QString() : QString(site + ": ")) +
                      Text::tr("Workload `%1` never reached its target: %2 (%3). %4")
                          .arg(frame.workload, describeCause(cause), detail, remedyFor(*causeName.parse(cause)))};
}

std::optional<Ending> LoadGuard::checkLimit(const QString& source, Metric metric, std::optional<double> value) {
    const auto limit = m_limits[metric];
    if (!limit || !value) {
        return std::nullopt;
    }
    int& seconds = m_secondsOver[{source, metric}];
    seconds = *value > *limit ? seconds + 1 : 0;
    if (seconds < secondsOverLimit) {
        return std::nullopt;
    }
    return Ending{
        RunStatus::Stopped,
        Text::tr("Aborted to protect the target: `%1` showed %2, above the abort limit of %3, for %4 s.")
            .arg(source, describeFigure(metric, *value), formatNumber(*limit), QString::number(secondsOverLimit)),
        Text::tr("%1 (abort limit %2)").arg(describeFigure(metric, *value), formatNumber(*limit))};
}

} // namespace kneepoint
