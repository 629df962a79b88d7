#pragma once

#include "core/experiment/experiment.h"
#include "core/metrics/measurements.h"

namespace kneepoint {

/// Sees when a stage at a set rate is so overloaded that the rest of it could show nothing more.
class OverloadWatch {
public:
    struct Overload {
        double delivered = 0;
        double offered = 0;
        /// About how long the target needs for the requests that it has yet to answer.
        Millis backlog{0};
    };

    OverloadWatch(const Experiment& experiment, const StageHeader& stage);

    /// Takes one second of all of a workload's workers. `frame` is one of theirs.
    std::optional<Overload> check(const QString& workload, const Measurements& second, const Frame& frame);

private:
    struct Course {
        double offered = 0;
        /// A threshold may allow many failures.
        double allowedFailedPercent = 0;
        double finished = 0;
        std::optional<double> fastestMs{};
        int secondsOverloaded = 0;
    };

    StageTiming m_timing;
    QMap<QString, Course> m_courses;
};

} // namespace kneepoint
