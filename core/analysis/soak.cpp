#include "core/analysis/soak.h"

namespace kneepoint {
namespace {

// Steady growth puts a third of the total into the last third of the time.
constexpr double lateShareOfGrowth = 0.1;
constexpr double negligibleShareOfMemory = 0.005;

} // namespace

std::optional<Soak> readSoak(const Figures& probe) {
    const auto first = probe[metric::memoryFirst];
    const auto last = probe[metric::memoryLast];
    const auto lateGrowth = probe[metric::memoryLateGrowth];
    if (!first || !last || !lateGrowth) {
        return std::nullopt;
    }
    const double growth = *last - *first;
    const double negligible = negligibleShareOfMemory * *last;
    Soak soak;
    soak.levelled = *lateGrowth <= std::max(lateShareOfGrowth * growth, negligible);
    if (const auto after = probe[metric::memoryAfter]; after && growth > negligible) {
        soak.releasedShare = std::clamp((*last - *after) / growth, 0.0, 1.0);
    }
    return soak;
}

} // namespace kneepoint
