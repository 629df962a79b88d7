#pragma once

#include "core/experiment/worker_config.h"

#include <random>

namespace kneepoint {

/// `arrivals`, for a kind whose level can be a rate.
Field arrivalsField();
bool arrivesAtRandom(const Settings& settings);

/// One worker's share of the requests or journeys that a rate calls for. Those that are due wait their turn here, and
/// however many they are, they take no memory.
class Arrivals {
public:
    /// `profile` must outlive it, and may change in what lies ahead.
    Arrivals(const WorkerConfig& config, const LoadProfile& profile);

    /// When the first that has not been taken is due, which may be long past.
    [[nodiscard]] Nanos next() const { return m_profile.timeOf(m_taken.position); }
    void take() { m_taken.advance(); }

    /// When the first one after `offset` is due. The offset must not go back.
    Nanos firstAfter(Nanos offset);
    /// How many were due by then and have not been taken.
    qint64 waitingAt(Nanos offset);

private:
    /// It counts events of the whole workload, which the profile turns into times. Even workers interleave exactly, and
    /// random ones are independent, since a sum of Poisson processes is one itself.
    struct Cursor {
        double position;
        double meanGap;
        std::optional<std::mt19937_64> random;
        qint64 count = 0;

        void advance();
    };

    static Cursor firstOf(const WorkerConfig& config);

    const LoadProfile& m_profile;
    Cursor m_taken;
    Cursor m_due;
};

} // namespace kneepoint
