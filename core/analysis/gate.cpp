#include "core/analysis/gate.h"

#include "core/analysis/cpu_cost.h"
#include "core/analysis/gate_checks.h"
#include "core/common/error.h"
#include "core/common/text.h"

#include <cmath>

namespace kneepoint {
namespace {

using gate::Gap;
using Subject = GateRow::Subject;

/// This tolerance lets 205.7 pass a limit of 187 × 1.1, whichever way the product was rounded.
constexpr double rounding = 1e-12;

void setChecks(GateRow& row, const QList<GateCheck>& checks) {
    row.checks = checks;
    for (const GateCheck& check : checks) {
        if (!check.passed()) {
            row.failures.append(check);
        }
    }
    if (checks.isEmpty()) {
        row.failures.append(Gap::NothingToGate);
    }
}

/// Returns the thresholds that at least half of the stages break.
QList<ThresholdResult> brokenIn(const QList<AssessedStage>& stages, const RunOutline& outline) {
    QList<ThresholdResult> all;
    for (const AssessedStage& stage : stages) {
        std::ranges::copy_if(checkThresholds(stage.result, outline), std::back_inserter(all),
                             &ThresholdResult::isBroken);
    }
    QList<ThresholdResult> usual;
    for (const ThresholdResult& result : std::as_const(all)) {
        if (2 * std::ranges::count(all, result.threshold, &ThresholdResult::threshold) >= stages.size() &&
            std::ranges::count(usual, result.threshold, &ThresholdResult::threshold) == 0) {
            usual << result;
        }
    }
    return usual;
}

/// Returns the knee's precision in percent. A ramp's slices are brief, so its knee can move by one slice or by a tenth.
double precisionOf(const CurveFindings& findings, const RunRecord& run) {
    constexpr double ofARamp = 10;
    const Knee& knee = findings.knee;
    if (run.outline.search || !findings.curve.isRamp()) {
        return run.outline.search.value_or(SearchSpec()).precisionPercent;
    }
    const double width = knee.lastGood && knee.firstBad ? *knee.firstBad - knee.healthyLevels.last() + 1 : 0;
    return width < knee.lastGood ? std::max(ofARamp, 100 * width / (*knee.lastGood - width)) : ofARamp;
}

/// A run that was not refined cannot show that it holds a level between its own. It has to hold the baseline's highest
/// planned level, and must not degrade at a level that the baseline holds.
std::optional<int> levelToHold(const CurveFindings& baseline, const CurveFindings* run) {
    if (run != nullptr && run->knee.firstBad && run->knee.firstBad <= baseline.knee.lastGood) {
        return baseline.knee.lastGood;
    }
    QList<int> levels = baseline.knee.healthyLevels;
    levels.removeIf([&](int level) { return baseline.curve.at(level).isRefinement(); });
    return levels.isEmpty() ? std::nullopt : std::optional(levels.last());
}

class Gatekeeper {
public:
    Gatekeeper(const RunRecord& run, const RunRecord& baseline, const GateLimits& limits)
        : m_run(run), m_baseline(baseline), m_now(analyse(run)), m_before(analyse(baseline)),
          m_result{limits,
                   {},
                   figureRowsOf(run),
                   baseline.outline.search ||
                       std::ranges::any_of(m_before.curves, &Curve::isRamp, &CurveFindings::curve)} {}

    GateResult judge() {
        for (const FigureRow& row : figureRowsOf(m_baseline, Gaps::AreSkipped)) {
            if (!row.isRefinement) {
                addLevel(row);
            }
        }
        for (const CurveFindings& curve : m_before.curves) {
            addCurve(curve);
            addOccasions(curve.curve, metric::recoveryWatched);
            addOccasions(curve.curve, metric::stormClients);
        }
        requireWhatWasAsked();
        addChecks();
        // The conclusion names the first failure, which should be one of the whole workload if there is any.
        std::ranges::stable_sort(m_result.rows, {}, [](const GateRow& row) { return row.subject == Subject::Step; });
        if (m_run.stages.isEmpty()) {
            fail(Subject::Run, Gap::NoStages);
        } else if (m_run.status != RunStatus::Finished) {
            fail(Subject::Run, m_run.status);
        }
        m_result.ungated.removeIf([this](const FigureRow& row) { return m_result.byCapacity || row.isRefinement; });
        for (const CurveFindings& now : m_now.curves) {
            const bool hasWaits = std::ranges::any_of(now.curve.aftermath, [](const AssessedStage& stage) {
                return stage.result.header.falls() || stage.result.header.part.value_or(ProfilePart()).reconnects;
            });
            m_result.hasUngatedRecovery =
                m_result.hasUngatedRecovery ||
                (hasWaits && std::ranges::count(m_result.rows, Subject::Recovery, &GateRow::subject) == 0);
        }
        return m_result;
    }

private:
    void fail(Subject subject, const gate::Failure& failure) {
        m_result.rows.prepend({.subject = subject, .failures = {failure}});
    }

