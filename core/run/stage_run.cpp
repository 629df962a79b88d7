#include "core/run/stage_run.h"

#include "core/run/worker_process.h"

#include <QRandomGenerator>

namespace kneepoint {

StageRun::StageRun(const Experiment& experiment, const StageHeader& stage, bool trial, QObject* parent)
    : QObject(parent) {
    // Consecutive seeds keep this stage's workloads in different rooms of a relay.
    std::uint32_t seed = QRandomGenerator::global()->generate();
    for (const WorkloadSpec& workload : experiment.workloads) {
        ++seed;
        for (int index = 0; index < workload.workers && stage.workloadLevels.contains(workload.name); ++index) {
            const WorkerConfig config{.kind = workload.kind,
                                      .level = stage.workloadLevels[workload.name],
                                      .worker = index,
                                      .workers = workload.workers,
                                      .seed = seed,
                                      .timing = stage.timing,
                                      .settings = workload.settings,
                                      .trial = trial};
            addWorker(new WorkerProcess(config, workload.traits, experiment, this), workload.name, stage.index, index);
        }
    }
}

void StageRun::addWorker(WorkerProcess* worker, const QString& workload, int stage, int index) {
    m_workers << worker;
    connect(worker, &WorkerProcess::traced, this, [this, workload](const TraceEntry& entry) {
        emit traced({entry.mark, entry.text, workload});
    });
    connect(worker, &WorkerProcess::joining, this, [this, worker](const Joining& progress) {
        m_joining[worker] = progress;
        Joining all;
        for (const Joining& each : std::as_const(m_joining)) {
            all = {all.settled + each.settled, all.total + each.total};
        }
        emit joining(all);
    });
    connect(worker, &WorkerProcess::ready, this, [this] {
        if (++m_ready == m_workers.size() && !m_stopped) {
            std::ranges::for_each(m_workers, &WorkerProcess::start);
            emit began();
        }
    });
    connect(worker, &WorkerProcess::frameRead, this, [this, stage, workload, index](const Frame& frame) {
        emit frameRead({stage, workload, index, frame});
    });
    // Queued, because stopping the other workers from here would re-enter this handler.
    connect(
        worker, &WorkerProcess::ended, this,
        [this, workload, index](const QString& failure) {
            if (!failure.isEmpty() && m_failure.isEmpty()) {
                m_failure = tr("Worker %1 of `%2` %3").arg(QString::number(index + 1), workload, failure);
                stop();
            }
            if (++m_ended == m_workers.size()) {
                emit ended(!m_stopped, m_failure);
            }
        },
        Qt::QueuedConnection);
}

void StageRun::launch() {
    std::ranges::for_each(m_workers, &WorkerProcess::launch);
}

void StageRun::extend(Millis more) {
    for (WorkerProcess* worker : std::as_const(m_workers)) {
        worker->extend(more);
    }
}

void StageRun::stop() {
    if (!std::exchange(m_stopped, true)) {
        std::ranges::for_each(m_workers, &WorkerProcess::stop);
        emit cutShort();
    }
}

} // namespace kneepoint
