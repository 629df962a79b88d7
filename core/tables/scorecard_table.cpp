#include "core/tables/scorecard_table.h"

#include "core/analysis/statistics.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/wording/bottleneck_words.h"
#include "core/wording/conclusion.h"

namespace kneepoint {
namespace {

struct ScoreFigures {
    const CurveFindings* findings = nullptr;
    /// p95 and CPU per unit are taken at the scorecard's common level.
    std::optional<double> p95;
    std::optional<double> cpuPerUnit;
    std::optional<double> peakThroughput;
    /// The number of thresholds that the run met, up to the highest level that any of the runs holds.
    qsizetype thresholdsMet = 0;
};

int highestHeld(const Comparison& comparison, const Scorecard& card) {
    int highest = 0;
    for (const Score& score : card.scores) {
        highest = std::max(highest, comparison.findings[score.run].curves[score.curve].knee.lastGood.value_or(0));
    }
    return highest;
}

/// A run that stopped early was judged only as far as it went.
int highestJudged(const Comparison& comparison, const Scorecard& card, const Curve& curve) {
    const QList<CurvePoint> points = curve.trustedPoints();
    return points.isEmpty() ? 0 : std::clamp(highestHeld(comparison, card), points.first().level, points.last().level);
}

/// One threshold of the file has a history for each workload, and a limit on errors one for each kind of error.
bool isMetUpTo(int level, const Threshold& written, const CurveFindings& findings) {
    const auto rolesOf = [](const Threshold& each) {
        return each.isLimit ? each.definition()->roles & (MetricRole::Error | MetricRole::Loss) : MetricRoles();
    };
    QList<ThresholdHistory> histories = findings.thresholds;
    histories.removeIf([&](const ThresholdHistory& history) {
        const Threshold& judged = history.threshold;
        return judged.min != written.min || judged.max != written.max || judged.step != written.step ||
               (!written.workload.isEmpty() && judged.workload != written.workload) ||
               (!written.probe.isEmpty() && judged.probe != written.probe) ||
               (judged.metric != written.metric && !(rolesOf(judged) & rolesOf(written)));
    });
    return std::ranges::any_of(histories, [](const ThresholdHistory& each) { return each.lastMet.has_value(); }) &&
           std::ranges::none_of(histories, [&](const ThresholdHistory& each) {
               return each.firstBroken && (!each.lastMet || each.firstBroken->first <= level);
           });
}

ScoreFigures figuresOf(const Comparison& comparison, const Scorecard& card, const Score& score) {
    const CurveFindings& findings = comparison.findings[score.run].curves[score.curve];
    const Curve& curve = findings.curve;
    const auto figureAt = [&](std::optional<int> level, Metric metric) {
        return level ? mean(samplesOf(curve.at(*level).trusted, curve.measure(metric))) : std::nullopt;
    };
    std::optional<double> peak;
    for (const CurvePoint& point : curve.points) {
        peak = std::max(peak, figureAt(point.level, deliveryOf(curve.levelUnit)));
    }
    return {&findings, figureAt(card.commonLevel, metric::p95), figureAt(card.commonLevel, metric::cpuPerUnit), peak,
            std::ranges::count_if(curve.thresholds, [&](const Threshold& threshold) {
                return isMetUpTo(highestJudged(comparison, card, curve), threshold, findings);
            })};
}

/// Describes the settings that differ from the first run's. `inputTable` lists all differences, including hosts and
/// versions.
QString describeChanges(const Comparison& comparison, qsizetype run) {
    constexpr qsizetype mostChanges = 3;
    constexpr qsizetype longestValue = 40;
    QStringList changes;
    for (const InputDifference& input : comparison.inputs) {
        const QString& value = input.values[run];
        if (value != input.values.first() && input.key != u"name" && !input.key.startsWith("host.") &&
            !input.key.startsWith("version.")) {
            changes << (value.isEmpty()               ? Text::tr("no %1").arg(input.key)
                        : value.size() > longestValue ? input.key
                                                      : Text::tr("%1 = %2").arg(input.key, value.simplified()));
        }
    }
    const QString shown = changes.mid(0, mostChanges).join("; ");
    return changes.size() > mostChanges
               ? Text::tr("%1; %2 more").arg(shown, QString::number(changes.size() - mostChanges))
               : shown;
}

} // namespace

Table scorecardTable(const Comparison& comparison) {
    Table table{
        {{Text::tr("Workload")},
         {Text::tr("Rank"), {}, Text::tr("Runs that cannot be told apart share a rank.")},
         {Text::tr("Run", "a noun")},
         {Text::tr("Capacity"), {}, Text::tr("The highest level that this run passed.")},
         {Text::tr("Degrades at"),
          {},
          Text::tr("The first level that this run did not pass. Its true capacity lies between the two.")},
         {Text::tr("Limited by")},
         {Text::tr("Peak (per s)"),
          {},
          Text::tr("The most successes a second at any trusted level: journeys if the level counts those, and "
                   "otherwise requests.")},
         {Text::tr("At level"),
          {},
          Text::tr("The highest level that every run measured and passed. The figures beside it are from that level.")},
         {definitionOf(metric::p95).heading(), {}, Text::tr("Measured at the level in the column “At level”.")},
         {Text::tr("CPU (ms)"), {}, Text::tr("CPU time for each unit of work, at that level.")},
         {Text::tr("Thresholds met"),
          {},
          Text::tr("The thresholds that this run met, up to the highest level that any of the runs holds.")},
         {Text::tr("Changed"), {}, Text::tr("The settings that differ from the baseline's.")}},
        {}};
    for (const Scorecard& card : comparison.scorecards) {
        for (const Score& score : card.scores) {
            const ScoreFigures figures = figuresOf(comparison, card, score);
            const CurveFindings& findings = *figures.findings;
            const bool wins = card.win && card.win->better == score.run;
            table.rows.append(
                {card.turn,
                 score.rank ? Cell(*score.rank)
                            : Cell(findings.curve.trustedPoints().isEmpty() ? Text::tr("not trusted")
                                                                            : Text::tr("no conclusion"),
                                   Cell::Tone::Doubtful),
                 {comparison.runs[score.run].title(), wins ? Cell::Tone::Good : Cell::Tone::Plain},
                 describeCapacity(findings),
                 findings.knee.firstBad ? Cell(*findings.knee.firstBad) : Cell(),
                 findings.bottleneck ? nameOf(*findings.bottleneck) : Phrase(),
                 figures.peakThroughput,
                 card.commonLevel ? Cell(*card.commonLevel) : Cell(),
                 figures.p95,
                 figures.cpuPerUnit,
                 findings.curve.thresholds.isEmpty() || !score.rank
                     ? Phrase()
                     : Phrase(Text::tr("%1 of %2 up to %3"), figures.thresholdsMet, findings.curve.thresholds.size(),
                              highestJudged(comparison, card, findings.curve)),
                 describeChanges(comparison, score.run)});
        }
    }
    table.dropEmptyColumns();
    return table;
}

QJsonArray scorecardsToJson(const Comparison& comparison) {
    return toJsonArray(comparison.scorecards, [&](const Scorecard& card) {
        const auto scoreToJson = [&](const Score& score) {
            const ScoreFigures figures = figuresOf(comparison, card, score);
            return QJsonObject{{"run", comparison.runs[score.run].id},
                               {"rank", orNull(score.rank)},
                               {"last_good", orNull(figures.findings->knee.lastGood)},
                               {"first_bad", orNull(figures.findings->knee.firstBad)},
                               {"peak_throughput", orNull(figures.peakThroughput)},
                               {metric::p95.name(), orNull(figures.p95)},
                               {metric::cpuPerUnit.name(), orNull(figures.cpuPerUnit)},
                               {"thresholds", figures.findings->curve.thresholds.size()},
                               {"thresholds_met", figures.thresholdsMet}};
        };
        return QJsonObject{{"turn", textOrNull(card.turn)},
                           {"best", card.win ? QJsonValue(comparison.runs[card.win->better].id) : QJsonValue()},
                           {"common_level", orNull(card.commonLevel)},
                           {"rows", toJsonArray(card.scores, scoreToJson)}};
    });
}

} // namespace kneepoint
