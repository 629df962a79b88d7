#include "core/run/run_driver.h"

namespace kneepoint {

RunDriver::RunDriver(RunnerFactory makeRunner) : m_makeRunner(std::move(makeRunner)) {}

RunDriver::~RunDriver() {
    if (m_runner != nullptr) {
        m_runner->deleteLater();
    }
}

void RunDriver::start(RunPlan plan) {
    m_plan = std::move(plan);
    m_plan.runs.first().confirmedHosts = m_plan.unconfirmedHosts;
    startNext();
}

void RunDriver::stop() {
    m_stopAsked = true;
    if (m_runner != nullptr) {
        QMetaObject::invokeMethod(m_runner, &Runner::stop);
    }
}

void RunDriver::startNext() {
    m_outcome.cutShort = m_outcome.cutShort || (m_stopAsked && !m_plan.steps.isEmpty());
    if (m_outcome.cutShort || m_plan.steps.isEmpty()) {
        return emit finished(m_outcome);
    }
    const RunPlan::Step step = m_plan.steps.takeFirst();
    RunRequest request = m_plan.runs[step.run];
    request.pass = step.pass;
    m_runner = m_makeRunner(request).release();
    emit runStarting(m_runner, request);
    connect(m_runner, &Runner::traced, this, [this](const TraceEntry& entry) { m_transcript << entry; });
    connect(m_runner, &Runner::probesFound, this, [this](const QStringList& findings) { m_probeFindings = findings; });
    connect(m_runner, &Runner::finished, this,
            [this, step](const RunRecord& run, bool endedEarly) { onRunFinished(step.run, run, endedEarly); });
    // The next runner may need the same ports, so it waits until this one has let go of everything.
    connect(m_runner, &QObject::destroyed, this, &RunDriver::startNext, Qt::QueuedConnection);
    QMetaObject::invokeMethod(m_runner, &Runner::start);
}

void RunDriver::onRunFinished(qsizetype index, const RunRecord& run, bool endedEarly) {
    std::exchange(m_runner, nullptr)->deleteLater();
    RunRequest& request = m_plan.runs[index];
    m_outcome.cutShort = run.status == RunStatus::Failed || (m_stopAsked && run.status == RunStatus::Stopped);
    if (request.trial) {
        m_outcome.trial = judgeTrial(run, m_transcript, m_probeFindings);
    }
    if (run.id == 0) {
        m_outcome.error = run.message;
        return;
    }
    m_outcome.runs.resize(std::max(m_outcome.runs.size(), index + 1));
    m_outcome.runs[index] = run;
    request.addsTo = run.id;
    if (endedEarly) {
        m_plan.steps.removeIf([index](const RunPlan::Step& step) { return step.run == index; });
    }
}

} // namespace kneepoint
