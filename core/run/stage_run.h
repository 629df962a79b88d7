#pragma once

#include "core/experiment/experiment.h"
#include "core/metrics/frame.h"
#include "core/metrics/trace_entry.h"

#include <QObject>

namespace kneepoint {

class WorkerProcess;

/// The workers of one stage: they start together, and if one fails the rest are stopped.
class StageRun : public QObject {
    Q_OBJECT

public:
    StageRun(const Experiment& experiment, const StageHeader& stage, bool trial, QObject* parent);

    void launch();
    void extend(Millis more);
    void stop();
    [[nodiscard]] bool isStopped() const { return m_stopped; }

signals:
    /// Summed over the workers.
    void joining(const kneepoint::Joining& progress);
    void began();
    void traced(const kneepoint::TraceEntry& entry);
    void frameRead(const kneepoint::WorkerFrame& frame);
    /// The load was cut short, by `stop` or by a failure.
    void cutShort();
    /// `failure` is empty unless a worker failed.
    void ended(bool complete, const QString& failure);

private:
    void addWorker(WorkerProcess* worker, const QString& workload, int stage, int index);

    QList<WorkerProcess*> m_workers;
    QHash<const WorkerProcess*, Joining> m_joining;
    qsizetype m_ready = 0;
    qsizetype m_ended = 0;
    bool m_stopped = false;
    QString m_failure;
};

} // namespace kneepoint
