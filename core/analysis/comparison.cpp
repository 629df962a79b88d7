#include "core/analysis/comparison.h"

#include "core/analysis/input_differences.h"
#include "core/analysis/statistics.h"
#include "core/common/text.h"

#include <set>

namespace kneepoint {
namespace {

/// One workload's share of a curve.
struct Strand {
    const CurveFindings* findings;
    WorkloadOutline workload;

    [[nodiscard]] CurvePoint at(int level) const {
        const auto found = std::ranges::find(findings->curve.points, level, &CurvePoint::level);
        return found == findings->curve.points.end() ? CurvePoint() : *found;
    }

    [[nodiscard]] Measure measure(Metric metric) const {
        return findings->curve.measure(metric,
                                       infoOf(metric).scope == MetricScope::Workload ? workload.name : QString());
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

Difference differenceAt(int level, Metric metric, const Strand& baseline, const Strand& other) {
    Difference difference;
    difference.workload = baseline.workload.name;
    difference.level = level;
    difference.metric = metric;
    difference.baseline = estimateAt(baseline.at(level), baseline.measure(metric));
    difference.other = estimateAt(other.at(level), other.measure(metric));
    if (!difference.baseline || !difference.other || !difference.baseline->trusted || !difference.other->trusted) {
        return difference;
    }
    const double amount = difference.other->mean - difference.baseline->mean;
    difference.amount = amount;
    if (difference.baseline->mean != 0) {
        difference.percent = 100 * amount / difference.baseline->mean;
    }
    difference.margin = marginOfDifference(samplesOf(baseline.at(level).trusted, baseline.measure(metric)),
                                           samplesOf(other.at(level).trusted, other.measure(metric)));
    if (!difference.margin) {
        difference.change = Change::NoiseUnknown;
    } else if (std::abs(amount) <= *difference.margin) {
        difference.change = Change::NoClearDifference;
    } else {
        difference.change = amount > 0 ? Change::Higher : Change::Lower;
    }
    return difference;
}

void addDifferences(qsizetype run, const Strand& baseline, const Strand& other, QList<Difference>& differences) {
    std::set<int> levels;
    for (const CurvePoint& point : baseline.findings->curve.points + other.findings->curve.points) {
        levels.insert(point.level);
    }
    for (const Metric metric : comparedMetrics()) {
        for (const int level : levels) {
            Difference difference = differenceAt(level, metric, baseline, other);
            difference.run = run;
            if (difference.baseline || difference.other) {
                differences << difference;
            }
        }
    }
}

QString describeBracket(const CurveFindings& findings) {
    const Knee& knee = findings.knee;
    const auto level = [&](std::optional<int> value) { return describeLevel(*value, findings.curve.levelUnit); };
    if (knee.lastGood && knee.firstBad) {
        return Text::tr("holds %1 and degrades at %2").arg(level(knee.lastGood), level(knee.firstBad));
    }
    if (knee.firstBad) {
        return Text::tr("is degraded already at %1").arg(level(knee.firstBad));
    }
    return knee.lastGood ? Text::tr("holds at least %1").arg(level(knee.lastGood)) : Text::tr("has no trusted stage");
}

/// A knee is a bracket, so it has moved only if the two brackets do not overlap.
QString describeShift(const Knee& before, const Knee& after) {
    if (before.firstBad && after.lastGood >= before.firstBad) {
        return before.confirmed ? Text::tr("The knee moved up.")
                                : Text::tr("The knee may have moved up, but one stage cannot show it.");
    }
    if (after.firstBad && before.lastGood >= after.firstBad) {
        return after.confirmed ? Text::tr("The knee moved down.")
                               : Text::tr("The knee may have moved down, but one stage cannot show it.");
    }
    return before.firstBad && after.firstBad ? Text::tr("The knee did not clearly move.")
                                             : Text::tr("No shift of a knee was shown.");
}

void compareWithBaseline(Comparison& comparison, qsizetype run, QStringList& sentences) {
    const QString first = comparison.runs.first().title();
    const QString second = comparison.runs[run].title();
    const QList<Strand> baselines = strandsOf(comparison.findings.first());
    const QList<Strand> others = strandsOf(comparison.findings[run]);
    const bool sameLimits = comparison.runs.first().outline.limits == comparison.runs[run].outline.limits;
    QStringList own;
    for (const Strand& baseline : baselines) {
        for (const Strand& other : others) {
            const bool onlyPair = baselines.size() == 1 && others.size() == 1;
            if ((!onlyPair && baseline.workload.name != other.workload.name) || !sameUnit(baseline, other)) {
                continue;
            }
            addDifferences(run, baseline, other, comparison.differences);
            const QString turn = baseline.findings->curve.turn;
            own << (turn.isEmpty() ? turn : QString(turn + ": ")) +
                       Text::tr("%1 %2 %3; %4 %5.")
                           .arg(sameLimits ? describeShift(baseline.findings->knee, other.findings->knee)
                                           : Text::tr("The limits differ, so the knees cannot be compared."),
                                second, describeBracket(*other.findings), first, describeBracket(*baseline.findings));
        }
    }
    own.removeDuplicates();
    sentences += own.isEmpty()
                     ? QStringList{Text::tr("%1 and %2 have no workload in common whose level counts the same thing.")
                                       .arg(first, second)}
                     : own;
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

const QList<Metric>& comparedMetrics() {
    using enum Metric;
    static const QList<Metric> metrics{P95,     Throughput, FailedPercent, LossPercent, DiscardPercent,
                                       CpuMean, P50,        P99,           JoinP95,     MemoryMax};
    return metrics;
}

Comparison compareRuns(const QList<RunRecord>& runs) {
    Comparison comparison;
    comparison.runs = runs;
    for (const RunRecord& run : runs) {
        comparison.findings << analyse(run);
    }
    QStringList sentences;
    for (qsizetype run = 1; run < runs.size(); ++run) {
        compareWithBaseline(comparison, run, sentences);
    }
    comparison.conclusion = runs.size() == 1 ? comparison.findings.first().conclusion : sentences.join('\n');
    comparison.inputs = inputDifferences(runs);
    if (std::ranges::count(comparison.differences, std::optional(Change::NoiseUnknown), &Difference::change) > 0) {
        comparison.caveats << Text::tr("With one stage at a level the noise is unknown, so a difference there may be "
                                       "chance. Set `repeats` to 3 or more.");
    }
    const auto differs = [&](const char* key) {
        return std::ranges::count(comparison.inputs, QString(key), &InputDifference::key) > 0;
    };
    if (differs("host.name") || differs("host.cpu") || differs("host.cores")) {
        comparison.caveats << Text::tr("The runs come from different hosts, which alone may explain a difference.");
    }
    return comparison;
}

} // namespace kneepoint
