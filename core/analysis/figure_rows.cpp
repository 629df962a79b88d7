#include "core/analysis/figure_rows.h"

#include "core/analysis/statistics.h"

namespace kneepoint {
namespace {

std::optional<double> meanOver(const FigureRow& row, const Measure& measure) {
    const QList<double> samples = samplesOf(row.stages, measure);
    return samples.size() == row.stages.size() || row.gaps == Gaps::AreSkipped ? mean(samples) : std::nullopt;
}

} // namespace

FigureRow figureRowOf(const WorkloadOutline& workload, const CurvePoint& point, const Curve& curve, Gaps gaps) {
    FigureRow row{workload, point.level, point.trusted};
    row.leads = curve.workloads.first().name == workload.name;
    row.gaps = gaps;
    row.isRefinement = point.isRefinement();
    if (point.trusted.isEmpty()) {
        row.distrust = point.untrusted.last().assessment.distrust();
        return row;
    }
    for (const MetricDef& definition : allMetrics()) {
        const Measure stated = [&](const StageResult& stage) {
            return stage.workloads[workload.name].figures[definition.metric];
        };
        row.figures.set(definition.metric,
                        meanOver(row, definition.isOfProbes() ? curve.measure(definition.metric) : stated));
    }
    return row;
}

QList<StepResult> FigureRow::steps() const {
    QList<StepResult> steps = stages.value(0).result.workloads.value(workload.name).steps;
    for (StepResult& step : steps) {
        for (const Metric metric : metricsWith(MetricRole::OfSteps)) {
            step.figures.set(metric, meanOver(*this, stepMeasure(metric, workload.name, step.name)));
        }
    }
    return steps;
}

QList<FigureRow> figureRowsOf(const RunRecord& run, Gaps gaps) {
    const QList<Curve> curves = curvesOf(run);
    QList<FigureRow> rows;
    for (const WorkloadOutline& workload : run.outline.workloads) {
        // A workload with a fixed level takes part in every turn, so its stages are pooled from all the curves.
        QMap<int, CurvePoint> points;
        const Curve* own = nullptr;
        for (const Curve& curve : curves) {
            if (std::ranges::count(curve.workloads, workload.name, &WorkloadOutline::name) == 0) {
                continue;
            }
            own = &curve;
            for (const CurvePoint& point : curve.points) {
                CurvePoint& pooled = points[point.level];
                pooled = {point.level, pooled.trusted + point.trusted, pooled.untrusted + point.untrusted};
            }
        }
        for (const CurvePoint& point : std::as_const(points)) {
            rows << figureRowOf(workload, point, *own, gaps);
        }
    }
    return rows;
}

} // namespace kneepoint
