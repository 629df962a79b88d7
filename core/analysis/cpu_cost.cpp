#include "core/analysis/cpu_cost.h"

#include "core/analysis/statistics.h"

namespace kneepoint {

std::optional<CpuCosts> compareCpuCosts(const CurveFindings& baseline, const Curve& other) {
    double work = 0;
    CpuCosts sums{0, 0};
    for (const CurvePoint& point : baseline.curve.points) {
        const auto before = mean(samplesOf(point.trusted, baseline.curve.measure(metric::cpuPerUnit)));
        const QList<AssessedStage> stages = other.at(point.level).trusted;
        if (!before || stages.isEmpty() || point.level > baseline.knee.lastGood.value_or(point.level)) {
            continue;
        }
        const double weight =
            mean(samplesOf(point.trusted, baseline.curve.measure(metric::units))).value_or(point.level);
        const auto after = mean(samplesOf(stages, other.measure(metric::cpuPerUnit)));
        work += weight;
        sums = {sums.baseline + weight * *before,
                after && sums.other ? std::optional(*sums.other + weight * *after) : std::nullopt};
    }
    if (sums.baseline <= 0) {
        return std::nullopt;
    }
    return CpuCosts{sums.baseline / work, sums.other ? std::optional(*sums.other / work) : std::nullopt};
}

} // namespace kneepoint
