#pragma once

#include "core/metrics/figures.h"
#include "core/metrics/reading.h"

namespace kneepoint {

/// How one probe's memory moved during a stage and after it.
class MemoryTrend {
public:
    /// The first and the last figure are each a mean of this many readings.
    static constexpr qsizetype window = 10;

    void add(const Reading& reading);

    /// Adds nothing until there are three windows of readings.
    void addFiguresTo(Figures& figures) const;

private:
    QList<double> m_measured;
    Nanos m_loadEnd{0};
    std::optional<std::pair<Nanos, double>> m_after;
};

} // namespace kneepoint
