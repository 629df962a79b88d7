#include "core/import/tools/k6_load.h"

#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/import/formats.h"
#include <cmath>

namespace kneepoint {
namespace {

constexpr double harmlessDropShare = 0.01;

/// A test of users keeps all allocated users busy, while one at a rate has some in reserve. Consecutive scenarios of
/// users have a reserve too, but their peak is usually a round number.
bool looksLikeARate(const IterationCounts& counts) {
    const double busiest = counts.busiestUsers.value_or(counts.readyUsers);
    const bool isRound = busiest >= 20 && std::fmod(busiest, 10) == 0;
    return counts.dropped > 0 || busiest < (isRound ? 0.5 : 0.8) * counts.readyUsers;
}

/// Estimates how long k6 was starting iterations. That is nearly always whole seconds, and leaves out the wait for the
/// last ones.
double secondsOfOffering(double measured, const IterationCounts& counts) {
    constexpr double slack = 0.05;
    const double whole = std::ceil(measured - counts.meanSeconds - slack);
    const double spacing = measured / (counts.run + counts.dropped);
    return whole >= 1 && whole <= measured + 2 * spacing + slack ? whole : measured;
}

} // namespace

bool keptARate(const IterationCounts& counts) {
    return counts.keptRate.value_or(looksLikeARate(counts));
}

void setK6Load(Imported& test, const IterationCounts& counts) {
    StageResult& stage = stageOf(test);
    WorkloadResult& workload = workloadOf(test);
    const double seconds = toSeconds(stage.measured);
    const double offered = counts.run + counts.dropped;
    double level = counts.busiestUsers.value_or(counts.readyUsers);
    if (counts.run > 0 && seconds > 0) {
        test.offering = {offered, workload.figures[metric::requests].value_or(0) / counts.run,
                         secondsOfOffering(seconds, counts)};
        const double rate = test.offering->rate();
        workload.report[offeredRateKey] = rate;
        if (keptARate(counts)) {
            level = std::max(1.0, rate);
            test.run.outline.workloads.first().levelUnit = LevelUnit::Rate;
        }
    }
    stage.header.level = workload.level = static_cast<int>(std::lround(std::clamp<double>(level, 0, highestLevel)));
    if (test.run.outline.workloads.first().levelUnit == LevelUnit::Rate) {
        test.run.warnings.removeAll(changingLoadWarning());
        test.run.warnings << Text::tr("k6 kept a rate, so the level is the requests that it offered each second, on "
                                      "average, and not its busy users.");
    } else if (counts.fewestUsers && *counts.fewestUsers < level / 2) {
        test.run.warnings << changingLoadWarning();
    }
    if (counts.dropped > 0) {
        test.run.warnings << Text::tr("k6 dropped %1 iterations, so it offered less load than its script asked for.")
                                 .arg(formatNumber(counts.dropped));
    }
    // A test of users drops what is left of its iterations when its time is up.
    if (counts.dropped > harmlessDropShare * offered && counts.keptRate.value_or(true)) {
        stage.breach = Text::tr("k6 had no free user for %1 of %2 iterations")
                           .arg(formatNumber(counts.dropped), formatNumber(offered));
    }
}

Check k6Threshold(const QString& metric, const QString& rule, bool met) {
    return {safeLabel(metric) + ": " + rule.left(200),
            {},
            met,
            met ? Text::tr("k6's threshold was met") : Text::tr("k6's threshold was breached")};
}

} // namespace kneepoint