    [[nodiscard]] static const CurveFindings* curveWith(const QString& workload, const Findings& findings) {
        const auto found = std::ranges::find_if(findings.curves, [&](const CurveFindings& each) {
            return std::ranges::count(each.curve.workloads, workload, &WorkloadOutline::name) > 0;
        });
        return found == findings.curves.end() ? nullptr : &*found;
    }

    /// Two searches share only their first levels, if any. Near the knee, every figure is too unsteady to gate.
    [[nodiscard]] bool isWellBelowKnee(const FigureRow& before) const {
        const Knee& knee = curveWith(before.workload.name, m_before)->knee;
        return knee.healthyLevels.contains(before.level) && (!knee.firstBad || 4 * before.level <= 3 * *knee.lastGood);
    }

    void addLevel(const FigureRow& before) {
        const QString name = counterpartOf(before.workload.name, m_baseline, m_run);
        QList<FigureRow>& rows = m_result.ungated;
        const auto found = std::ranges::find_if(
            rows, [&](const FigureRow& each) { return each.workload.name == name && each.level == before.level; });
        // A slice of a ramp is too brief to be gated on its own.
        const bool isSlice = !before.stages.isEmpty() && before.stages.first().result.header.isSlice();
        if (m_result.byCapacity && (isSlice || found == rows.end() || found->distrust || !isWellBelowKnee(before))) {
            return;
        }
        GateRow& row = m_result.rows.emplace_back(GateRow{Subject::Level, before.workload, before.level});
        if (found == rows.end()) {
            row.failures.append(m_run.outline.skippedWorkloads.contains(before.workload.name) ? Gap::WorkloadSkipped
                                                                                              : Gap::NoSuchRow);
            return;
        }
        const FigureRow now = rows.takeAt(found - rows.begin());
        if (!countAlike(before.workload.levelUnit, now.workload.levelUnit)) {
            row.failures.append(gate::OtherUnit{now.level, now.workload.levelUnit});
        } else if (requireTrust(row, before, now)) {
            QList<GateCheck> checks = levelChecks(before, now, m_result.limits);
            // Against a search, the capacity row covers a drop in throughput, and latency is gated only on request.
            checks.removeIf([&](const GateCheck& check) {
                return m_result.byCapacity &&
                       (check.isMinimum() ||
                        (definitionOf(check.metric).has(MetricRole::Latency) && !m_result.limits.latencyFactor));
            });
            setChecks(row, checks);
            addThresholds(row, before, now);
            addSteps(before, now);
        }
    }

    /// A capacity test breaks its thresholds on purpose, so a row fails only on a threshold that the baseline did not
    /// break at that level.
    void addThresholds(GateRow& row, const FigureRow& before, const FigureRow& now) const {
        RunOutline outline = m_run.outline;
        outline.thresholds.removeIf([](const Threshold& threshold) { return threshold.isLimit; });
        for (const ThresholdResult& result : brokenIn(now.stages, outline)) {
            if (result.threshold.isOnProbes() ? !now.leads : result.threshold.workload != now.workload.name) {
                continue;
            }
            RunOutline earlier = m_baseline.outline;
            earlier.thresholds = {result.threshold};
            earlier.thresholds.first().workload = result.threshold.isOnProbes() ? QString() : before.workload.name;
            if (brokenIn(before.stages, earlier).isEmpty()) {
                row.failures.append(result);
            }
        }
    }

