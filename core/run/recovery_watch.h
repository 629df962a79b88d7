#pragma once

#include "core/analysis/recovery_clock.h"
#include "core/analysis/second_judge.h"
#include "core/metrics/workload_totals.h"

namespace kneepoint {

/// Follows the seconds of one profile, and times the recovery after each fall of its load. A recovery may go on through
/// later stages, until the load is back at its peak.
class RecoveryWatch {
public:
    explicit RecoveryWatch(RunOutline outline) : m_outline(std::move(outline)) {}

    /// `earlier` is the stage that shows what is normal, if the load has just fallen and there is one.
    void begin(const StageHeader& stage, const StageResult& earlier);
    /// Their times count from the start of their own stage, and from that of the run.
    void add(const WorkerFrame& frame);
    void add(const Reading& reading);

    /// The load has run its course, so what failed after its end was the target's doing and not a Stop's.
    void countTheDrain();

    /// Gives the stage's workloads their figures of recovery, if it has any.
    void addFiguresTo(StageResult& stage) const;
    [[nodiscard]] bool watches(int stage) const { return m_falls.contains(stage); }

private:
    /// The worst of what finished during some stages.
    struct Strain {
        std::optional<double> p95;
        Nanos p95At{0};
        std::optional<double> failedPercent;
        std::optional<double> backlog;
        std::optional<double> failures;

        void merge(const Strain& more);
    };

    struct Patient {
        SecondJudge judge;
        /// Where the earlier stage had a lower level, its latency may be out of reach. This judge does without it.
        SecondJudge lenientJudge;
        double usualBacklog = 0;
        RecoveryClock clock{};
        RecoveryClock lenientClock{};
        /// Of the latest seconds without failures.
        QList<double> backlogs{};

        [[nodiscard]] bool hasAnswer() const;
        [[nodiscard]] bool hasBacklog() const;
    };

    struct Fall {
        Nanos at{0};
        /// The stages from the rise of the load to the end of the watch.
        int firstStage = 0;
        int lastStage = 0;
        int peak = 0;
        std::map<QString, Patient> workloads{};
        QMap<QString, RecoveryClock> probes{};
    };

    struct Tick {
        WorkloadTotals totals{WorkloadTotals::Coverage::OneTick};
        qsizetype frames = 0;
    };

    [[nodiscard]] Patient patientOf(const QString& workload, const StageHeader& stage,
                                    const StageResult& earlier) const;
    void addSecond(const WorkerFrame& frame, const Measurements& second);

    RunOutline m_outline;
    QMap<int, StageHeader> m_stages;
    QMap<std::pair<int, QString>, Strain> m_strains;
    QMap<QString, Strain> m_drains;
    /// By the stage with which they begin.
    QMap<int, Fall> m_falls;
    QMap<std::pair<QString, int>, Tick> m_ticks;
};

} // namespace kneepoint
