#include "core/wording/figure_words.h"

#include "core/common/text.h"

namespace kneepoint {
namespace {

QString inSentence(const QString& label) {
    const bool acronym = label.size() > 1 && label[1].isUpper();
    return acronym ? label : QString(label.left(1).toLower() + label.mid(1));
}

Phrase withUnit(double value, const MetricDef* definition) {
    return join({Phrase(value), definition != nullptr ? definition->unitText() : QString()}, " ");
}

} // namespace

Phrase describeFigure(Metric metric, double value) {
    const MetricDef& definition = definitionOf(metric);
    return join({inSentence(definition.label), withUnit(value, &definition)}, " ");
}

QString describeSubject(const Threshold& threshold, bool namesWorkload) {
    const MetricDef* definition = threshold.definition();
    const QString figure = definition != nullptr ? inSentence(definition->label)
                           : threshold.status()  ? Text::tr("replies with status %1").arg(*threshold.status())
                                                 : threshold.metric;
    const QString source = threshold.step.isEmpty() ? threshold.probe : threshold.step;
    return under(namesWorkload ? threshold.workload : QString(),
                 source.isEmpty() ? figure : Text::tr("`%1` %2").arg(source, figure));
}

Phrase describeBounds(const Threshold& threshold) {
    const MetricDef* definition = threshold.definition();
    if (threshold.min && threshold.max) {
        return {Text::tr("%1 to %2"), threshold.min, withUnit(*threshold.max, definition)};
    }
    return {threshold.min ? Text::tr("at least %1") : Text::tr("at most %1"),
            withUnit(threshold.boundNear({}), definition)};
}

Phrase describeValue(const Threshold& threshold, double value, bool namesWorkload) {
    return {threshold.status() ? Text::tr("%1: %2") : Text::tr("%1 %2"), describeSubject(threshold, namesWorkload),
            withUnit(value, threshold.definition())};
}

Phrase describe(const ThresholdResult& result, bool namesWorkload) {
    const Threshold& threshold = result.threshold;
    if (!result.value) {
        return {threshold.occasion() && result.isBroken() ? Text::tr("%1: never")
                                                          : Text::tr("%1 could not be measured"),
                describeSubject(threshold, namesWorkload)};
    }
    const double bound = threshold.boundNear(result.value);
    const bool isMinimum = bound != threshold.max;
    if (result.isBroken() && formatNumber(bound) == formatNumber(result.value)) {
        return {isMinimum ? Text::tr("%1 just under its minimum of %2") : Text::tr("%1 just over its limit of %2"),
                describeSubject(threshold, namesWorkload), withUnit(bound, threshold.definition())};
    }
    return {isMinimum ? Text::tr("%1 (minimum %2)") : Text::tr("%1 (limit %2)"),
            describeValue(threshold, *result.value, namesWorkload), bound};
}

Phrase describe(const QList<StepSlowdown>& slowed) {
    constexpr qsizetype mostNamed = 3;
    if (slowed.isEmpty() || slowed.size() > mostNamed) {
        return {};
    }
    QStringList names;
    Phrases changes;
    for (const StepSlowdown& step : slowed) {
        names << step.step;
        changes << Phrase(Text::tr("%1 from %2 to %3 ms"), definitionOf(step.metric).label, step.fromMs, step.toMs);
    }
    return {Text::tr("Only %1 slowed: %2."), names.join(Text::tr(" and ")), join(changes, Text::tr(", "))};
}

QString describe(ResourceUse::Kind kind) {
    return QStringList{Text::tr("CPU, of its quota (cores)"),
                       Text::tr("Throttled periods (%)"),
                       Text::tr("Memory, of its limit (MiB)"),
                       Text::tr("Processes and threads"),
                       Text::tr("Open files"),
                       Text::tr("Database connections"),
                       Text::tr("Active sessions that wait for a lock"),
                       Text::tr("CPU of the machine (cores)"),
                       Text::tr("Memory of the machine (MiB)"),
                       Text::tr("Busiest load worker (%)"),
                       Text::tr("Busiest thread (%)"),
                       Text::tr("CPU, of the cores that it is pinned to"),
                       Text::tr("Network link (%)")}
        .at(static_cast<qsizetype>(kind));
}

} // namespace kneepoint
