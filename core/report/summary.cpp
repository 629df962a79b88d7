#include "core/report/summary.h"

#include "core/charts/load_charts.h"
#include "core/common/text.h"
#include "core/tables/sizing_answer.h"
#include "core/wording/conclusion.h"
#include "core/wording/figure_words.h"

namespace kneepoint {
namespace {

/// The summary names only a few thresholds, because a later table lists them all.
constexpr qsizetype mostThresholdsNamed = 5;

Phrase listOf(Phrases items) {
    if (const qsizetype more = items.size() - mostThresholdsNamed; more > 0) {
        items = items.first(mostThresholdsNamed) << Phrase(Text::tr("and %1 more"), more);
    }
    return join(items, Text::tr("; "));
}

void addThresholds(Report& report, const Findings& findings) {
    Phrases met;
    Phrases missed;
    for (const CurveFindings& each : findings.curves) {
        for (const ThresholdHistory& history : each.thresholds) {
            const Phrase rule(
                Text::tr("%1 %2"),
                describeSubject(history.threshold, findings.curves.size() > 1 || each.curve.workloads.size() > 1),
                describeBounds(history.threshold));
            if (history.threshold.occasion()) {
                (history.firstBroken ? missed : met) << rule;
            } else if (history.firstBroken) {
                missed << Phrase(Text::tr("%1, from %2"), rule,
                                 describeLevel(history.firstBroken->first, each.curve.levelUnit));
            } else if (history.lastMet) {
                met << Phrase(Text::tr("%1, up to %2"), rule,
                              describeLevel(history.lastMet->first, each.curve.levelUnit));
            }
        }
    }
    report.facts.append({{Text::tr("Thresholds missed"), listOf(missed)}, {Text::tr("Thresholds met"), listOf(met)}});
    if (!findings.curves.isEmpty() && findings.curves.first().curve.thresholds.isEmpty()) {
        report.facts.append(
            {Text::tr("Thresholds"), Text::tr("None were set, so a load counts as too much once the service "
                                              "fails, slows sharply or falls behind.")});
    }
}

Phrase describeTrust(const Findings& findings) {
    const CurveFindings* weakest = findings.weakest();
    if (weakest == nullptr || !weakest->knee.firstBad) {
        return {};
    }
    return weakest->knee.confirmed ? Text::tr("The overload was seen in more than one stage.")
                                   : Text::tr("The overload was seen in one stage only.");
}

/// Charts two metrics against the load, preferring throughput (or loss) and a metric that broke its threshold.
ReportSection degradationOf(const Comparison& alone) {
    ReportSection section{.heading = Text::tr("As the load rises"), .endsPage = true};
    const CurveFindings* weakest = alone.findings.first().weakest();
    if (weakest == nullptr || weakest->curve.points.size() < 2) {
        return section;
    }
    const Curve& curve = weakest->curve;
    const LoadCharts charts(alone, curve.turn);
    const QList<Metric> measured = charts.measured();
    QList<Metric> wanted{curve.workUnit == WorkUnit::Requests ? deliveryOf(curve.levelUnit) : metric::lossPercent};
    for (const ThresholdHistory& history : weakest->thresholds) {
        if (history.firstBroken && history.threshold.step.isEmpty() && history.threshold.definition() != nullptr) {
            wanted << history.threshold.definition()->metric;
        }
    }
    QList<Metric> shown;
    for (const Metric each : wanted + QList{metric::p95, metric::cpuMean, metric::units}) {
        if (measured.contains(each) && !shown.contains(each) && shown.size() < 2) {
            shown << each;
            section.charts << charts.plot(each);
        }
    }
    return section;
}

} // namespace

Report summaryOf(const Comparison& alone, const std::optional<Sizing>& sizing) {
    const RunRecord& run = alone.runs.first();
    const Findings& findings = alone.findings.first();
    const bool sized = sizing && !sizing->rows.isEmpty();
    const bool asked = sized && sizing->request.demand;
    const QStringList measured = conclusionOf(run, findings).text().split('\n') << run.message;
    Report report{run.title(), asked ? QStringList{sizingConclusion(*sizing)} : measured};
    report.conclusion.removeAll(QString());
    const QString date = run.startedAt.toUTC().date().toString(Qt::ISODate);
    report.facts.append({Text::tr("Service"), run.experimentText.isEmpty()
                                                  ? Text::tr("%1, imported on %2").arg(run.name, date)
                                                  : Text::tr("%1, tested on %2").arg(run.name, date)});
    if (asked) {
        report.facts.append({{Text::tr("The plan"), describeRecommendation(*sizing)},
                             {Text::tr("What the test found"), measured.join(' ').trimmed()}});
    } else if (sized) {
        report.facts.append({Text::tr("Hardware"), sizingConclusion(*sizing)});
    }
    addThresholds(report, findings);
    report.facts.append({Text::tr("How sure it is"),
                         join({sized ? describeCertainty(*sizing) : Phrase(), describeTrust(findings)}, " ")});
    report.facts.removeIf([](const auto& fact) { return fact.second.isEmpty(); });
    if (const ReportSection curve = degradationOf(alone); !curve.charts.isEmpty()) {
        report.sections << curve;
    }
    return report;
}

} // namespace kneepoint
