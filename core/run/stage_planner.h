#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Chooses each stage from the experiment and the results so far.
class StagePlanner {
public:
    /// With `reruns`, only those stages are run again.
    StagePlanner(const Experiment& experiment, const QList<StageHeader>& reruns);

    /// Empty when the run is over. Adds to `warnings` when levels are left out or a search gives up.
    std::optional<StageHeader> next(const RunRecord& run, QStringList& warnings);

    /// Puts it before the first higher level of its turn.
    void add(const StageHeader& stage);

private:
    std::optional<StageHeader> nextListed(const RunRecord& run, QStringList& warnings);
    std::optional<StageHeader> nextSearched(const RunRecord& run, QStringList& warnings);

    Experiment m_experiment;
    QList<StageHeader> m_listed;
    QStringList m_turnsToSearch;
};

} // namespace kneepoint
