#include "core/analysis/comparison.h"

#include "core/analysis/input_differences.h"
#include "core/analysis/statistics.h"

#include <set>

namespace kneepoint {
namespace {

/// One workload's share of a curve.
struct Strand {
    const CurveFindings* findings;
    WorkloadOutline workload;

    [[nodiscard]] CurvePoint at(int level) const { return findings->curve.at(level); }
    [[nodiscard]] Measure measure(Metric metric, const QString& step) const {
        if (!step.isEmpty()) {
            return stepMeasure(metric, workload.name, step);
        }
        return findings->curve.measure(metric, definitionOf(metric).isOfProbes() ? QString() : workload.name);
    }
};

QList<Strand> strandsOf(const Findings& findings) {
    QList<Strand> strands;
    for (const CurveFindings& curve : findings.curves) {
        for (const WorkloadOutline& workload : curve.curve.workloads) {
            if (curve.curve.turn.isEmpty() || curve.curve.turn == workload.name) {
                strands.append({&curve, workload});
            }
        }
    }
    return strands;
}

bool sameUnit(const Strand& first, const Strand& second) {
    const LevelUnit a = first.workload.levelUnit;
    const LevelUnit b = second.workload.levelUnit;
    return a == b || a == LevelUnit::Plain || b == LevelUnit::Plain;
}

Difference differenceOf(const CurvePoint& before, const CurvePoint& after, Metric metric, const QString& step,
                        const Strand& baseline, const Strand& other) {
    Difference difference;
    difference.workload = baseline.workload.name;
    difference.step = step;
    difference.level = before.level;
    difference.metric = metric;
    difference.baseline = estimateAt(before, baseline.measure(metric, step));
    difference.other = estimateAt(after, other.measure(metric, step));
    if (!difference.baseline || !difference.other || !difference.baseline->trusted || !difference.other->trusted) {
        return difference;
    }
    const double amount = difference.other->mean - difference.baseline->mean;
    difference.amount = amount;
    if (difference.baseline->mean != 0) {
        difference.percent = 100 * amount / difference.baseline->mean;
    }
    difference.margin = marginOfDifference(samplesOf(before.trusted, baseline.measure(metric, step)),
                                           samplesOf(after.trusted, other.measure(metric, step)));
    if (!difference.margin) {
        difference.change = Change::NoiseUnknown;
    } else if (std::abs(amount) <= *difference.margin) {
        difference.change = Change::NoClearDifference;
    } else {
        difference.change = amount > 0 ? Change::Higher : Change::Lower;
    }
    return difference;
}

/// Where one repeat never recovered, the mean of the others would hide that.
void addOccasions(qsizetype run, const Strand& baseline, const Strand& other, QList<Difference>& differences) {
    for (const MetricDef& definition : allMetrics()) {
        if (!definition.occasion) {
            continue;
        }
        const QList<CurvePoint> before = baseline.findings->curve.occasions(*definition.occasion);
        const QList<CurvePoint> after = other.findings->curve.occasions(*definition.occasion);
        const auto ifAlways = [&](CurvePoint point, const Strand& strand) {
            if (samplesOf(point.trusted, strand.measure(definition.metric, {})).size() < point.trusted.size()) {
                return CurvePoint{point.level};
            }
            return point;
        };
        for (qsizetype index = 0; index < std::min(before.size(), after.size()); ++index) {
            if (before[index].level == after[index].level &&
                estimateAt(before[index], baseline.measure(*definition.occasion, {}))) {
                differences
                    .emplace_back(differenceOf(ifAlways(before[index], baseline), ifAlways(after[index], other),
                                               definition.metric, {}, baseline, other))
                    .run = run;
            }
        }
    }
}

void addDifferences(qsizetype run, const Strand& baseline, const Strand& other, QList<Difference>& differences) {
    std::set<int> levels;
    for (const CurvePoint& point : baseline.findings->curve.points + other.findings->curve.points) {
        levels.insert(point.level);
    }
    QStringList steps =
        baseline.findings->curve.steps(baseline.workload.name) + other.findings->curve.steps(other.workload.name);
    steps.removeDuplicates();
    for (const QString& step : QStringList{QString()} + steps) {
        QList<Metric> metrics =
            metricsWith(step.isEmpty() ? MetricRole::Compared : MetricRole::Compared | MetricRole::OfSteps);
        std::ranges::stable_sort(metrics, std::greater(), [](Metric metric) {
            const MetricDef& definition = definitionOf(metric);
            return std::pair(definition.has(MetricRole::Headline), definition.has(MetricRole::Latency));
        });
        for (const Metric metric : std::as_const(metrics)) {
            for (const int level : levels) {
                Difference difference =
                    differenceOf(baseline.at(level), other.at(level), metric, step, baseline, other);
                difference.run = run;
                if (difference.baseline || difference.other) {
                    differences << difference;
                }
            }
        }
    }
}

QList<StepSlowdown> slowedSteps(const Strand& baseline, const Strand& other) {
    QList<int> levels = baseline.findings->knee.healthyLevels;
    levels.removeIf([&](int level) { return other.at(level).trusted.isEmpty(); });
    if (levels.isEmpty()) {
        return {};
    }
    return loneSlowdowns(baseline.findings->curve.steps(baseline.workload.name),
                         {baseline.workload.name, baseline.at(levels.last()).trusted},
                         {other.workload.name, other.at(levels.last()).trusted});
}

void compareWithBaseline(Comparison& comparison, qsizetype run) {
    const QList<Strand> baselines = strandsOf(comparison.findings.first());
    const QList<Strand> others = strandsOf(comparison.findings[run]);
    for (const Strand& baseline : baselines) {
        for (const Strand& other : others) {
            const bool onlyPair = baselines.size() == 1 && others.size() == 1;
            if ((!onlyPair && baseline.workload.name != other.workload.name) || !sameUnit(baseline, other)) {
                continue;
            }
            addOccasions(run, baseline, other, comparison.differences);
            addDifferences(run, baseline, other, comparison.differences);
            const CurveFindings& before = *baseline.findings;
            const CurveFindings& after = *other.findings;
            comparison.shifts.append({run, before.curve.turn, before.curve.levelUnit, after.curve.levelUnit,
                                      before.knee, after.knee, compareCpuCosts(before, after.curve),
                                      slowedSteps(baseline, other)});
        }
    }
}

} // namespace

std::optional<Estimate> estimateAt(const CurvePoint& point, const Measure& measure) {
    const bool trusted = !point.trusted.isEmpty();
    const QList<double> samples = samplesOf(trusted ? point.trusted : point.untrusted, measure);
    if (samples.isEmpty()) {
        return std::nullopt;
    }
    return Estimate{*mean(samples), samples.size(), trusted ? marginOfMean(samples) : std::nullopt, trusted};
}

Comparison compareRuns(const QList<RunRecord>& runs) {
    Comparison comparison;
    comparison.runs = runs;
    for (const RunRecord& run : runs) {
        comparison.findings << analyse(run);
    }
    for (qsizetype run = 1; run < runs.size(); ++run) {
        compareWithBaseline(comparison, run);
    }
    comparison.inputs = inputDifferences(runs);
    return comparison;
}

} // namespace kneepoint
