#include "core/run/stage_audit.h"

#include "core/metrics/server_series.h"
#include "core/run/stage_run.h"

namespace kneepoint {
namespace {

constexpr Millis freshHold = 500ms;

std::optional<double> gaugeIn(const ProbeSet::Snapshot& snapshot, const QString& name) {
    for (const Gauges& gauges : snapshot) {
        if (gauges.contains(series::charted(name))) {
            return gauges[series::charted(name)];
        }
    }
    return std::nullopt;
}

std::optional<double> memoryIn(const ProbeSet::Snapshot& snapshot, const QList<ProbeSpec>& probes) {
    double sum = 0;
    for (const ProbeSpec& probe : probes) {
        if (probe.givesCpu && !snapshot[probe.name].contains(gauge::memoryMib)) {
            return std::nullopt;
        }
        sum += probe.givesCpu ? snapshot[probe.name][gauge::memoryMib] : 0;
    }
    return sum;
}

} // namespace

StageAudit::StageAudit(const Experiment& experiment, const Fleet& fleet, StageHeader stage, ProbeSet& probes,
                       RowsDrawn& rowsDrawn, QObject* parent)
    : QObject(parent), m_experiment(experiment), m_fleet(fleet), m_stage(std::move(stage)), m_probes(probes),
      m_rowsDrawn(rowsDrawn) {
    Millis settle{0};
    for (const WorkloadSpec& workload : experiment.workloads) {
        if (m_stage.workloadLevels.contains(workload.name) && !workload.traits.audit.isEmpty()) {
            m_workloads << workload;
            settle = std::max(settle, workload.traits.audit.settle);
        }
    }
    m_settling.setSingleShot(true);
    m_settling.setInterval(settle);
    connect(&m_settling, &QTimer::timeout, this, [this] {
        m_probes.takeSnapshot([this](const ProbeSet::Snapshot& after) {
            for (const WorkloadSpec& workload : std::as_const(m_workloads)) {
                checkGauge(workload, after);
                checkMemory(workload, after);
            }
            tryFreshClients();
        });
    });
}

void StageAudit::begin(const std::function<void()>& then) {
    if (isEmpty()) {
        return then();
    }
    m_probes.takeSnapshot([this, then](const ProbeSet::Snapshot& before) {
        m_before = before;
        connect(&m_probes, &ProbeSet::readingTaken, this, [this](const Reading& reading) {
            const QMap<QString, double> charted = series::chartedIn(reading.gauges);
            for (const auto& [name, value] : charted.asKeyValueRange()) {
                m_peaks[name] = std::max(m_peaks.value(name, value), value);
            }
        });
        then();
    });
}

void StageAudit::conclude(Concluded then) {
    m_concluded = std::move(then);
    if (isEmpty() || m_cancelled) {
        return report();
    }
    m_settling.start();
}

void StageAudit::cancel() {
    m_cancelled = !isEmpty();
    if (m_settling.isActive()) {
        m_settling.start(0);
    }
    if (m_freshRun) {
        m_freshRun->stop();
    }
}

void StageAudit::checkGauge(const WorkloadSpec& workload, const ProbeSet::Snapshot& after) {
    const QString name = workload.traits.audit.gauge;
    if (name.isEmpty()) {
        return;
    }
    const auto before = gaugeIn(m_before, name);
    const auto add = [&](const QString& check, std::optional<double> reading, bool passed, const QString& evidence) {
        m_checks.append(before && reading ? Check{check, workload.name, passed, evidence}
                                          : Check{check, workload.name, {}, tr("`%1` could not be read").arg(name)});
    };
    if (workload.traits.audit.checksPeak) {
        const auto peak = m_peaks.contains(name) ? std::optional(m_peaks[name]) : std::nullopt;
        const int clients = m_stage.workloadLevels[workload.name];
        add("peak", peak, peak >= before.value_or(0) + clients,
            tr("`%1` rose from %2 to %3 with %n client(s)", nullptr, clients)
                .arg(name, formatNumber(before), formatNumber(peak)));
    }
    const auto left = gaugeIn(after, name);
    add("leak", left, left <= before,
        tr("`%1` was %2 before the clients came, and %3 after they had left")
            .arg(name, formatNumber(before), formatNumber(left)));
}

void StageAudit::checkMemory(const WorkloadSpec& workload, const ProbeSet::Snapshot& after) {
    const auto limit = workload.traits.audit.memoryGrowthMib;
    const auto from = memoryIn(m_before, m_experiment.probes);
    const auto to = memoryIn(after, m_experiment.probes);
    if (limit && from && to) {
        m_checks.append({"memory", workload.name, *to - *from <= *limit,
                         tr("memory went from %1 to %2 MiB, where it may grow by %3")
                             .arg(formatNumber(from), formatNumber(to), formatNumber(limit))});
    } else if (limit) {
        m_checks.append({"memory", workload.name, {}, tr("the target's memory could not be read")});
    }
}

void StageAudit::tryFreshClients() {
    Experiment fresh = m_experiment;
    StageHeader stage{.timing = {0ms, freshHold}};
    for (WorkloadSpec& workload : fresh.workloads) {
        if (const int clients = workload.traits.audit.freshClients;
            clients > 0 && m_stage.workloadLevels.contains(workload.name)) {
            workload.workers = 1;
            stage.workloadLevels[workload.name] = clients;
        }
    }
    if (stage.workloadLevels.isEmpty() || m_cancelled) {
        return report();
    }
    m_freshRun = new StageRun(fresh, m_fleet, {stage}, false, m_rowsDrawn, this);
    connect(m_freshRun, &StageRun::frameRead, this,
            [this](const WorkerFrame& frame) { m_fresh[frame.workload].add(frame.worker, frame.frame); });
    connect(m_freshRun, &StageRun::ended, this, [this, stage](bool, const QString& failure) {
        for (const auto& [name, clients] : stage.workloadLevels.asKeyValueRange()) {
            const auto connected = m_fresh[name].figures()[metric::connected];
            m_checks.append(connected ? Check{"fresh_clients", name, *connected >= clients,
                                              tr("%1 of %n fresh client(s) connected afterwards", nullptr, clients)
                                                  .arg(formatNumber(connected))}
                                      : Check{"fresh_clients", name, {}, failure});
        }
        report();
    });
    m_freshRun->launch();
}

void StageAudit::report() {
    std::exchange(m_concluded, {})(m_cancelled ? std::nullopt : std::optional(m_checks));
}

} // namespace kneepoint
