#include "core/tables/summary.h"

#include "core/analysis/statistics.h"
#include "core/common/text.h"
#include "core/tables/sizing_answer.h"
#include "core/wording/bottleneck_words.h"
#include "core/wording/conclusion.h"

namespace kneepoint {
namespace {

QList<KeyFigure> keyFiguresOf(const CurveFindings& findings) {
    const Curve& curve = findings.curve;
    QList<KeyFigure> figures{{under(curve.turn, Text::tr("Capacity")), describeCapacity(findings)},
                             {Text::tr("Limited by"), findings.bottleneck ? nameOf(*findings.bottleneck) : Phrase()}};
    const auto level = findings.knee.lastGood;
    if (!level) {
        return figures;
    }
    const auto add = [&](const Phrase& label, std::optional<double> value) {
        figures.append(
            {hasOwnLevels(curve) ? label : Phrase(Text::tr("%1 at %2", "a figure at a level"), label, *level), value});
    };
    const auto addMean = [&](Metric metric) {
        add(definitionOf(metric).heading(), mean(samplesOf(curve.at(*level).trusted, curve.measure(metric))));
    };
    // The user's own objective says more than a percentile that nobody asked for.
    const auto objective = std::ranges::find_if(findings.thresholds, [&](const ThresholdHistory& each) {
        return !each.threshold.isLimit && each.threshold.definition() != nullptr && each.lastMet &&
               each.lastMet->first == level;
    });
    if (objective == findings.thresholds.end()) {
        addMean(metric::p95);
    } else {
        const Threshold& threshold = objective->threshold;
        const QString source = !threshold.step.isEmpty()    ? threshold.step
                               : curve.workloads.size() > 1 ? threshold.workload
                                                            : threshold.probe;
        add(under(source.left(24), threshold.definition()->heading()), objective->lastMet->second);
    }
    addMean(metric::cpuMean);
    return figures;
}

} // namespace

Summary summaryOf(const RunRecord& run, const Findings& findings) {
    Summary summary{answerOf(run, findings)};
    if (const CurveFindings* weakest = findings.weakest()) {
        summary.figures = keyFiguresOf(*weakest);
        if (const auto level = weakest->knee.lastGood ? weakest->knee.lastGood : weakest->knee.firstBad) {
            summary.answer.detail = join({explainLevel(*level, weakest->curve.levelUnit), summary.answer.detail}, " ");
        }
    }
    const QList<Check>& checks = run.evidence.checks;
    if (const auto passed = std::ranges::count(checks, true, &Check::passed); passed < checks.size()) {
        summary.figures.prepend(
            {Text::tr("Checks passed"), {Phrase(Text::tr("%1 of %2"), passed, checks.size()), Cell::Tone::Bad}});
    }
    summary.figures.removeIf([](const KeyFigure& figure) { return figure.value.text.isEmpty(); });
    return summary;
}

Summary summaryOf(const Sizing& sizing) {
    Summary summary{sizingAnswer(sizing)};
    // A narrow window shortens this text, which must not hide that a figure is extrapolated.
    summary.answer.detail =
        join({summary.answer.detail, describeCertainty(sizing), describeRecommendation(sizing)}, " ");
    const SizingRow* row = sizing.request.demand || sizing.rows.isEmpty() ? sizing.recommended() : &sizing.rows.first();
    if (row == nullptr) {
        return summary;
    }
    if (row->nodes) {
        summary.figures.append({Text::tr("Nodes"), row->nodes});
    }
    if (row->serves > 0) {
        summary.figures.append({Text::tr("Each node holds"), Phrase(Text::tr("%1 %2"), row->serves,
                                                                    describe(sizing.request.demandIn(), sizing.unit))});
    }
    summary.figures.append({Text::tr("Limited by"), describeLimit(sizing, row->binding)});
    return summary;
}

} // namespace kneepoint
