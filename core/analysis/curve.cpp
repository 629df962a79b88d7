#include "core/analysis/curve.h"
#include "core/analysis/recovery.h"

namespace kneepoint {
namespace {

/// A sum with a part missing would pass for the whole, so it is missing too.
template <typename Part>
std::optional<double> sumOver(const QStringList& names, Part part) {
    std::optional<double> sum;
    for (const QString& name : names) {
        const auto value = part(name);
        if (!value) {
            return std::nullopt;
        }
        sum = sum.value_or(0) + *value;
    }
    return sum;
}

/// An imported table may state the cost without the two figures that it comes from.
Measure cpuPerUnit(const Measure& cores, const Measure& units, const Measure& stated) {
    return [=](const StageResult& stage) {
        const auto used = cores(stage);
        const auto work = units(stage);
        return used && work > 0 ? std::optional(1000 * *used / *work) : stated(stage);
    };
}

QStringList leadingWorkloads(const QList<WorkloadOutline>& workloads) {
    QStringList names;
    for (const WorkloadOutline& workload : workloads) {
        if (workload.fixedLevel == workloads.first().fixedLevel) {
            names << workload.name;
        }
    }
    return names;
}

} // namespace

std::optional<double> failedPercentOf(const Figures& figures) {
    const auto errors = figures[metric::errorPercent];
    const auto non2xx = figures[metric::non2xxPercent];
    if (figures[metric::failedPercent] || (!errors && !non2xx)) {
        return figures[metric::failedPercent];
    }
    return std::min(100.0, errors.value_or(0) + non2xx.value_or(0));
}

Measure stepMeasure(Metric metric, const QString& workload, const QString& step) {
    return [=](const StageResult& stage) {
        const auto found = stage.workloads.find(workload);
        const StepResult* result = found == stage.workloads.end() ? nullptr : found->step(step);
        return result != nullptr ? result->figures[metric] : std::nullopt;
    };
}

QList<double> samplesOf(const QList<AssessedStage>& stages, const Measure& measure) {
    QList<double> samples;
    for (const AssessedStage& stage : stages) {
        if (const auto value = measure(stage.result)) {
            samples << *value;
        }
    }
    return samples;
}

bool CurvePoint::isRefinement() const {
    const QList<AssessedStage> stages = trusted + untrusted;
    return !stages.isEmpty() &&
           std::ranges::all_of(stages, [](const AssessedStage& stage) { return stage.result.header.refines; });
}

QList<CurvePoint> Curve::trustedPoints() const {
    QList<CurvePoint> kept = points;
    kept.removeIf([](const CurvePoint& point) { return point.trusted.isEmpty(); });
    return kept;
}

QList<CurvePoint> Curve::occasions(Metric occasion) const {
    QMap<std::pair<int, int>, CurvePoint> byPlace;
    for (const AssessedStage& stage : aftermath) {
        const StageHeader& header = stage.result.header;
        if (std::ranges::any_of(stage.result.workloads,
                                [&](const WorkloadResult& each) { return each.figures[occasion].has_value(); })) {
            CurvePoint& point = byPlace[{header.part.value_or(ProfilePart()).entry, header.level}];
            point.level = header.level;
            (stage.assessment.trusted() ? point.trusted : point.untrusted) << stage;
        }
    }
    return byPlace.values();
}

bool Curve::isRamp() const {
    return std::ranges::any_of(points, [](const CurvePoint& point) {
        return (point.trusted + point.untrusted).first().result.header.isSlice();
    });
}

Metric deliveryOf(LevelUnit unit) {
    return unit == LevelUnit::Arrivals ? metric::journeyRate : metric::throughput;
}

bool countAlike(LevelUnit first, LevelUnit second) {
    const auto countsSenders = [](LevelUnit unit) { return waitsForReplies(unit) || unit == LevelUnit::Clients; };
    return first == second || first == LevelUnit::Plain || second == LevelUnit::Plain ||
           (countsSenders(first) && countsSenders(second));
}

bool waitedInVain(const StageResult& stage) {
    return std::ranges::any_of(stage.workloads, [](const WorkloadResult& workload) {
        return std::ranges::any_of(allMetrics(), [&](const MetricDef& definition) {
            return definition.occasion && workload.figures[*definition.occasion] &&
                   !workload.figures[definition.metric];
        });
    });
}

qsizetype Curve::leaders() const {
    return leadingWorkloads(workloads).size();
}

Measure Curve::measure(Metric metric, const QString& source) const {
    const MetricDef& definition = definitionOf(metric);
    if (definition.isOfProbes()) {
        const QStringList names = !source.isEmpty()                    ? QStringList{source}
                                  : definition.has(MetricRole::OfHost) ? QStringList{hostProbe}
                                                                       : probes;
        const Measure stated = [=](const StageResult& stage) {
            return sumOver(names, [&](const QString& name) { return stage.probes.value(name)[metric]; });
        };
        return metric == metric::cpuPerUnit
                   ? cpuPerUnit(measure(metric::cpuMean, source), measure(metric::units), stated)
                   : stated;
    }
    // Requests and tracks cannot be added up, so a mix of them is costed by its level.
    if (workUnit == WorkUnit::Levels && source.isEmpty() && (metric == metric::units || metric == metric::throughput)) {
        return [metric](const StageResult& stage) {
            return metric == metric::units ? std::optional<double>(stage.header.level) : std::nullopt;
        };
    }
    const bool amount = definition.has(MetricRole::Work);
    return [metric, amount,
            names = source.isEmpty() ? leadingWorkloads(workloads) : QStringList{source}](const StageResult& stage) {
        const auto figure = [&](const QString& name) {
            const Figures figures = stage.workloads.value(name).figures;
            return metric == metric::failedPercent ? failedPercentOf(figures) : figures[metric];
        };
        if (amount) {
            return sumOver(names, figure);
        }
        std::optional<double> worst;
        double sum = 0;
        for (const QString& name : names) {
            worst = std::max(worst, figure(name));
            sum += figure(name).value_or(0);
        }
        // Journeys add up too, but over those workloads only that make any.
        return worst && metric == metric::journeyRate ? sum : worst;
    };
}

Measure Curve::effectiveLevel() const {
    return
        [users = levelUnit == LevelUnit::Users ? measure(metric::activeUsers) : Measure()](const StageResult& stage) {
            const auto active = users ? users(stage) : std::nullopt;
            return active > 0 ? active : stage.header.level;
        };
}

Metric Curve::tailLatency() const {
    for (const Metric metric : {metric::p95, metric::p90, metric::p99, metric::p75, metric::meanLatency, metric::p50}) {
        if (std::ranges::any_of(points, [&](const CurvePoint& point) {
                return !samplesOf(point.trusted, measure(metric)).isEmpty();
            })) {
            return metric;
        }
    }
    return metric::p95;
}

Metric Curve::typicalLatency() const {
    const bool hasMedian = std::ranges::any_of(
        points, [this](const CurvePoint& point) { return !samplesOf(point.trusted, measure(metric::p50)).isEmpty(); });
    return hasMedian ? metric::p50 : metric::p95;
}

QStringList Curve::steps(const QString& workload) const {
    QMap<std::pair<int, QString>, QString> inOrder;
    for (const CurvePoint& point : points) {
        for (const AssessedStage& stage : point.trusted + point.untrusted) {
            for (const StepResult& step : stage.result.workloads.value(workload).steps) {
                inOrder.insert({step.order, step.name}, step.name);
            }
        }
    }
    QStringList names = inOrder.values();
    names.removeDuplicates();
    return names;
}

AssessedStage Curve::newestStage() const {
    QList<AssessedStage> all;
    for (const CurvePoint& point : points) {
        all += point.trusted + point.untrusted;
    }
    return all.isEmpty() ? AssessedStage() : std::ranges::max(all, {}, &AssessedStage::position);
}

CurvePoint Curve::at(int level) const {
    const auto found = std::ranges::find(points, level, &CurvePoint::level);
    return found == points.end() ? CurvePoint{level} : *found;
}

Curve emptyCurveFor(const StageResult& stage, const RunOutline& outline) {
    Curve curve;
    curve.turn = stage.header.turn;
    curve.probes = outline.probes;
    curve.thresholds = outline.thresholds;
    curve.unreadColumns = outline.unreadColumns;
    for (const WorkloadOutline& workload : outline.workloads) {
        if (stage.workloads.contains(workload.name)) {
            curve.workloads << workload;
        }
    }
    std::ranges::stable_sort(curve.workloads, {}, &WorkloadOutline::fixedLevel);
    const WorkloadOutline first = curve.workloads.value(0);
    curve.levelUnit = first.fixedLevel ? LevelUnit::Plain : first.levelUnit;
    curve.workUnit = first.workUnit;
    for (const QString& name : leadingWorkloads(curve.workloads)) {
        const WorkloadOutline other = outline.workload(name);
        curve.levelUnit = other.levelUnit == curve.levelUnit ? curve.levelUnit : LevelUnit::Plain;
        curve.workUnit = other.workUnit == curve.workUnit ? curve.workUnit : WorkUnit::Levels;
    }
    return curve;
}

std::optional<Curve> provisionalCurve(Curve curve) {
    const auto isOnlyContaminated = [](const AssessedStage& stage) {
        return std::ranges::all_of(stage.assessment.flags(),
                                   [](Flag flag) { return flag == Flag::Contaminated || !voidsStage(flag); });
    };
    qsizetype spoiled = 0;
    for (CurvePoint& point : curve.points) {
        if (point.trusted.isEmpty()) {
            std::ranges::copy_if(point.untrusted, std::back_inserter(point.trusted), isOnlyContaminated);
            point.untrusted.removeIf(isOnlyContaminated);
            spoiled += point.trusted.isEmpty() ? 0 : 1;
            for (AssessedStage& stage : point.trusted) {
                stage.assessment.verdict = stage.assessment.breaches.isEmpty() ? Verdict::Ok : Verdict::Degraded;
            }
        }
    }
    return 2 * spoiled > curve.points.size() ? std::optional(curve) : std::nullopt;
}

QList<Curve> curvesOf(const RunRecord& run) {
    QList<AssessedStage> stages;
    for (const StageResult& stage : run.stages) {
        stages.append({stage, assess(stage, run), stages.size()});
    }
    flagUnrecovered(stages, run.outline);

    QList<Curve> curves;
    bool isStillDown = false;
    for (const AssessedStage& assessed : std::as_const(stages)) {
        const StageResult& stage = assessed.result;
        auto curve = std::ranges::find(curves, stage.header.turn, &Curve::turn);
        if (curve == curves.end()) {
            curve = curves.insert(curve, emptyCurveFor(stage, run.outline));
        }
        isStillDown = stage.header.continues() && (isStillDown || waitedInVain(stage));
        if (stage.header.isAftermath() || isStillDown) {
            curve->aftermath << assessed;
            continue;
        }
        auto point = std::ranges::lower_bound(curve->points, stage.header.level, {}, &CurvePoint::level);
        if (point == curve->points.end() || point->level != stage.header.level) {
            point = curve->points.insert(point, {stage.header.level});
        }
        (assessed.assessment.trusted() ? point->trusted : point->untrusted).append(assessed);
    }
    return curves;
}

} // namespace kneepoint
