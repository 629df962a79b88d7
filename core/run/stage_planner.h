#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Chooses each stage from the experiment and the results so far.
class StagePlanner {
public:
    /// Follows the experiment's own plan.
    explicit StagePlanner(const Experiment& experiment);
    /// Runs these stages and then these searches, by turn, whatever the experiment plans.
    StagePlanner(Experiment experiment, QList<StageHeader> listed, const QMap<QString, SearchSpec>& searches);

    /// Whether the stage that was chosen last is one of a search.
    [[nodiscard]] bool isSearching() const { return m_searching; }

    /// Empty when the run is over. Adds to `warnings` when levels are left out or a search gives up.
    std::optional<StageHeader> next(const RunRecord& run, QStringList& warnings);

    /// Puts it before the first higher level of its turn.
    void add(const StageHeader& stage);

private:
    std::optional<StageHeader> nextListed(const RunRecord& run, QStringList& warnings);
    std::optional<StageHeader> nextSearched(const RunRecord& run, QStringList& warnings);

    Experiment m_experiment;
    QList<StageHeader> m_listed;
    QList<std::pair<QString, SearchSpec>> m_searches;
    bool m_searching = false;
};

} // namespace kneepoint
