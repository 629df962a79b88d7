#include "core/tables/comparison_tables.h"

#include "core/common/text.h"

namespace kneepoint {
namespace {

Cell withMargin(double value, std::optional<double> margin, bool sign = false) {
    Cell cell(value);
    cell.text = Phrase(sign && value > 0 ? "+%1" : "%1", value);
    if (margin) {
        cell.text = Phrase(Text::tr("%1 ± %2"), cell.text, margin);
    }
    return cell;
}

Cell estimateCell(const std::optional<Estimate>& estimate) {
    Cell cell = estimate ? withMargin(estimate->mean, estimate->margin) : Cell();
    cell.tone = estimate && !estimate->trusted ? Cell::Tone::Doubtful : Cell::Tone::Plain;
    return cell;
}

Cell readingCell(const Difference& difference) {
    if (definitionOf(difference.metric).occasion && (!difference.baseline || !difference.other)) {
        return {difference.baseline || difference.other ? Text::tr("never in one run")
                                                        : Text::tr("never in either run"),
                difference.other ? Cell::Tone::Good : Cell::Tone::Bad};
    }
    if (!difference.change) {
        return {difference.baseline && difference.other ? Text::tr("not trusted") : Text::tr("in one run only"),
                Cell::Tone::Doubtful};
    }
    if (difference.change == Change::NoiseUnknown || difference.change == Change::NoClearDifference) {
        return difference.change == Change::NoiseUnknown ? Text::tr("noise unknown") : Text::tr("no clear difference");
    }
    const bool higher = difference.change == Change::Higher;
    return {higher ? Text::tr("higher") : Text::tr("lower"),
            higher == (definitionOf(difference.metric).worse == Direction::Lower) ? Cell::Tone::Good : Cell::Tone::Bad};
}

bool isWanted(const Difference& difference, DifferencesOf wanted) {
    if (wanted == DifferencesOf::ChangedSteps && difference.change != Change::Higher &&
        difference.change != Change::Lower) {
        return false;
    }
    return difference.step.isEmpty() == (wanted == DifferencesOf::Workloads);
}

} // namespace

Table differenceTable(const Comparison& comparison, DifferencesOf wanted) {
    const bool pair = comparison.runs.size() == 2;
    const auto idOf = [&](qsizetype run) { return QStringLiteral("#%1").arg(comparison.runs.value(run).id); };
    const bool oneWorkload = comparison.runs.value(0).outline.workloads.size() <= 1;
    Table table{{{Text::tr("Run", "a noun")},
                 {Text::tr("Workload")},
                 {Text::tr("Step")},
                 {Text::tr("Figure")},
                 {Text::tr("Level")},
                 {idOf(0)},
                 {pair ? idOf(1) : Text::tr("This run")},
                 {Text::tr("Difference")},
                 {Text::tr("Difference (%)")},
                 {Text::tr("Conclusion")}},
                {}};
    for (const Difference& difference : comparison.differences) {
        if (isWanted(difference, wanted)) {
            table.rows.append({pair ? QString() : comparison.runs[difference.run].title(),
                               oneWorkload ? QString() : difference.workload, difference.step,
                               definitionOf(difference.metric).heading(), static_cast<double>(difference.level),
                               estimateCell(difference.baseline), estimateCell(difference.other),
                               difference.amount ? withMargin(*difference.amount, difference.margin, true) : Cell(),
                               difference.percent ? withMargin(*difference.percent, {}, true) : Cell(),
                               readingCell(difference)});
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table fullDifferenceTable(const Comparison& comparison) {
    Table table;
    for (const QString key : {"baseline_run", "run", "workload", "metric", "level", "baseline", "other", "difference",
                              "margin", "percent", "trusted", "reading", "step"}) {
        table.columns.append({key, key});
    }
    const auto mean = [](const std::optional<Estimate>& estimate) { return estimate ? Cell(estimate->mean) : Cell(); };
    for (const Difference& each : comparison.differences) {
        const bool trusted = each.baseline.value_or(Estimate()).trusted && each.other.value_or(Estimate()).trusted;
        table.rows.append({comparison.runs.first().title(), comparison.runs[each.run].title(), each.workload,
                           each.metric.name(), static_cast<double>(each.level), mean(each.baseline), mean(each.other),
                           each.amount, each.margin, each.percent, QString(trusted ? "true" : "false"),
                           each.change ? changeName(*each.change) : QString(), each.step});
    }
    return table;
}

Table inputTable(const Comparison& comparison) {
    Table table{{{Text::tr("Input")}}, {}};
    for (const RunRecord& run : comparison.runs) {
        table.columns.append({run.title()});
    }
    for (const InputDifference& input : comparison.inputs) {
        QList<Cell> row{input.key};
        for (const QString& value : input.values) {
            row << value;
        }
        table.rows << row;
    }
    return table;
}

} // namespace kneepoint
