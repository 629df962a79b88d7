#include "core/analysis/gate_checks.h"

namespace kneepoint {
namespace {

/// With fewer requests than this, a p95 is just the slowest request, so the median is gated instead.
constexpr double fewestForP95 = 20;
/// With fewer requests than this, even the median can be one hiccup.
constexpr double fewestForMedian = 5;
/// A step's latency moves by less than this with the machine's timers alone.
constexpr double leastStepRiseMs = 1;
/// CPU is read in ticks of 10 ms, so a level with less than this is gated only together with the others.
constexpr double leastCpuSeconds = 1;

void addErrorChecks(QList<GateCheck>& checks, const Figures& before, Figures now, double margin) {
    const QList<Metric> causes = metricsWith(MetricRole::ErrorCause);
    const auto sumOfCauses = [&](const Figures& figures) {
        std::optional<double> sum = 0;
        for (const Metric cause : causes) {
            sum = sum && figures[cause] ? std::optional(*sum + *figures[cause]) : std::nullopt;
        }
        return sum;
    };
    // Tables divide their failures differently. No cause can be more than the total.
    for (const Metric cause : causes) {
        now.set(cause, now[cause] || !before[cause] ? now[cause] : now[metric::failedPercent]);
    }
    if (before[metric::failedPercent]) {
        now.set(metric::failedPercent, failedPercentOf(now));
    }
    const QList<Metric> errors = causes + metricsWith(MetricRole::Error);
    double worst = 0;
    for (const Metric metric : errors) {
        worst = std::max(worst, before[metric].value_or(0));
    }
    for (const Metric metric : errors) {
        const bool covered = metric == metric::failedPercent ? sumOfCauses(before).has_value()
                                                             : causes.contains(metric) && before[metric::failedPercent];
        // A kind of failure must not pass just because the baseline has no column for it.
        if (before[metric] || (!covered && now[metric] > 0)) {
            checks.append(
                {metric, before[metric].value_or(worst), before[metric].value_or(worst) + margin, now[metric]});
        }
    }
}

void addScaledCheck(QList<GateCheck>& checks, Metric metric, const Figures& before, const Figures& now, double factor) {
    if (before[metric]) {
        checks.append({metric, *before[metric], *before[metric] * factor, now[metric]});
    }
}

/// An imported table does not say how long its stages were, so its CPU is taken to be enough.
bool hasEnoughCpu(const FigureRow& row) {
    double seconds = 0;
    for (const AssessedStage& stage : row.stages) {
        seconds += toSeconds(stage.result.measured);
    }
    return seconds == 0 || seconds * row.figures[metric::cpuMean].value_or(0) >= leastCpuSeconds;
}

} // namespace

QList<GateCheck> levelChecks(const FigureRow& baseline, const FigureRow& row, const GateLimits& limits) {
    const Figures& before = baseline.figures;
    const bool paced = baseline.workload.has(KindCaveat::PacedByServer) || row.workload.has(KindCaveat::PacedByServer);
    QList<GateCheck> checks;
    if (!paced) {
        addScaledCheck(checks, before[metric::p95] ? metric::p95 : metric::p99, before, row.figures, limits.latency());
    }
    addErrorChecks(checks, before, row.figures, limits.errorMargin);
    for (const Metric loss : metricsWith(MetricRole::Loss)) {
        if (before[loss] && limits.lossMargin) {
            checks.append({loss, *before[loss], *before[loss] + *limits.lossMargin, row.figures[loss]});
        }
    }
    if (limits.throughputDropPercent && !paced) {
        const Metric delivery = deliveryOf(row.workload.levelUnit);
        addScaledCheck(checks, before[delivery] ? delivery : metric::throughput, before, row.figures,
                       1 - *limits.throughputDropPercent / 100);
    }
    if (limits.cpuFactor && baseline.leads && hasEnoughCpu(baseline)) {
        addScaledCheck(checks, metric::cpuPerUnit, before, row.figures, *limits.cpuFactor);
    }
    return checks;
}

QList<GateCheck> waitChecks(const Figures& baseline, const Figures& figures, const GateLimits& limits) {
    // A recovery is judged second by second.
    constexpr double resolutionSeconds = 1;
    QList<GateCheck> checks;
    for (const MetricDef& definition : allMetrics()) {
        if (const auto before = baseline[definition.metric]; before && definition.occasion) {
            checks.append({definition.metric, *before,
                           std::max(*before * limits.latency(), *before + resolutionSeconds),
                           figures[definition.metric]});
        }
    }
    return checks;
}

QList<GateCheck> stepChecks(const Figures& baseline, const Figures& step, const GateLimits& limits) {
    const double requests = std::min(baseline[metric::requests], step[metric::requests]).value_or(0);
    const Metric latency = requests < fewestForP95 ? metric::p50 : metric::p95;
    QList<GateCheck> checks;
    // A step that the run never reached fails, since it has no latency.
    if (const auto before = baseline[latency];
        before && (baseline[metric::requests] >= fewestForMedian || !step[latency])) {
        checks.append(
            {latency, *before, std::max(*before * limits.latency(), *before + leastStepRiseMs), step[latency]});
    }
    if (const auto failed = baseline[metric::failedPercent]) {
        checks.append({metric::failedPercent, *failed, *failed + limits.errorMargin, step[metric::failedPercent]});
    }
    return checks;
}

} // namespace kneepoint
