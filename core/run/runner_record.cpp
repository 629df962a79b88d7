// What a runner writes to the store, and how text is made fit for that.

#include "core/analysis/findings.h"
#include "core/common/error.h"
#include "core/common/tokens.h"
#include "core/launch/fleet.h"
#include "core/run/demo_server.h"
#include "core/run/runner.h"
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

} // namespace

void Runner::recordMachines() {
    if (m_request.rerunOf != 0) {
        return requireSameHost(m_run, m_fleet->targetHost());
    }
    m_run.host = m_fleet->targetHost();
    m_run.outline.machines = m_fleet->otherMachines();
    m_store->setHost(m_run.id, m_run.host);
    m_store->setOutline(m_run.id, m_run.outline);
    emit changed(m_run);
}

void Runner::openStore() {
    const Resolution resolution = resolveOrThrow(m_request.inputs, m_catalog);
    m_experiment = resolution.experiment;
    m_store = std::make_unique<Store>(m_storePath);
    if (const QStringList hosts = unconfirmedHosts(m_experiment, *m_store); !hosts.isEmpty()) {
        throw InputError(tr("Load on %1 has not been confirmed.").arg(hosts.join(", ")));
    }
    m_origin = Clock::now();
    if (m_request.rerunOf == 0) {
        m_run = describeRun(m_request, resolution, m_catalog);
        m_lock = m_store->addRun(m_run);
        return;
    }
    const RunRecord earlier = m_store->run(m_request.rerunOf);
    requireSameEnvironment(earlier, m_experiment);
    // Measuring some levels again does not finish a run that ended before its last.
    if (earlier.stages.size() < earlier.outline.plannedStages || earlier.outline.search) {
        m_ordinaryEnding = {earlier.status, earlier.message};
    }
    m_earlierEnding = {earlier.status, earlier.message};
    m_lock = m_store->reopenRun(m_request.rerunOf);
    m_run = m_store->run(m_request.rerunOf);
    m_run.outline.plannedStages = static_cast<int>(m_run.stages.size() + stagesToRerun(m_run).size());
    m_origin -= fromSeconds(m_store->timeline(m_run.id).end()) + 2s;
}

void Runner::saveStage(bool complete) {
    StageResult result = m_totals->result(complete);
    result.breach = m_ending.value_or(Ending()).breach;
    result.checks = m_checks;
    m_run.stages.resize(result.header.index + 1);
    m_run.stages.last() = result;
    guarded([&] { m_store->setStageResult(m_run.id, result); });
}

void Runner::closeStore() {
    m_run.status = m_ending->status;
    m_run.message = m_ending->message;
    if (m_lock) {
        try {
            const Ending kept = m_earlierEnding.value_or(*m_ending);
            m_store->setStatus(m_run.id, kept.status, kept.message);
        } catch (const Error& error) {
            m_run.status = RunStatus::Failed;
            m_run.message = error.message();
        }
    }
    m_lock.reset();
    if (m_run.status == RunStatus::Finished && Clock::now() - m_origin > worthCaching) {
        guarded([this] { m_store->timeline(m_run.id); });
    }
    m_store.reset();
    if (m_demo) {
        m_demo->deleteLater();
    }
    // Queued, so that whoever called `start` is back in the event loop by then.
    QMetaObject::invokeMethod(
        this, [this] { emit finished(m_run); }, Qt::QueuedConnection);
}

void Runner::keep(Event event) {
    event.at -= m_origin.time_since_epoch();
    if (m_run.evidence.events.size() < mostEvents) {
        keep(Evidence{.events = {event}});
    } else {
        warn(tr("Only the first %1 events are kept.").arg(mostEvents));
    }
}

void Runner::keep(Evidence evidence) {
    static const QRegularExpression control(R"([\x00-\x08\x0b-\x1f\x7f-\x9f]+)");
    if (evidence.isEmpty()) {
        return;
    }
    evidence.rewrite([this](const QString& text) { return withoutTokens(m_experiment.redact(text)).remove(control); });
    for (Event& event : evidence.events) {
        event.output = event.output.right(longestOutput);
    }
    m_run.evidence.merge(evidence);
    guarded([&] { m_store->addEvidence(m_run.id, evidence); });
    emit changed(m_run);
}

void Runner::warn(const QString& text) {
    const QString warning = sanitise(text);
    if (!m_run.warnings.contains(warning) && m_run.warnings.size() < mostWarnings) {
        m_run.warnings << warning;
        guarded([&] { m_store->addWarning(m_run.id, warning); });
        emit changed(m_run);
    }
}

/// Text from workers, hooks and servers loses its secrets first, so that shortening it cannot leave half of one.
QString Runner::sanitise(const QString& text) const {
    static const QRegularExpression control(R"([\x00-\x1f\x7f-\x9f]+)");
    return withoutTokens(m_experiment.redact(text)).replace(control, " ").left(longestMessage);
}

void Runner::guarded(const Step& step) {
    try {
        step();
    } catch (const Error& error) {
        endEarly({RunStatus::Failed, error.message()});
    }
}

} // namespace kneepoint
