#include "core/run/worker_process.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/experiment/shell_command.h"

namespace kneepoint {
namespace {

constexpr Millis readyTimeout = 15s;
constexpr Millis longestJoining = 1h;
constexpr Millis longestSilence = 5s;
constexpr Millis stopTimeout = 1200ms;
constexpr qint64 longestLine = 4 * mebibyte;
constexpr qsizetype errorOutputKept = 4096;

} // namespace

WorkerProcess::WorkerProcess(WorkerConfig config, const WorkloadTraits& traits, const Experiment& experiment,
                             QObject* parent)
    : QObject(parent), m_config(std::move(config)), m_longestDrain(traits.longestDrain) {
    if (traits.workerCommand.isEmpty()) {
        m_process.setProgram(companionProgram("kneepoint-worker", "KNEEPOINT_WORKER"));
    } else {
        setShellCommand(m_process, traits.workerCommand, experiment);
        m_config.settings = Settings(m_config.settings.json()["settings"].toObject());
    }
    m_silence.setSingleShot(true);
    connect(&m_silence, &QTimer::timeout, this, &WorkerProcess::onSilence);
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &WorkerProcess::readOutput);
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { m_errorOutput += m_process.readAllStandardError().left(errorOutputKept - m_errorOutput.size()); });
    connect(&m_process, &QProcess::finished, this, &WorkerProcess::onExit);
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            end(tr("could not be started from %1 (%2)").arg(m_process.program(), m_process.errorString()));
        }
    });
}

void WorkerProcess::launch() {
    m_launched = Clock::now();
    m_silence.start(readyTimeout);
    m_process.start();
    if (m_state != State::Ended) {
        m_process.write(compactJson(m_config.toJson()) + '\n');
    }
}

void WorkerProcess::start() {
    m_state = State::Running;
    m_silence.start(longestSilence);
    m_process.write("start\n");
    // Written at once, so that all workers and probes start together whatever this thread does next.
    m_process.waitForBytesWritten(0);
}

void WorkerProcess::extend(Millis more) {
    m_config.timing.duration += more;
    m_process.write("extend " + QByteArray::number(qint64{more.count()}) + '\n');
}

void WorkerProcess::stop() {
    if (m_state != State::Running) {
        end({});
    } else if (!std::exchange(m_stopping, true)) {
        m_process.write("stop\n");
        m_silence.start(stopTimeout);
    }
}

void WorkerProcess::readOutput() {
    while (m_state != State::Ended && m_process.canReadLine()) {
        readLine(m_process.readLine().trimmed());
    }
    if (m_process.bytesAvailable() > longestLine) {
        end(tr("printed a line longer than %1 MiB").arg(longestLine / mebibyte));
    }
}

void WorkerProcess::readLine(const QByteArray& line) {
    const QJsonObject json = QJsonDocument::fromJson(line).object();
    if (m_state == State::Launching && line == "ready") {
        m_state = State::Ready;
        m_silence.stop();
        emit ready();
    } else if (m_state == State::Launching && json["type"] == "joining") {
        if (Clock::now() - m_launched > longestJoining) {
            return end(tr("was still joining after an hour"));
        }
        m_silence.start(readyTimeout);
        emit joining({json["settled"].toInt(), json["total"].toInt()});
    } else if (json["type"] == "trace") {
        if (m_config.trial) {
            emit traced({traceMarkName.parse(json["mark"].toString()).value_or(TraceEntry::Mark::Heading),
                         json["text"].toString()});
        }
    } else if (json["type"] == "error") {
        end(tr("gave up: %1").arg(json["message"].toString()));
    } else if (m_state != State::Running || json.isEmpty()) {
        end(tr("printed something that is not a frame: %1").arg(QString::fromUtf8(line.left(errorOutputKept))));
    } else {
        readFrame(json);
    }
}

void WorkerProcess::readFrame(const QJsonObject& json) {
    Frame frame;
    try {
        frame = Frame::fromJson(json);
    } catch (const Error& error) {
        return end(tr("printed a bad frame: %1").arg(error.message()));
    }
    if (frame.sequence != m_nextSequence++) {
        return end(tr("skipped or repeated a frame"));
    }
    if (!m_stopping) {
        m_silence.start(longestSilence);
    }
    emit frameRead(frame);
    if (frame.last) {
        end(m_stopping || frame.end >= m_config.timing.end() ? QString() : tr("ended before the stage did"));
    } else if (frame.end > m_config.timing.end() + m_longestDrain + longestSilence ||
               m_nextSequence > (m_config.timing.end() + m_longestDrain + 2 * longestSilence) / 1s) {
        end(tr("did not finish after the stage ended"));
    }
}

void WorkerProcess::onExit(int code, QProcess::ExitStatus status) {
    readOutput();
    const QString how = status == QProcess::CrashExit ? tr("crashed (signal %1)").arg(code)
                                                      : tr("exited with status %1 before its final frame").arg(code);
    const QString said = QString::fromUtf8(m_errorOutput + m_process.readAllStandardError()).trimmed();
    end(said.isEmpty() ? how : tr("%1: %2").arg(how, said));
}

void WorkerProcess::onSilence() {
    // The silence may have been this thread's own, while it waited for the store.
    m_process.waitForReadyRead(0);
    if (m_silence.isActive() || m_state == State::Ready) {
        return;
    }
    if (m_state == State::Launching) {
        end(tr("hung: it was not ready after %1 s").arg(toSeconds(readyTimeout)));
    } else {
        end(m_stopping ? tr("hung: it did not answer the request to stop")
                       : tr("hung: it sent no frame for %1 s").arg(toSeconds(longestSilence)));
    }
}

void WorkerProcess::end(const QString& failure) {
    if (std::exchange(m_state, State::Ended) == State::Ended) {
        return;
    }
    m_silence.stop();
    if (failure.isEmpty()) {
        m_process.closeWriteChannel();
    } else {
        m_process.killGroup();
    }
    emit ended(failure);
}

} // namespace kneepoint
