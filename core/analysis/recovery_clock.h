#pragma once

#include "core/common/time.h"

#include <deque>
#include <optional>

namespace kneepoint {

/// Finds the moment from which a target was well and stayed so, given one second after another.
class RecoveryClock {
public:
    /// The second ended that long after the load fell. `unwellShare` is as `SecondJudge` gives it.
    void add(Nanos end, Nanos span, std::optional<double> unwellShare);

    /// Empty if it has not recovered.
    [[nodiscard]] std::optional<Nanos> recovery() const;
    /// It has not recovered, and the last second was still unwell or showed nothing.
    [[nodiscard]] bool isStillUnwell() const { return !recovery() && (m_unwellInARow > 0 || m_wellSeconds == 0); }
    /// Zero until a second has shown something.
    [[nodiscard]] Nanos watched() const { return m_watched; }

private:
    Nanos m_watched{0};
    Nanos m_unwellUntil{0};
    int m_wellSeconds = 0;
    int m_unwellInARow = 0;
    /// The ends of the unwell seconds that were taken for hiccups.
    std::deque<Nanos> m_hiccups;
};

} // namespace kneepoint
