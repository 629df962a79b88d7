#pragma once

#include "core/common/enum_names.h"
#include "core/common/time.h"

#include <algorithm>

namespace kneepoint {

/// `Drain` is everything after the measured window: the last replies, then the pause before the next stage.
enum class Phase { Warmup, Measure, Drain };
constexpr EnumNames<Phase, 3> phaseName{{"warmup", "measure", "drain"}};

/// Cuts a stage into ticks of a second. Each phase starts a new tick, so none lies partly in the measured window.
struct StageTiming {
    Millis warmup{0};
    Millis duration{0};

    [[nodiscard]] constexpr Millis end() const { return warmup + duration; }

    [[nodiscard]] constexpr Phase phaseAt(Nanos offset) const {
        if (offset < warmup) {
            return Phase::Warmup;
        }
        return offset < end() ? Phase::Measure : Phase::Drain;
    }

    /// The end of the tick that starts at `offset`.
    [[nodiscard]] constexpr Millis tickEnd(Millis offset) const {
        const Millis next = offset + 1s;
        if (offset < warmup) {
            return std::min(next, warmup);
        }
        return offset < end() ? std::min(next, end()) : next;
    }
};

} // namespace kneepoint
