#include "core/run/recorder.h"

#include "core/common/error.h"
#include "core/common/tokens.h"
#include "core/run/run_clock.h"
#include "core/store/store.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

constexpr qsizetype longestMessage = 400;
constexpr qsizetype mostWarnings = 100;
constexpr qsizetype longestOutput = 4096;
constexpr qsizetype mostEvents = 10'000;
/// Reading a run's timeline caches it, so a longer run is read once before anyone waits for it.
constexpr Nanos worthCaching = 10min;
constexpr Nanos gapAfterReopening = 2s;

} // namespace

Recorder::Recorder(const Redactor& redact, const RunClock& clock, QObject* parent)
    : QObject(parent), m_redact(redact), m_clock(clock) {}

Recorder::~Recorder() = default;

void Recorder::create(const QString& storePath, RunRecord run) {
    m_run = std::move(run);
    m_store = std::make_unique<Store>(storePath);
    m_origin = m_clock.now();
    m_lock = m_store->addRun(m_run);
}

void Recorder::createTemporary(RunRecord run) {
    create(m_temporaryFolder.emplace().filePath("trial.db"), std::move(run));
}

Timeline Recorder::reopen(const QString& storePath, qint64 run) {
    m_store = std::make_unique<Store>(storePath);
    m_lock = m_store->reopenRun(run);
    m_run = m_store->run(run);
    Timeline timeline = m_store->timeline(run);
    Nanos end = fromSeconds(timeline.end());
    // The last hook may have ended long after the last reading.
    for (const Event& event : std::as_const(m_run.evidence.events)) {
        end = std::max(end, event.kind == Event::Kind::Command ? event.at + event.length.value_or(0ns) : event.at);
    }
    m_origin = m_clock.now() - end - gapAfterReopening;
    return timeline;
}

void Recorder::close(RunStatus status, const QString& message) {
    m_run.status = status;
    m_run.message = message;
    try {
        if (m_lock) {
            m_store->setStatus(m_run.id, status, message);
        }
    } catch (const Error& error) {
        m_run.status = RunStatus::Failed;
        m_run.message = error.message();
    }
    m_lock.reset();
    if (m_run.status == RunStatus::Finished && elapsed() > worthCaching) {
        write([this] { m_store->timeline(m_run.id); });
    }
    m_store.reset();
}

Nanos Recorder::elapsed() const {
    return m_clock.now() - m_origin;
}

void Recorder::setMachines(const QJsonObject& target, const QJsonObject& others) {
    m_run.host = target;
    m_run.outline.machines = others;
    write([this] {
        m_store->setHost(m_run.id, m_run.host);
        m_store->setOutline(m_run.id, m_run.outline);
    });
    emit changed(m_run);
}

void Recorder::changePlan(int stages, Millis time) {
    if (m_run.outline.plannedStages > 0) {
        m_run.outline.plannedStages += stages;
        if (m_run.outline.profileLength) {
            *m_run.outline.profileLength += time;
        }
        write([this] { m_store->setOutline(m_run.id, m_run.outline); });
        emit changed(m_run);
    }
}

void Recorder::beginStage(const StageHeader& stage) {
    if (stage.continues()) {
        m_load->begin(stage);
    } else {
        m_load.emplace(m_run.outline, stage);
    }
    write([&] { m_store->addStage(m_run.id, stage); });
}

void Recorder::retimeStage(StageTiming timing) {
    m_load->setTiming(timing);
    write([this] { m_store->addStage(m_run.id, m_load->current()); });
}

void Recorder::loseWorker(const QString& workload, int worker, const QString& failure) {
    m_load->lose(workload, worker, sanitise(failure));
}

void Recorder::saveStage(const StageResult& result) {
    m_run.stages.resize(std::max<qsizetype>(m_run.stages.size(), result.header.index + 1));
    m_run.stages[result.header.index] = result;
    write([&] { m_store->setStageResult(m_run.id, result); });
}

WorkerFrame Recorder::addFrame(WorkerFrame frame) {
    for (QString& detail : frame.frame.details) {
        detail = sanitise(detail);
    }
    frame = m_load->add(std::move(frame));
    write([&] { m_store->addFrame(m_run.id, frame); });
    return frame;
}

void Recorder::addReading(const Reading& reading) {
    if (m_load) {
        m_load->add(reading);
    }
    write([&] { m_store->addReading(m_run.id, reading); });
}

void Recorder::addEvent(Event event) {
    if (m_run.evidence.events.size() >= mostEvents) {
        return warn(tr("Only the first %1 events are kept.").arg(mostEvents));
    }
    event.at -= m_origin.time_since_epoch();
    addEvidence({.events = {event}});
}

void Recorder::addEvidence(Evidence evidence) {
    static const QRegularExpression control(R"([\x00-\x08\x0b-\x1f\x7f-\x9f]+)");
    if (evidence.isEmpty()) {
        return;
    }
    evidence.rewrite([this](const QString& text) { return withoutTokens(m_redact(text)).remove(control); });
    for (Event& event : evidence.events) {
        event.output = event.output.right(longestOutput);
    }
    m_run.evidence.merge(evidence);
    write([&] { m_store->addEvidence(m_run.id, evidence); });
    emit changed(m_run);
}

void Recorder::advise(const QString& warning) {
    if (const QString text = sanitise(warning); !m_run.advice.contains(text) && m_run.advice.size() < mostWarnings) {
        m_run.advice << text;
    }
    warn(warning);
}

void Recorder::warn(const QString& text) {
    const QString warning = sanitise(text);
    if (!m_run.warnings.contains(warning) && m_run.warnings.size() < mostWarnings) {
        m_run.warnings << warning;
        write([&] { m_store->addWarning(m_run.id, warning); });
        emit changed(m_run);
    }
}

QString Recorder::sanitise(const QString& text) const {
    static const QRegularExpression control(R"([\x00-\x1f\x7f-\x9f]+)");
    // Secrets go first, so that shortening the text cannot leave half of one.
    return withoutTokens(m_redact(text)).replace(control, " ").left(longestMessage);
}

void Recorder::write(const std::function<void()>& statements) {
    try {
        if (m_store) {
            statements();
        }
    } catch (const Error& error) {
        emit failed(error.message());
    }
}

} // namespace kneepoint
