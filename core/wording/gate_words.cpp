#include "core/wording/gate_words.h"

#include "core/common/text.h"
#include "core/wording/evidence_words.h"
#include "core/wording/figure_words.h"
#include "core/wording/trust_words.h"

namespace kneepoint {
namespace {

struct GateWording {
    Phrase operator()(gate::Gap gap) const {
        const std::array words{
            Text::tr("the run has no such row"),
            Text::tr("the run has no such step"),
            Text::tr("the run skipped this optional workload"),
            Text::tr("the baseline has no figure here that these limits gate"),
            Text::tr("it has no stages"),
            Text::tr("it lacks the loss or the throughput that was to be gated"),
            Text::tr("no level that both runs trust has the baseline's CPU; add a probe of the target"),
            Text::tr("it has no steps to gate"),
            Text::tr("the baseline's search held no level"),
            Text::tr("the run's profile has no such fall or reconnect storm")};
        return words.at(static_cast<std::size_t>(gap));
    }
    Phrase operator()(const gate::OtherUnit& seen) const {
        return {Text::tr("the run's level counts something else: %1"), describeLevel(seen.level, seen.unit)};
    }
    Phrase operator()(const gate::Untrusted& seen) const {
        return {seen.isBaseline ? Text::tr("the baseline's stage is not trusted (%1)")
                                : Text::tr("the stage is not trusted (%1)"),
                describeWithFlag(seen.issue)};
    }
    Phrase operator()(RunStatus status) const { return {Text::tr("its status is %1"), describeStatus(status)}; }
    Phrase operator()(const GateCheck& check) const {
        const MetricDef& definition = definitionOf(check.metric);
        if (!check.value) {
            return definition.occasion
                       ? Phrase(Text::tr("%1: never, where the baseline took %2 s"), definition.label, check.baseline)
                       : Phrase(Text::tr("%1 was not measured"), definition.label);
        }
        // It takes more digits to tell a figure from the limit that it has only just broken.
        const bool alike = formatNumber(check.value) == formatNumber(check.limit);
        const auto number = [&](double value) { return alike ? Phrase(formatExactly(value, 7)) : Phrase(value); };
        return {check.isMinimum() ? Text::tr("%1 is %2, below the limit of %3 (baseline %4)")
                                  : Text::tr("%1 is %2, above the limit of %3 (baseline %4)"),
                definition.heading(), number(*check.value), number(check.limit), check.baseline};
    }
    Phrase operator()(const CapacityCheck& check) const {
        const QString held = describeLevel(check.baseline, check.unit);
        return check.value ? Phrase(Text::tr("the baseline holds %1, and the run only %2"), held,
                                    describeLevel(*check.value, check.unit))
                           : Phrase(Text::tr("the baseline holds %1, and the run does not"), held);
    }
    Phrase operator()(const ThresholdResult& result) const {
        return {Text::tr("%1, a threshold that the baseline did not break here"), describe(result, false)};
    }
    Phrase operator()(const Check& check) const { return describeSetback(check); }
};

} // namespace

QString titleOf(const WorkloadOutline& workload, int level) {
    return Text::tr("%1 at %2")
        .arg(workload.name, describeLevel(level, workload.fixedLevel ? LevelUnit::Plain : workload.levelUnit));
}

QString titleOf(const GateRow& row) {
    using Subject = GateRow::Subject;
    switch (row.subject) {
    case Subject::Level:
        return titleOf(row.workload, *row.level);
    case Subject::Step:
        return Text::tr("step `%1` of %2").arg(row.name, titleOf(row.workload, *row.level));
    case Subject::Capacity:
        return Text::tr("the capacity of %1").arg(row.workload.name);
    case Subject::Knee:
        return Text::tr("the knee of %1").arg(row.workload.name);
    case Subject::CpuCost:
        return Text::tr("the CPU of %1 over its levels").arg(row.workload.name);
    case Subject::Recovery:
        return Text::tr("the recovery of %1").arg(titleOf(row.workload, *row.level));
    case Subject::Check:
        return row.level ? Text::tr("check `%1` at level %2").arg(row.name, QString::number(*row.level))
                         : Text::tr("check `%1`").arg(row.name);
    case Subject::Run:
        return Text::tr("the run");
    case Subject::Baseline:
        break;
    }
    return Text::tr("the baseline");
}

Phrases reasonsFor(const GateRow& row) {
    Phrases reasons;
    for (const gate::Failure& failure : row.failures) {
        reasons << std::visit(GateWording(), failure);
    }
    return reasons;
}

Phrase conclusionOf(const GateResult& result) {
    const auto count = static_cast<int>(result.rows.size());
    const auto failed = std::ranges::find_if(result.rows, [](const GateRow& row) { return !row.failures.isEmpty(); });
    if (failed == result.rows.end()) {
        return Text::tr("Passed: %n row(s) within the limits.", nullptr, count);
    }
    return {Text::tr("Failed: %1 of %n row(s). First, %2: %3.", nullptr, count), result.failedRows(), titleOf(*failed),
            reasonsFor(*failed).first()};
}

Phrase describeLimits(const GateResult& result) {
    const GateLimits& limits = result.limits;
    Phrases parts;
    if (result.byCapacity) {
        parts << (limits.throughputDropPercent
                      ? Phrase(Text::tr("capacity up to %1 % less"), limits.throughputDropPercent)
                      : Phrase(Text::tr("capacity within the search's precision")));
    }
    if (!result.byCapacity || limits.latencyFactor || limits.perStep) {
        parts << Phrase(Text::tr("latency up to %1 times the baseline's"), limits.latency());
    }
    parts << Phrase(Text::tr("errors up to the baseline's plus %1 %"), limits.errorMargin);
    if (limits.lossMargin) {
        parts << Phrase(Text::tr("loss up to the baseline's plus %1 %"), limits.lossMargin);
    }
    if (limits.throughputDropPercent && !result.byCapacity) {
        parts << Phrase(Text::tr("throughput up to %1 % less"), limits.throughputDropPercent);
    }
    if (limits.cpuFactor) {
        parts << Phrase(Text::tr("CPU per unit of work up to %1 times the baseline's"), limits.cpuFactor);
    }
    if (limits.perStep) {
        parts << Text::tr("each step on its own too");
    }
    if (std::ranges::count(result.rows, GateRow::Subject::Recovery, &GateRow::subject) > 0) {
        parts << Phrase(Text::tr("recovery up to %1 times the baseline's, or a second more"), limits.latency());
    }
    if (limits.knee) {
        parts << Text::tr("no lower knee");
    }
    return {Text::tr("Limits: %1."), join(parts, Text::tr(", "))};
}

Phrases notesOn(const GateResult& result, const RunRecord& run, const RunRecord& baseline) {
    Phrases notes;
    if (baseline.id == run.id && run.id != 0) {
        notes << Text::tr("The run is its own baseline.");
    }
    if (result.passed() && !result.gates(MetricRole::Latency)) {
        notes << Text::tr("The gate did not check any latency.");
    }
    if (std::ranges::any_of(result.rows, [](const GateRow& row) {
            return row.subject == GateRow::Subject::Knee && !row.capacity && row.failures.isEmpty();
        })) {
        notes << Text::tr("The baseline holds no level, so the gate did not check the knee.");
    }
    if (const QList<FigureRow>& rows = result.ungated; !rows.isEmpty()) {
        notes << Text::tr("The baseline lacks %n row(s) of the run, such as %1, so the gate did not check that.",
                          nullptr, static_cast<int>(rows.size()))
                     .arg(titleOf(rows.first().workload, rows.first().level));
    }
    if (result.hasUngatedRecovery) {
        notes << Text::tr("The baseline has no recovery time, so the gate did not check the run's. A stored or "
                          "exported run keeps that time, but a table in a document does not.");
    }
    if (const double ratio = result.ungatedCpuRatio.value_or(1); ratio >= GateLimits::usualLatencyFactor) {
        notes << Phrase(
            Text::tr(
                "CPU per unit of work is %1 times the baseline's. The gate checks that only if you give a CPU factor."),
            ratio);
    }
    if (run.host.contains("cpu") && baseline.host.contains("cpu") &&
        (run.host["cpu"] != baseline.host["cpu"] || run.host["cores"] != baseline.host["cores"])) {
        notes << Text::tr("The runs come from different hosts, which alone may explain a difference.");
    }
    notes += phrasesOf(run.warnings);
    for (const QString& warning : baseline.imported ? baseline.warnings : QStringList()) {
        notes << under(Text::tr("the baseline"), warning);
    }
    return notes;
}

} // namespace kneepoint
