#include "core/analysis/soak.h"

#include "core/common/text.h"
#include "core/common/units.h"

namespace kneepoint {
namespace {

// Steady growth puts a third of the total into the last third of the time.
constexpr double lateShareOfGrowth = 0.1;
constexpr double negligibleShareOfMemory = 0.005;
constexpr double mostlyReleased = 0.7;

} // namespace

std::optional<Soak> readSoak(const Figures& probe) {
    const auto first = probe[Metric::MemoryFirst];
    const auto last = probe[Metric::MemoryLast];
    const auto lateGrowth = probe[Metric::MemoryLateGrowth];
    if (!first || !last || !lateGrowth) {
        return std::nullopt;
    }
    const double growth = *last - *first;
    const double negligible = negligibleShareOfMemory * *last;
    Soak soak;
    soak.levelled = *lateGrowth <= std::max(lateShareOfGrowth * growth, negligible);
    QStringList sentences{(soak.levelled ? Text::tr("Memory went from %1 to %2 MiB and has levelled.")
                                         : Text::tr("Memory went from %1 to %2 MiB, with no plateau yet."))
                              .arg(formatNumber(*first), formatNumber(*last))};
    if (const auto after = probe[Metric::MemoryAfter]) {
        const auto delay = std::chrono::round<std::chrono::seconds>(Seconds(probe[Metric::SecondsAfter].value_or(0)));
        QString reading = Text::tr("%1 after the load it was %2 MiB.");
        if (growth > negligible) {
            soak.releasedShare = std::clamp((*last - *after) / growth, 0.0, 1.0);
            reading = *soak.releasedShare >= mostlyReleased
                          ? Text::tr("%1 after the load it was %2 MiB: mostly released.")
                          : Text::tr("%1 after the load it was %2 MiB: much of it kept.");
        }
        sentences << reading.arg(formatDuration(delay), formatNumber(*after));
    }
    if (!soak.levelled) {
        sentences << Text::tr("A leak is neither shown nor excluded; a longer stage would tell.");
    }
    soak.summary = sentences.join(' ');
    return soak;
}

} // namespace kneepoint
