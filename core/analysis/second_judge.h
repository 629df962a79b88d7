#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

/// Says whether one second of a workload was well. Its thresholds judge their own figures, and the figures of an
/// earlier stage judge the others.
class SecondJudge {
public:
    /// `earlier` is empty if no healthy stage came before.
    SecondJudge(const QList<Threshold>& thresholds, const WorkloadOutline& workload, const Figures& earlier);

    /// Without a threshold or an earlier stage, it can tell that a target fails but not that it is well.
    [[nodiscard]] bool hasMeasure() const { return m_hasMeasure; }

    /// For how much of the second it was unwell, from 0 to 1. Empty if the second shows nothing.
    [[nodiscard]] std::optional<double> unwellShare(const Measurements& second) const;

private:
    QList<Threshold> m_bounds;
    bool m_hasMeasure = false;
    /// So much used to finish that a second with nothing is a stall.
    bool m_isBusy = false;
};

} // namespace kneepoint
