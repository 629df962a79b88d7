#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Chooses each stage from the experiment and the results so far.
class StagePlanner {
public:
    /// Follows the experiment's own plan.
    explicit StagePlanner(const Experiment& experiment);
    /// Runs the `listed` stages and then the `refinements`, which are keyed by turn, whatever the experiment plans.
    StagePlanner(Experiment experiment, QList<StageHeader> listed, const QMap<QString, SearchSpec>& refinements);

    /// Whether the stage that was chosen last is one of a search.
    [[nodiscard]] bool isSearching() const { return m_searching; }

    /// Returns the next stage, or all those of a pass through the profile, or none when the run is over. Adds to
    /// `warnings` when levels are left out or a search gives up.
    QList<StageHeader> next(const RunRecord& run, QStringList& warnings);

    /// Returns the level above which a running profile is to be cut short, once the target has clearly degraded.
    [[nodiscard]] std::optional<int> ceilingOfProfile(const RunRecord& run) const;

    /// Inserts the stage before the first higher level of its turn.
    void add(const StageHeader& stage);

private:
    QList<StageHeader> nextPass(const RunRecord& run);
    std::optional<StageHeader> nextListed(const RunRecord& run, QStringList& warnings);
    std::optional<StageHeader> nextSearched(const RunRecord& run, QStringList& warnings);

    Experiment m_experiment;
    QList<StageHeader> m_listed;
    QList<std::pair<QString, SearchSpec>> m_searches;
    bool m_refines = false;
    bool m_searching = false;
};

} // namespace kneepoint
