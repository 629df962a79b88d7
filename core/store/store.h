#pragma once

#include "core/experiment/run_record.h"
#include "core/metrics/timeline.h"
#include "core/store/run_lock.h"

#include <memory>

namespace kneepoint {

class Database;

/// The run store. An instance belongs to one thread; any number of them, in any processes, may share a file.
/// Each write is committed before it returns. Every failure throws Error.
class Store {
public:
    /// `KNEEPOINT_DB`, or a file in the user's data folder.
    static QString defaultPath();

    explicit Store(const QString& path);
    Q_DISABLE_COPY_MOVE(Store)
    ~Store();

    /// Stores the run with any stages and warnings that it has, and sets its id. It counts as running for as long as
    /// the lock lives.
    RunLock addRun(RunRecord& run);
    RunLock reopenRun(qint64 run);
    void addStage(qint64 run, const StageHeader& header);
    void addFrame(qint64 run, const WorkerFrame& frame);
    void addReading(qint64 run, const Reading& reading);
    void addWarning(qint64 run, const QString& text);
    void addEvidence(qint64 run, const Evidence& evidence);
    void setStageResult(qint64 run, const StageResult& result);
    void setStatus(qint64 run, RunStatus status, const QString& message);

    /// Newest first, without their stages, warnings and evidence.
    QList<RunRecord> runs();
    RunRecord run(qint64 id);
    Timeline timeline(qint64 run);

    /// The run with that id or else the newest with that label. Throws InputError when there is none.
    qint64 find(const QString& idOrLabel);

    bool isHostConfirmed(const QString& host);
    void confirmHost(const QString& host);

private:
    QList<RunRecord> selectRuns(const QString& condition, const QVariantList& values);

    /// Feeds a stage's frames and readings to `sink.add`.
    template <typename Sink>
    void replay(qint64 run, int stage, Sink& sink);

    std::unique_ptr<Database> m_database;
};

} // namespace kneepoint
