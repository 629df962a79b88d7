#pragma once

#include "core/metrics/stage_totals.h"
#include "core/metrics/trace_entry.h"
#include "core/run/load_guard.h"
#include "core/run/run_request.h"
#include "core/run/stage_planner.h"
#include "core/store/run_lock.h"

#include <QPointer>
#include <QTimer>

namespace kneepoint {

class DemoServer;
class HookRun;
class ProbeSet;
class StageAudit;
class StageRun;

/// Carries out one run on whichever thread it lives on, storing everything as it arrives:
/// demo server, before_run, then for each stage before_stage, load, after_stage and cooldown, then after_run.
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

signals:
    /// The run began, or gained a stage or a warning.
    void changed(const kneepoint::RunRecord& run);
    /// People are joining for the stage that is to come.
    void joining(const kneepoint::Joining& progress);
    void stageBegan(const kneepoint::StageHeader& stage);
    void frameRead(const kneepoint::WorkerFrame& frame);
    /// In a trial.
    void traced(const kneepoint::TraceEntry& entry);
    void readingTaken(const kneepoint::Reading& reading);
    void finished(const kneepoint::RunRecord& run);

private:
    using Step = std::function<void()>;
    enum class HookRole { Prepare, CleanUp };

    void open();
    void startTarget();
    void beginStages();
    void nextStage();
    void auditStage(const StageHeader& stage);
    void runStage(const StageHeader& stage);
    void onStageBegan(StageHeader stage);
    void onFrame(WorkerFrame frame);
    void onReading(const Reading& reading);
    void closeStage(bool complete, const Step& then);
    void saveStage(bool complete);
    void coolDown();
    void runHook(const QString& name, const QString& command, HookRole role, const Step& then);
    void cleanUp();
    void finish();

    /// The first reason to end is the one that is kept.
    void endEarly(const Ending& ending);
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
    std::optional<int> m_level;
    QPointer<DemoServer> m_demo;
    QPointer<ProbeSet> m_probes;
    QPointer<StageAudit> m_audit;
    QList<Check> m_checks;
    QPointer<StageRun> m_stage;
    QPointer<HookRun> m_hook;
    HookRole m_hookRole = HookRole::Prepare;
    QTimer m_cooldown{this};
    bool m_stopAsked = false;
};

} // namespace kneepoint
