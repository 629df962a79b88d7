#pragma once

#include "core/experiment/run_record.h"
#include "core/metrics/reading.h"
#include "core/metrics/workload_totals.h"

namespace kneepoint {

struct Ending {
    RunStatus status = RunStatus::Finished;
    QString message{};
    /// The abort limit that was reached, in words.
    QString breach{};
};

/// Watches the seconds of a run for a reason to end it: an abort limit, or a target that was never there.
class LoadGuard {
public:
    explicit LoadGuard(const Experiment& experiment);

    void beginStage();
    std::optional<Ending> check(const WorkerFrame& frame);
    std::optional<Ending> check(const Reading& reading);

private:
    struct Tick {
        WorkloadTotals totals{WorkloadTotals::Coverage::Everything};
        int frames = 0;
    };

    std::optional<Ending> checkReach(const WorkerFrame& frame);
    std::optional<Ending> checkLimit(const QString& source, Metric metric, std::optional<double> value);

    Figures m_limits;
    QMap<QString, int> m_workers;
    QSet<QString> m_reached;
    QMap<QString, std::pair<QString, QString>> m_connectFailures;
    QMap<QString, int> m_workersFinished;
    QMap<std::pair<QString, int>, Tick> m_ticks;
    QMap<std::pair<QString, Metric>, int> m_secondsOver;
};

} // namespace kneepoint
