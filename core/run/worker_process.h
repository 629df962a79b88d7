#pragma once

#include "core/common/child_process.h"
#include "core/experiment/experiment.h"
#include "core/experiment/worker_config.h"
#include "core/metrics/frame.h"
#include "core/metrics/trace_entry.h"

#include <QTimer>

namespace kneepoint {

/// The runner's end of the worker protocol. It never blocks, and reports the worker's end exactly once.
class WorkerProcess : public QObject {
    Q_OBJECT

public:
    WorkerProcess(WorkerConfig config, const WorkloadTraits& traits, const Experiment& experiment, QObject* parent);

    void launch();
    void start();

    void extend(Millis more);
    /// Asks for a final frame, and kills the worker if that takes more than a moment.
    void stop();

signals:
    void joining(const kneepoint::Joining& progress);
    void ready();
    void traced(const kneepoint::TraceEntry& entry);
    void frameRead(const kneepoint::Frame& frame);
    /// `failure` completes the sentence "The worker …"; it is empty if all went well.
    void ended(const QString& failure);

private:
    enum class State { Launching, Ready, Running, Ended };

    void readOutput();
    void readLine(const QByteArray& line);
    void readFrame(const QJsonObject& json);
    void onExit(int code, QProcess::ExitStatus status);
    void onSilence();
    void end(const QString& failure);

    WorkerConfig m_config;
    Millis m_longestDrain;
    ChildProcess m_process{this};
    QTimer m_silence{this};
    State m_state = State::Launching;
    bool m_stopping = false;
    int m_nextSequence = 0;
    Instant m_launched;
    QByteArray m_errorOutput;
};

} // namespace kneepoint