    void addSteps(const FigureRow& before, const FigureRow& now) {
        const QList<StepResult> steps = now.steps();
        for (const StepResult& earlier : m_result.limits.perStep ? before.steps() : QList<StepResult>()) {
            if (earlier.figures[metric::requests].value_or(0) == 0) {
                continue;
            }
            GateRow& row =
                m_result.rows.emplace_back(GateRow{Subject::Step, before.workload, before.level, earlier.name});
            const auto step = std::ranges::find(steps, earlier.name, &StepResult::name);
            if (step == steps.end()) {
                row.failures.append(Gap::NoSuchStep);
            } else {
                setChecks(row, stepChecks(earlier.figures, step->figures, m_result.limits));
            }
        }
    }

    void addCurve(const CurveFindings& before) {
        const GateLimits& limits = m_result.limits;
        const WorkloadOutline workload = before.curve.workloads.value(0);
        const CurveFindings* now = curveWith(counterpartOf(workload.name, m_baseline, m_run), m_now);
        if (m_result.byCapacity) {
            // Two searches of one server can end as far apart as the coarser one's bracket is wide.
            const double precision =
                std::max(precisionOf(before, m_baseline), now != nullptr ? precisionOf(*now, m_run) : 0);
            addCapacity(Subject::Capacity, before, now,
                        limits.throughputDropPercent ? 1 - *limits.throughputDropPercent / 100
                                                     : 1 / (1 + precision / 100));
        }
        if (limits.knee) {
            addCapacity(Subject::Knee, before, now, 1);
        }
        const auto costs = compareCpuCosts(before, now != nullptr ? now->curve : Curve());
        if (limits.cpuFactor) {
            GateRow& row = m_result.rows.emplace_back(GateRow{Subject::CpuCost, workload});
            if (costs) {
                setChecks(row,
                          {{metric::cpuPerUnit, costs->baseline, costs->baseline * *limits.cpuFactor, costs->other}});
            } else {
                row.failures.append(Gap::NoCpu);
            }
        } else if (costs && costs->other) {
            m_result.ungatedCpuRatio = std::max(m_result.ungatedCpuRatio.value_or(0), *costs->other / costs->baseline);
        }
    }

    /// The baseline's recoveries, or reconnect storms, are paired with the run's in order.
    void addOccasions(const Curve& curve, Metric occasion) {
        const QList<CurvePoint> points = curve.occasions(occasion);
        for (const WorkloadOutline& workload : curve.workloads) {
            const QString name = counterpartOf(workload.name, m_baseline, m_run);
            const CurveFindings* own = curveWith(name, m_now);
            for (qsizetype index = 0; index < points.size(); ++index) {
                const FigureRow before = figureRowOf(workload, points[index], curve);
                if (!before.distrust && !before.figures[occasion]) {
                    continue;
                }
                GateRow& row = m_result.rows.emplace_back(GateRow{Subject::Recovery, workload, before.level});
                const CurvePoint point = own != nullptr ? own->curve.occasions(occasion).value(index) : CurvePoint();
                if (point.level != before.level) {
                    row.failures.append(Gap::NoSuchOccasion);
                } else if (const FigureRow now = figureRowOf(m_run.outline.workload(name), point, own->curve);
                           requireTrust(row, before, now)) {
                    const QList<GateCheck> checks = waitChecks(before.figures, now.figures, m_result.limits);
                    // A baseline that never recovered sets no limit.
                    if (!checks.isEmpty()) {
                        setChecks(row, checks);
                    }
                    addThresholds(row, before, now);
                }
            }
        }
    }

    static bool requireTrust(GateRow& row, const FigureRow& before, const FigureRow& now) {
        if (before.distrust || now.distrust) {
            row.failures.append(
                gate::Untrusted{before.distrust.has_value(), before.distrust ? *before.distrust : *now.distrust});
        }
        return !before.distrust && !now.distrust;
    }

