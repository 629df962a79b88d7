#include "core/analysis/gate.h"

#include "core/analysis/findings.h"
#include "core/common/error.h"
#include "core/common/text.h"

namespace kneepoint {
namespace {

using enum Metric;

/// 187 × 1.1 must pass 205.7, whichever way the product was rounded.
constexpr double rounding = 1e-12;

/// Enough digits to tell a figure from the limit that it has just broken.
QString exactly(double value) {
    return QString::number(value, 'g', 7);
}

QString describeMiss(const GateCheck& check) {
    const MetricInfo& info = infoOf(check.metric);
    if (!check.value) {
        return Text::tr("%1 was not measured").arg(info.label);
    }
    const bool alike = formatNumber(check.value) == formatNumber(check.limit);
    const auto number = [&](double value) { return alike ? exactly(value) : formatNumber(value); };
    return (check.metric == Throughput ? Text::tr("%1 is %2, below the limit of %3 (baseline %4)")
                                       : Text::tr("%1 is %2, above the limit of %3 (baseline %4)"))
        .arg(info.heading(), number(*check.value), number(check.limit), formatNumber(check.baseline));
}

void addFailureChecks(QList<GateCheck>& checks, const Figures& before, Figures now, double margin) {
    if (!now[FailedPercent] && before[FailedPercent] && now[ErrorPercent] && now[Non2xxPercent]) {
        now.set(FailedPercent, *now[ErrorPercent] + *now[Non2xxPercent]);
    }
    constexpr std::array failures{ErrorPercent,          Non2xxPercent,     FailedPercent,       FailedCheckPercent,
                                  ConnectFailurePercent, DisconnectPercent, FailedJourneyPercent};
    double worst = 0;
    for (const Metric metric : failures) {
        worst = std::max(worst, before[metric].value_or(0));
    }
    for (const Metric metric : failures) {
        const bool covered = metric == FailedPercent
                                 ? before[ErrorPercent] && before[Non2xxPercent]
                                 : (metric == ErrorPercent || metric == Non2xxPercent) && before[FailedPercent];
        // A kind of failure for which the baseline has no column must not get through for that.
        if (before[metric] || (!covered && now[metric] > 0)) {
            checks.append(
                {metric, before[metric].value_or(worst), before[metric].value_or(worst) + margin, now[metric]});
        }
    }
}

QList<GateCheck> checksOf(const FigureRow& baseline, const FigureRow& row, const GateLimits& limits) {
    const Figures& before = baseline.figures;
    // A stream's only latency is that of its first event, and its events come at the server's own pace.
    const bool stream = baseline.workload.kind == u"sse" || row.workload.kind == u"sse";
    QList<GateCheck> checks;
    if (const Metric latency = before[P95] ? P95 : P99; before[latency] && !stream) {
        checks.append({latency, *before[latency], *before[latency] * limits.latencyFactor, row.figures[latency]});
    }
    addFailureChecks(checks, before, row.figures, limits.errorMargin);
    for (const Metric loss : {LossPercent, DiscardPercent, TracksMissingPercent}) {
        if (before[loss] && limits.lossMargin) {
            checks.append({loss, *before[loss], *before[loss] + *limits.lossMargin, row.figures[loss]});
        }
    }
    if (before[Throughput] && limits.throughputDropPercent && !stream) {
        checks.append({Throughput, *before[Throughput], *before[Throughput] * (1 - *limits.throughputDropPercent / 100),
                       row.figures[Throughput]});
    }
    return checks;
}

/// Why the two rows cannot be compared, or an empty string.
QString obstacleTo(const FigureRow& baseline, const FigureRow& row) {
    const std::array units{baseline.workload.levelUnit, row.workload.levelUnit};
    const auto countsSenders = [](LevelUnit unit) { return waitsForReplies(unit) || unit == LevelUnit::Clients; };
    if (units[0] != units[1] && std::ranges::count(units, LevelUnit::Plain) == 0 &&
        !std::ranges::all_of(units, countsSenders)) {
        return Text::tr("the run's level counts something else: %1").arg(describeLevel(row.level, units[1]));
    }
    if (!baseline.distrust.isEmpty()) {
        return Text::tr("the baseline's stage is not trusted (%1)").arg(baseline.distrust);
    }
    return row.distrust.isEmpty() ? QString() : Text::tr("the stage is not trusted (%1)").arg(row.distrust);
}

GateRow judge(const FigureRow& baseline, const FigureRow& row, const GateLimits& limits) {
    GateRow judged{baseline.title(), baseline.workload.name, baseline.level};
    if (const QString obstacle = obstacleTo(baseline, row); !obstacle.isEmpty()) {
        judged.failures << obstacle;
        return judged;
    }
    judged.checks = checksOf(baseline, row, limits);
    for (const GateCheck& check : std::as_const(judged.checks)) {
        if (!check.passed()) {
            judged.failures << describeMiss(check);
        }
    }
    if (judged.checks.isEmpty()) {
        judged.failures << Text::tr("the baseline has no figure here that these limits gate");
    }
    return judged;
}

void addKneeRows(GateResult& result, const RunRecord& run, const RunRecord& baseline) {
    const Findings now = analyse(run);
    for (const CurveFindings& before : analyse(baseline).curves) {
        const QString name = counterpartOf(before.curve.workloads.value(0).name, baseline, run);
        const auto curve = std::ranges::find_if(now.curves, [&](const CurveFindings& each) {
            return std::ranges::count(each.curve.workloads, name, &WorkloadOutline::name) > 0;
        });
        GateRow& row =
            result.rows.emplace_back(GateRow{Text::tr("the knee of %1").arg(before.curve.workloads.value(0).name),
                                             before.curve.workloads.value(0).name});
        if (before.knee.lastGood && (curve == now.curves.end() || curve->knee.lastGood < before.knee.lastGood)) {
            row.failures << Text::tr("the baseline holds %1, and the run does not")
                                .arg(describeLevel(*before.knee.lastGood, before.curve.levelUnit));
        }
    }
}

void addRunRows(GateResult& result, const RunRecord& run) {
    const auto fail = [&](const QString& title, const QString& why) {
        result.rows.prepend({.title = title, .failures = {why}});
    };
    const auto gates = [&](const QList<Metric>& metrics) {
        return std::ranges::any_of(result.rows, [&](const GateRow& row) {
            return std::ranges::any_of(row.checks,
                                       [&](const GateCheck& check) { return metrics.contains(check.metric); });
        });
    };
    if (result.rows.isEmpty()) {
        fail(Text::tr("the baseline"), Text::tr("it has no stages"));
    } else if (result.passed() && ((result.limits.lossMargin && !gates({LossPercent, DiscardPercent})) ||
                                   (result.limits.throughputDropPercent && !gates({Throughput})))) {
        fail(Text::tr("the baseline"), Text::tr("it lacks the loss or the throughput that was to be gated"));
    } else if (result.passed() && !gates({P95, P99})) {
        result.notes << Text::tr("No latency was gated.");
    }
    if (run.stages.isEmpty()) {
        fail(Text::tr("the run"), Text::tr("it has no stages"));
    } else if (run.status != RunStatus::Finished) {
        fail(Text::tr("the run"), Text::tr("its status is %1").arg(describeStatus(run.status)));
    }
}

} // namespace

bool GateCheck::passed() const {
    return value && (metric == Throughput ? *value >= limit * (1 - rounding) : *value <= limit * (1 + rounding));
}

qsizetype GateResult::failedRows() const {
    return std::ranges::count_if(rows, [](const GateRow& row) { return !row.failures.isEmpty(); });
}

QString GateResult::conclusion() const {
    const auto count = static_cast<int>(rows.size());
    const auto failed = std::ranges::find_if(rows, [](const GateRow& row) { return !row.failures.isEmpty(); });
    if (failed == rows.end()) {
        return Text::tr("Passed: %n row(s) within the limits.", nullptr, count);
    }
    return Text::tr("Failed: %1 of %n row(s). First, %2: %3.", nullptr, count)
        .arg(QString::number(failedRows()), failed->title, failed->failures.first());
}

std::optional<double> GateResult::worstLatencyRatio() const {
    std::optional<double> worst;
    for (const GateRow& row : rows) {
        for (const GateCheck& check : row.checks) {
            if ((check.metric == P95 || check.metric == P99) && check.value && check.baseline > 0) {
                worst = std::max(worst.value_or(0), *check.value / check.baseline);
            }
        }
    }
    return worst;
}

QString counterpartOf(const QString& name, const RunRecord& baseline, const RunRecord& run) {
    const QList<WorkloadOutline>& workloads = run.outline.workloads;
    for (const auto letterCase : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const WorkloadOutline& workload : workloads) {
            if (workload.name.compare(name, letterCase) == 0) {
                return workload.name;
            }
        }
    }
    const auto isUnnamed = [](const RunRecord& each) {
        return each.experimentText.isEmpty() && each.outline.workloads.first().name == QLatin1String(unnamedWorkload);
    };
    const bool alone = workloads.size() == 1 && baseline.outline.workloads.size() == 1;
    return alone && (isUnnamed(run) || isUnnamed(baseline)) ? workloads.first().name : QString();
}

