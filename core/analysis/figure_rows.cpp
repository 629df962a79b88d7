#include "core/analysis/figure_rows.h"

#include "core/analysis/curve.h"
#include "core/analysis/statistics.h"
#include "core/common/text.h"

namespace kneepoint {
namespace {

FigureRow rowOf(const WorkloadOutline& workload, const CurvePoint& point, const Curve& curve) {
    FigureRow row{workload, point.level};
    if (point.trusted.isEmpty()) {
        const QList<TrustIssue>& issues = point.untrusted.last().assessment.issues;
        const TrustIssue& issue = *std::ranges::find_if(issues, voidsStage, &TrustIssue::flag);
        row.distrust = Text::tr("%1: %2").arg(describeFlag(issue.flag), issue.evidence);
        return row;
    }
    for (const MetricInfo& info : allMetrics()) {
        const Measure stated = [&](const StageResult& stage) {
            return stage.workloads[workload.name].figures[info.metric];
        };
        const QList<double> samples =
            samplesOf(point.trusted, info.scope == MetricScope::Probe ? curve.measure(info.metric) : stated);
        row.figures.set(info.metric, samples.size() == point.trusted.size() ? mean(samples) : std::nullopt);
    }
    return row;
}

} // namespace

QString FigureRow::title() const {
    return Text::tr("%1 at %2")
        .arg(workload.name, describeLevel(level, workload.fixedLevel ? LevelUnit::Plain : workload.levelUnit));
}

QList<FigureRow> figureRowsOf(const RunRecord& run) {
    const QList<Curve> curves = curvesOf(run);
    QList<FigureRow> rows;
    for (const WorkloadOutline& workload : run.outline.workloads) {
        // One that is held at a fixed level takes part in every turn.
        QMap<int, CurvePoint> points;
        for (const Curve& curve : curves) {
            for (const CurvePoint& point : curve.points) {
                if (std::ranges::count(curve.workloads, workload.name, &WorkloadOutline::name) > 0) {
                    CurvePoint& pooled = points[point.level];
                    pooled = {point.level, pooled.trusted + point.trusted, pooled.untrusted + point.untrusted};
                }
            }
        }
        for (const CurvePoint& point : std::as_const(points)) {
            rows << rowOf(workload, point, curves.first());
        }
    }
    return rows;
}

} // namespace kneepoint
