#pragma once

#include "core/checks/inspection.h"
#include "core/metrics/stage_totals.h"
#include "core/metrics/trace_entry.h"
#include "core/run/load_guard.h"
#include "core/run/run_request.h"
#include "core/run/stage_planner.h"
#include "core/store/run_lock.h"

#include <QPointer>
#include <QTimer>

namespace kneepoint {

class ActionSet;
class DemoServer;
class Fleet;
class HookRun;
class Inspector;
class ProbeSet;
class StageAudit;
class StageRun;

/// Carries out one run on whichever thread it lives on, storing everything as it arrives:
/// other machines, demo server, before_run, then for each stage before_stage, load, after_stage and cooldown, then
/// after_run. Evidence is gathered at each `When` between them.
class Runner : public QObject {
    Q_OBJECT

public:
    /// `catalog` must outlive the runner.
    Runner(RunRequest request, QString storePath, const Catalog& catalog);
    Q_DISABLE_COPY_MOVE(Runner)
    ~Runner() override;

    /// Always leads to `finished`, with an id of zero if the run could not even be stored.
    void start();

    /// Keeps what was measured. A second call also cuts the clean-up hooks short.
    void stop();
    /// These change the plan while it runs, and leave a warning on the run that says so.
    void skipStage();
    void extendStage(Millis more);
    void addStage(int level);

signals:
    /// The run began, or gained a stage, a warning or evidence.
    void changed(const kneepoint::RunRecord& run);
    /// Other machines or pods are being made ready.
    void connecting(const QString& progress);
    /// People are joining for the stage that is to come.
    void joining(const kneepoint::Joining& progress);
    void stageBegan(const kneepoint::StageHeader& stage);
    void stageExtended(const kneepoint::StageHeader& stage);
    /// A change of plan could not be made.
    void declined(const QString& reason);
    /// The run's last stage has its figures and its checks.
    void stageEnded(const kneepoint::RunRecord& run);
    void frameRead(const kneepoint::WorkerFrame& frame);
    /// In a trial.
    void traced(const kneepoint::TraceEntry& entry);
    void readingTaken(const kneepoint::Reading& reading);
    void finished(const kneepoint::RunRecord& run);

private:
    using Step = std::function<void()>;
    enum class HookRole { Prepare, CleanUp };

    void openStore();
    void openFleet();
    void recordMachines();
    void startTarget();
    void beginStages();
    void nextStage();
    void prepareStage(const StageHeader& stage);
    void runStage(const StageHeader& stage);
    void onStageEnded(const StageHeader& stage, bool complete);
    void onStageBegan(StageHeader stage);
    void onFrame(WorkerFrame frame);
    void onReading(const Reading& reading);
    void closeStage(bool complete, const Step& then);
    void saveStage(bool complete);
    void coolDown();
    void runHook(const QString& name, const QString& command, HookRole role, const Step& then);
    /// A precondition that does not hold ends the run. Once it is ending, none is tested.
    void inspect(When when, const Step& then, const std::optional<StageResult>& stage = {});
    [[nodiscard]] QMap<QString, QString> commandContext() const;
    /// Whether its workers have started and are not stopping.
    [[nodiscard]] bool isLoading() const;
    void cleanUp();
    void finish();
    void closeStore();

    /// The first reason to end is the one that is kept.
    void endEarly(const Ending& ending);
    /// The hook or the checks under way.
    void cancelErrands();
    void keep(Evidence evidence);
    void keep(Event event);
    void warn(const QString& text);
    [[nodiscard]] QString sanitise(const QString& text) const;

    /// Turns a failure of the store into the end of the run.
    void guarded(const Step& step);

    RunRequest m_request;
    QString m_storePath;
    const Catalog& m_catalog;
    std::unique_ptr<Store> m_store;
    std::optional<RunLock> m_lock;
    Experiment m_experiment;
    RunRecord m_run;
    Instant m_origin;
    std::optional<StagePlanner> m_planner;
    std::optional<LoadGuard> m_guard;
    std::optional<StageTotals> m_totals;
    std::optional<Ending> m_ending;
    Ending m_ordinaryEnding;
    /// What the store keeps if a rerun ends before it has touched the target.
    std::optional<Ending> m_earlierEnding;
    std::optional<int> m_level;
    QPointer<DemoServer> m_demo;
    QPointer<Fleet> m_fleet;
    QPointer<ProbeSet> m_probes;
    QPointer<Inspector> m_inspector;
    QPointer<ActionSet> m_actions;
    QPointer<StageAudit> m_audit;
    QList<Check> m_checks;
    QPointer<StageRun> m_stage;
    QPointer<HookRun> m_hook;
    /// Of the hook or the checks under way.
    HookRole m_hookRole = HookRole::Prepare;
    QTimer m_cooldown{this};
    bool m_stopAsked = false;
};

} // namespace kneepoint
