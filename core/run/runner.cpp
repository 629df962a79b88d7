#include "core/run/runner.h"

#include "core/analysis/findings.h"
#include "core/launch/fleet.h"
#include "core/run/action_set.h"
#include "core/run/demo_server.h"
#include "core/run/hook_run.h"
#include "core/run/inspector.h"
#include "core/run/probe_set.h"
#include "core/run/stage_audit.h"
#include "core/run/stage_run.h"
#include "core/store/store.h"
#include "core/wording/evidence_words.h"

namespace kneepoint {
namespace {

QString describeFailure(const Event& command) {
    const QString how = Runner::tr("`%1` %2").arg(command.subject, command.failure);
    return command.output.isEmpty() ? how : Runner::tr("%1: %2").arg(how, command.output.section('\n', -1));
}

} // namespace

Runner::Runner(RunRequest request, QString storePath, const Catalog& catalog)
    : m_request(std::move(request)), m_storePath(std::move(storePath)), m_catalog(catalog) {
    m_cooldown.setSingleShot(true);
    m_cooldown.setTimerType(Qt::PreciseTimer);
    connect(&m_cooldown, &QTimer::timeout, this, [this] {
        m_probes->whenSettled([this] {
            // The readings after the load belong to the stage before it.
            saveStage(m_run.stages.last().complete);
            nextStage();
        });
    });
}

Runner::~Runner() = default;

void Runner::start() {
    guarded([this] { openStore(); });
    if (m_ending) {
        return finish();
    }
    emit changed(m_run);
    openFleet();
}

void Runner::openFleet() {
    m_fleet = new Fleet(m_experiment, this);
    connect(m_fleet, &Fleet::waiting, this, [this](const QString& progress) { emit connecting(sanitise(progress)); });
    connect(m_fleet, &Fleet::warned, this, &Runner::warn);
    m_fleet->open([this](const QString& failure) {
        if (!failure.isEmpty()) {
            endEarly({RunStatus::Failed, tr("No load was sent. %1").arg(failure)});
        }
        if (!m_ending) {
            guarded([this] { recordMachines(); });
        }
        m_ending ? finish() : startTarget();
    });
}

void Runner::startTarget() {
    m_earlierEnding.reset();
    if (!m_experiment.demoCpuCores) {
        return beginStages();
    }
    m_demo = new DemoServer(this);
    connect(m_demo, &DemoServer::listening, this, [this](const DemoEndpoints& endpoints) {
        m_request.inputs.demo = endpoints;
        guarded([this] { m_experiment = resolveOrThrow(m_request.inputs, m_catalog).experiment; });
        beginStages();
    });
    connect(
        m_demo, &DemoServer::failed, this,
        [this](const QString& message) {
            endEarly({RunStatus::Failed, message});
            finish();
        },
        Qt::QueuedConnection);
    m_demo->start(*m_experiment.demoCpuCores);
}

void Runner::beginStages() {
    m_planner.emplace(m_experiment, stagesToRerun(m_run));
    m_guard.emplace(m_experiment);
    m_probes = new ProbeSet(m_experiment, *m_fleet, m_origin, this);
    connect(m_probes, &ProbeSet::readingTaken, this, &Runner::onReading);
    connect(m_probes, &ProbeSet::warned, this, &Runner::warn);
    connect(m_probes, &ProbeSet::happened, this, qOverload<Event>(&Runner::keep));
    m_inspector = new Inspector(m_experiment, *m_probes, this);
    inspect(When::BeforeRun, [this] {
        // Nothing has been made yet, and this may be the wrong target to clean up.
        if (m_ending) {
            return finish();
        }
        runHook("before_run", m_experiment.hooks.beforeRun, HookRole::Prepare,
                [this] { inspect(When::BeforeLoad, [this] { nextStage(); }); });
    });
}

void Runner::nextStage() {
    QStringList warnings;
    const auto stage = m_ending ? std::nullopt : m_planner->next(m_run, warnings);
    for (const QString& warning : warnings) {
        warn(warning);
    }
    if (!stage) {
        return cleanUp();
    }
    m_level = stage->level;
    runHook("before_stage", m_experiment.hooks.beforeStage, HookRole::Prepare, [this, stage] { prepareStage(*stage); });
}

void Runner::prepareStage(const StageHeader& stage) {
    if (m_audit) {
        m_audit->deleteLater();
    }
    m_checks.clear();
    m_audit = new StageAudit(m_experiment, *m_fleet, stage, *m_probes, this);
    StageResult coming;
    coming.header = stage;
    inspect(
        When::BeforeStage, [this, stage] { m_audit->begin([this, stage] { runStage(stage); }); }, coming);
}

void Runner::runStage(const StageHeader& stage) {
    if (m_ending) {
        return onStageEnded(stage, false);
    }
    m_stage = new StageRun(m_experiment, *m_fleet, stage, m_request.trial, this);
    connect(m_stage, &StageRun::traced, this, [this](const TraceEntry& entry) {
        emit traced({entry.mark, m_experiment.redact(entry.text), entry.workload});
    });
    connect(m_stage, &StageRun::joining, this, [this](const Joining& progress) {
        m_probes->beginEarly();
        emit joining(progress);
    });
    connect(m_stage, &StageRun::began, this, [this, stage] { onStageBegan(stage); });
    connect(m_stage, &StageRun::frameRead, this, &Runner::onFrame);
    connect(m_stage, &StageRun::workerLost, this,
            [this, stage](const QString& workload, int worker, const QString& failure) {
                if (m_totals && m_totals->header().index == stage.index) {
                    m_totals->lose(workload, worker, sanitise(failure));
                }
            });
    connect(m_stage, &StageRun::cutShort, m_probes, &ProbeSet::cutStageShort);
    connect(m_stage, &StageRun::ended, this, [this, stage](bool complete, const QString& failure) {
        std::exchange(m_stage, nullptr)->deleteLater();
        if (!failure.isEmpty()) {
            endEarly({RunStatus::Failed, failure});
        }
        m_probes->whenSettled([this, stage, complete] { onStageEnded(stage, complete); });
    });
    m_stage->launch();
}

void Runner::onStageEnded(const StageHeader& stage, bool complete) {
    const auto afterStage = [this] {
        runHook("after_stage", m_experiment.hooks.afterStage, HookRole::CleanUp, [this] { coolDown(); });
    };
    if (!m_totals || m_totals->header().index != stage.index) {
        return afterStage();
    }
    // Until its checks are made, it must not pass without them.
    saveStage(complete && m_audit->isEmpty() && m_experiment.checks.isEmpty());
    m_actions->finish([this, complete, afterStage] {
        std::exchange(m_actions, nullptr)->deleteLater();
        inspect(
            When::AfterStage, [this, complete, afterStage] { closeStage(complete, afterStage); },
            m_totals->result(complete));
    });
}

void Runner::onStageBegan(StageHeader stage) {
    stage.start = Clock::now() - m_origin;
    stage.workerSites = m_stage->workerSites();
    m_probes->beginStage(stage);
    m_guard->beginStage(stage);
    m_totals.emplace(stage);
    m_actions = new ActionSet(m_experiment, stage.level, commandContext(), this);
    connect(m_actions, &ActionSet::happened, this, [this](const Event& event) {
        if (!event.failure.isEmpty()) {
            warn(tr("Action %1").arg(describeFailure(event)));
        }
        keep(event);
    });
    guarded([&] { m_store->addStage(m_run.id, stage); });
    emit stageBegan(stage);
}

void Runner::onFrame(WorkerFrame frame) {
    for (QString& detail : frame.frame.details) {
        detail = sanitise(detail);
    }
    m_totals->add(frame);
    guarded([&] { m_store->addFrame(m_run.id, frame); });
    emit frameRead(frame);
    if (const auto ending = m_guard->check(frame)) {
        // A stage that has run its course stays complete, unless it tested nothing.
        if (frame.frame.last && ending->status != RunStatus::Failed) {
            m_ending = m_ending.value_or(*ending);
        } else {
            endEarly(*ending);
        }
    }
}

void Runner::onReading(const Reading& reading) {
    if (m_totals && m_totals->header().index == reading.stage) {
        m_totals->add(reading);
    }
    guarded([&] { m_store->addReading(m_run.id, reading); });
    emit readingTaken(reading);
    if (const auto ending = m_guard->check(reading)) {
        endEarly(*ending);
    }
}

void Runner::closeStage(bool complete, const Step& then) {
    m_audit->conclude([this, complete, then](const std::optional<QList<Check>>& checks) {
        for (Check check : checks.value_or(QList<Check>())) {
            check.evidence = sanitise(check.evidence);
            m_checks << check;
        }
        saveStage(complete && checks);
        emit changed(m_run);
        emit stageEnded(m_run);
        then();
    });
}

void Runner::coolDown() {
    if (m_ending || m_experiment.cooldown == 0ms) {
        return nextStage();
    }
    m_cooldown.start(m_experiment.cooldown);
}

void Runner::runHook(const QString& name, const QString& command, HookRole role, const Step& then) {
    if (command.isEmpty() || (m_ending && role == HookRole::Prepare)) {
        return then();
    }
    m_hook = new HookRun(name, command, m_experiment, commandContext(), this);
    m_hookRole = role;
    connect(
        m_hook, &HookRun::ended, this,
        [this, role, then](const Event& outcome) {
            std::exchange(m_hook, nullptr)->deleteLater();
            if (!outcome.failure.isEmpty() && role == HookRole::Prepare) {
                endEarly({RunStatus::Failed, tr("Hook %1").arg(describeFailure(outcome))});
            } else if (!outcome.failure.isEmpty()) {
                warn(tr("Hook %1").arg(describeFailure(outcome)));
            }
            keep(outcome);
            then();
        },
        Qt::QueuedConnection);
    m_hook->start();
}

QMap<QString, QString> Runner::commandContext() const {
    return {{"KNEEPOINT_RUN", QString::number(m_run.id)},
            {"KNEEPOINT_LEVEL", m_level ? QString::number(*m_level) : QString()},
            {"KNEEPOINT_STARTED", m_run.startedAt.toString(Qt::ISODateWithMs)}};
}

void Runner::inspect(When when, const Step& then, const std::optional<StageResult>& stage) {
    if (m_ending && isPrecondition(when)) {
        return then();
    }
    m_hookRole = isPrecondition(when) ? HookRole::Prepare : HookRole::CleanUp;
    m_inspector->inspect(when, {m_experiment, stage, commandContext()}, [this, when, then](Evidence evidence) {
        for (Check& check : evidence.checks) {
            check.evidence = sanitise(check.evidence);
            if (isPrecondition(when) && check.passed != true) {
                endEarly(
                    {RunStatus::Failed, tr("The run went no further, because the %1.").arg(describeSetback(check))});
            }
        }
        if (when == When::AfterStage) {
            m_checks = std::exchange(evidence.checks, {});
        }
        keep(evidence);
        then();
    });
}

void Runner::cleanUp() {
    m_level.reset();
    // From here on, Stop has nothing left to cut short but the checks and the hook.
    m_ending = m_ending.value_or(m_ordinaryEnding);
    const auto afterRun = [this] {
        // The hook may take the target away, which is no fault of a probe's.
        m_probes->pause();
        runHook("after_run", m_experiment.hooks.afterRun, HookRole::CleanUp,
                [this] { inspect(When::AfterRun, [this] { finish(); }); });
    };
    m_totals ? inspect(When::AfterLoad, afterRun) : afterRun();
}

void Runner::finish() {
    if (m_probes) {
        m_probes->disconnect();
        m_probes->pause();
        m_probes->deleteLater();
    }
    m_fleet ? m_fleet->close([this] { closeStore(); }) : closeStore();
}

void Runner::stop() {
    if (std::exchange(m_stopAsked, true)) {
        cancelErrands();
    }
    endEarly({RunStatus::Stopped, tr("Stopped on request. What was measured is kept.")});
}

void Runner::endEarly(const Ending& ending) {
    if (!m_ending) {
        m_ending = {ending.status, sanitise(ending.message), ending.breach};
    }
    if (m_fleet) {
        m_fleet->cancel();
    }
    if (m_stage) {
        m_stage->stop();
    }
    if (m_audit) {
        m_audit->cancel();
    }
    if (m_actions) {
        m_actions->cancel();
    }
    if (m_hookRole == HookRole::Prepare) {
        cancelErrands();
    }
    if (m_cooldown.isActive()) {
        m_cooldown.start(0);
    }
}

void Runner::cancelErrands() {
    if (m_hook) {
        m_hook->cancel();
    }
    if (m_inspector) {
        m_inspector->cancel();
        m_probes->cancelSurveys();
    }
}

} // namespace kneepoint
