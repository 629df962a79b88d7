#include "core/analysis/curve.h"

namespace kneepoint {
namespace {

/// Imported results may give the parts but not the whole. The parts do not overlap.
std::optional<double> failedPercent(const Figures& figures) {
    const auto errors = figures[Metric::ErrorPercent];
    const auto non2xx = figures[Metric::Non2xxPercent];
    if (figures[Metric::FailedPercent] || (!errors && !non2xx)) {
        return figures[Metric::FailedPercent];
    }
    return std::min(100.0, errors.value_or(0) + non2xx.value_or(0));
}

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

QStringList leadingWorkloads(const QList<WorkloadOutline>& workloads) {
    QStringList names;
    for (const WorkloadOutline& workload : workloads) {
        if (workload.fixedLevel == workloads.first().fixedLevel) {
            names << workload.name;
        }
    }
    return names;
}

Curve startCurve(const StageResult& stage, const RunRecord& run) {
    Curve curve;
    curve.turn = stage.header.turn;
    curve.probes = run.outline.probes;
    curve.limits = run.outline.limits;
    for (const WorkloadOutline& workload : run.outline.workloads) {
        if (stage.workloads.contains(workload.name)) {
            curve.workloads << workload;
        }
    }
    std::ranges::stable_sort(curve.workloads, {}, &WorkloadOutline::fixedLevel);
    const WorkloadOutline first = curve.workloads.value(0);
    curve.levelUnit = first.fixedLevel ? LevelUnit::Plain : first.levelUnit;
    curve.workUnit = first.workUnit;
    for (const QString& name : leadingWorkloads(curve.workloads)) {
        const WorkloadOutline other = run.outline.workload(name);
        curve.levelUnit = other.levelUnit == curve.levelUnit ? curve.levelUnit : LevelUnit::Plain;
        curve.workUnit = other.workUnit == curve.workUnit ? curve.workUnit : WorkUnit::Levels;
    }
    return curve;
}

} // namespace

QList<double> samplesOf(const QList<AssessedStage>& stages, const Measure& measure) {
    QList<double> samples;
    for (const AssessedStage& stage : stages) {
        if (const auto value = measure(stage.result)) {
            samples << *value;
        }
    }
    return samples;
}

QList<CurvePoint> Curve::trustedPoints() const {
    QList<CurvePoint> kept = points;
    kept.removeIf([](const CurvePoint& point) { return point.trusted.isEmpty(); });
    return kept;
}

qsizetype Curve::leaders() const {
    return leadingWorkloads(workloads).size();
}

Measure Curve::measure(Metric metric, const QString& source) const {
    if (infoOf(metric).scope == MetricScope::Probe) {
        return [metric, names = source.isEmpty() ? probes : QStringList{source}](const StageResult& stage) {
            return sumOver(names, [&](const QString& name) { return stage.probes.value(name)[metric]; });
        };
    }
    // Requests and tracks cannot be added up, so a mix of them is costed by its level.
    if (workUnit == WorkUnit::Levels && source.isEmpty() && (metric == Metric::Units || metric == Metric::Throughput)) {
        return [metric](const StageResult& stage) {
            return metric == Metric::Units ? std::optional<double>(stage.header.level) : std::nullopt;
        };
    }
    const bool amount = metric == Metric::Throughput || metric == Metric::Units || metric == Metric::MbitPerSecond ||
                        metric == Metric::SentMbitPerSecond;
    return [metric, amount,
            names = source.isEmpty() ? leadingWorkloads(workloads) : QStringList{source}](const StageResult& stage) {
        const auto figure = [&](const QString& name) {
            const Figures figures = stage.workloads.value(name).figures;
            return metric == Metric::FailedPercent ? failedPercent(figures) : figures[metric];
        };
        if (amount) {
            return sumOver(names, figure);
        }
        std::optional<double> worst;
        for (const QString& name : names) {
            worst = std::max(worst, figure(name));
        }
        return worst;
    };
}

QList<Curve> curvesOf(const RunRecord& run) {
    QList<Curve> curves;
    for (const StageResult& stage : run.stages) {
        auto curve = std::ranges::find(curves, stage.header.turn, &Curve::turn);
        if (curve == curves.end()) {
            curve = curves.insert(curve, startCurve(stage, run));
        }
        auto point = std::ranges::lower_bound(curve->points, stage.header.level, {}, &CurvePoint::level);
        if (point == curve->points.end() || point->level != stage.header.level) {
            point = curve->points.insert(point, {stage.header.level});
        }
        const Assessment assessment = assess(stage, run);
        (assessment.trusted() ? point->trusted : point->untrusted).append({stage, assessment});
    }
    return curves;
}

} // namespace kneepoint