    void addCapacity(Subject subject, const CurveFindings& before, const CurveFindings* now, double share) {
        GateRow& row = m_result.rows.emplace_back(GateRow{subject, before.curve.workloads.value(0)});
        const auto held = m_result.byCapacity ? before.knee.lastGood : levelToHold(before, now);
        if (!held) {
            row.failures = subject == Subject::Capacity ? QList<gate::Failure>{Gap::NoCapacity} : row.failures;
        } else if (now != nullptr && !countAlike(before.curve.levelUnit, now->curve.levelUnit)) {
            row.failures.append(
                gate::OtherUnit{now->curve.points.value(now->curve.points.size() - 1).level, now->curve.levelUnit});
        } else {
            row.capacity = {before.curve.levelUnit, *held,
                            std::max(1, static_cast<int>(std::floor(*held * share * (1 + rounding)))),
                            now != nullptr ? now->knee.lastGood : std::nullopt};
            if (!row.capacity->passed()) {
                row.failures.append(*row.capacity);
            }
        }
    }

    [[nodiscard]] bool gatesDelivery() const {
        return std::ranges::any_of(
            m_result.rows, [](const GateRow& row) { return std::ranges::any_of(row.checks, &GateCheck::isMinimum); });
    }

    void requireWhatWasAsked() {
        const GateLimits& limits = m_result.limits;
        if (m_baseline.stages.isEmpty()) {
            return fail(Subject::Baseline, Gap::NoStages);
        }
        // A row that could not be compared has no checks, which is no fault of the baseline's.
        if (!m_result.passed()) {
            return;
        }
        if ((limits.lossMargin && !m_result.gates(MetricRole::Loss)) ||
            (limits.throughputDropPercent && !m_result.byCapacity && !gatesDelivery())) {
            fail(Subject::Baseline, Gap::NoLossOrThroughput);
        } else if (limits.perStep && std::ranges::count(m_result.rows, Subject::Step, &GateRow::subject) == 0) {
            fail(Subject::Baseline, Gap::NoSteps);
        }
    }

    void addChecks() {
        const auto add = [&](const Check& check, std::optional<int> level) {
            if (check.passed != true) {
                m_result.rows.append({Subject::Check, {.name = check.workload}, level, check.name, {}, {}, {check}});
            }
        };
        for (const Check& check : m_run.evidence.checks) {
            add(check, {});
        }
        for (const CurveFindings& findings : m_now.curves) {
            for (const AssessedStage& stage : findings.curve.aftermath) {
                for (const Check& check : stage.result.checks) {
                    add(check, stage.result.header.level);
                }
            }
            for (const CurvePoint& point : findings.curve.points) {
                // A search overloads its target on purpose. A check that fails above the knee already counts through
                // the lower capacity.
                if (m_run.outline.search && m_result.byCapacity && point.level > findings.knee.lastGood) {
                    continue;
                }
                // An untrusted stage is ignored if its level has a trusted rerun.
                for (const AssessedStage& stage : point.trusted.isEmpty() ? point.untrusted : point.trusted) {
                    for (const Check& check : stage.result.checks) {
                        add(check, point.level);
                    }
                }
            }
        }
    }

    const RunRecord& m_run;
    const RunRecord& m_baseline;
    const Findings m_now;
    const Findings m_before;
    GateResult m_result;
};

} // namespace

bool GateCheck::passed() const {
    return value && (isMinimum() ? *value >= limit * (1 - rounding) : *value <= limit * (1 + rounding));
}

qsizetype GateResult::failedRows() const {
    return std::ranges::count_if(rows, [](const GateRow& row) { return !row.failures.isEmpty(); });
}

bool GateResult::gates(MetricRoles roles) const {
    return std::ranges::any_of(rows, [&](const GateRow& row) {
        return std::ranges::any_of(row.checks,
                                   [&](const GateCheck& check) { return definitionOf(check.metric).has(roles); });
    });
}

std::optional<double> GateResult::worstLatencyRatio() const {
    std::optional<double> worst;
    for (const GateRow& row : rows) {
        for (const GateCheck& check : row.checks) {
            if (definitionOf(check.metric).has(MetricRole::Latency) && check.value && check.baseline > 0) {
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
    if (limits.latency() <= 0 || limits.cpuFactor.value_or(1) <= 0 || limits.errorMargin < 0 ||
        limits.lossMargin.value_or(0) < 0 || drop < 0 || drop > 100) {
        throw InputError(Text::tr("Factors must be above zero, margins not below it, and a drop from 0 to 100 %."));
    }
    return Gatekeeper(run, baseline, limits).judge();
}

} // namespace kneepoint