GateResult gateRun(const RunRecord& run, const RunRecord& baseline, const GateLimits& limits) {
    const double drop = limits.throughputDropPercent.value_or(0);
    if (limits.latencyFactor <= 0 || limits.errorMargin < 0 || limits.lossMargin.value_or(0) < 0 || drop < 0 ||
        drop > 100) {
        throw InputError(
            Text::tr("The latency factor must be above zero, margins not below it, and a drop from 0 to 100 %."));
    }
    GateResult result{limits};
    QList<FigureRow> rows = figureRowsOf(run);
    for (const FigureRow& before : figureRowsOf(baseline)) {
        const QString name = counterpartOf(before.workload.name, baseline, run);
        const auto row = std::ranges::find_if(
            rows, [&](const FigureRow& each) { return each.workload.name == name && each.level == before.level; });
        if (row != rows.end()) {
            result.rows << judge(before, *row, limits);
            rows.erase(row);
        } else {
            result.rows.append({before.title(),
                                before.workload.name,
                                before.level,
                                {},
                                {run.outline.skippedWorkloads.contains(before.workload.name)
                                     ? Text::tr("the run skipped this optional workload")
                                     : Text::tr("the run has no such row")}});
        }
    }
    if (limits.knee) {
        addKneeRows(result, run, baseline);
    }
    addRunRows(result, run);
    if (!rows.isEmpty()) {
        result.notes << Text::tr("%n row(s) of the run, such as %1, had no baseline and went ungated.", nullptr,
                                 static_cast<int>(rows.size()))
                            .arg(rows.first().title());
    }
    if (run.host.contains("cpu") && baseline.host.contains("cpu") &&
        (run.host["cpu"] != baseline.host["cpu"] || run.host["cores"] != baseline.host["cores"])) {
        result.notes << Text::tr("The runs come from different hosts, which alone may explain a difference.");
    }
    result.notes += run.warnings;
    for (const QString& warning : baseline.imported ? baseline.warnings : QStringList()) {
        result.notes << Text::tr("%1: %2").arg(Text::tr("the baseline"), warning);
    }
    return result;
}

} // namespace kneepoint
