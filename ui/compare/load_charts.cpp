#include "ui/compare/load_charts.h"

#include "core/common/text.h"
#include "ui/theme.h"

#include <cmath>

namespace kneepoint::ui {
namespace {

struct Drawn {
    QString name;
    QColor colour;
    const CurveFindings* findings;
};

Series modelLine(const Usl& usl) {
    constexpr int steps = 60;
    Series points;
    for (int step = 0; step <= steps; ++step) {
        const double level = usl.lowestLevel * std::pow(usl.highestLevel / usl.lowestLevel, 1.0 * step / steps);
        points.append({level, usl.throughputAt(level)});
    }
    return points;
}

/// The line joins the trusted points only.
void addCurve(ChartContent& chart, const Drawn& drawn, const QList<Metric>& metrics) {
    const Curve& curve = drawn.findings->curve;
    for (const Metric metric : metrics) {
        ChartLine line{metric == Metric::DiscardPercent ? Text::tr("%1: discarded frames").arg(drawn.name) : drawn.name,
                       drawn.colour};
        const qsizetype markersBefore = chart.markers.size();
        for (const CurvePoint& point : curve.points) {
            if (const auto estimate = estimateAt(point, curve.measure(metric))) {
                chart.markers.append(
                    {1.0 * point.level, estimate->mean, drawn.colour, !estimate->trusted, estimate->margin});
                if (estimate->trusted) {
                    line.points.append({1.0 * point.level, estimate->mean});
                }
            }
        }
        if (chart.markers.size() > markersBefore) {
            chart.lines << line;
        }
    }
    if (const auto firstBad = drawn.findings->knee.firstBad) {
        chart.knees.append({1.0 * *firstBad, Text::tr("degrades at %1").arg(*firstBad), drawn.colour});
    }
}

ChartContent chartOf(const QList<Drawn>& curves, const QString& title, const QList<Metric>& metrics) {
    const LevelUnit unit = curves.isEmpty() ? LevelUnit::Plain : curves.first().findings->curve.levelUnit;
    const bool sameUnit =
        std::ranges::all_of(curves, [&](const Drawn& drawn) { return drawn.findings->curve.levelUnit == unit; });
    ChartContent chart{.title = title,
                       .xTitle = levelAxisTitle(sameUnit ? unit : LevelUnit::Plain),
                       .emptyText = curves.isEmpty() ? QString() : Text::tr("Not measured."),
                       .logXBeyond = 30};
    for (const Drawn& drawn : curves) {
        addCurve(chart, drawn, metrics);
    }
    return chart;
}

} // namespace

std::array<ChartContent, 4> loadCharts(const Comparison& comparison, const QString& turn) {
    QList<Drawn> curves;
    for (qsizetype index = 0; index < comparison.runs.size(); ++index) {
        for (const CurveFindings& findings : comparison.findings[index].curves) {
            if (findings.curve.turn.isEmpty() || findings.curve.turn == turn) {
                // The list of runs gives their names beside their colours.
                curves.append({QStringLiteral("#%1").arg(comparison.runs[index].id), seriesColour(index), &findings});
            }
        }
    }
    const auto single = [&](Metric metric) { return chartOf(curves, infoOf(metric).heading(), {metric}); };
    ChartContent throughput = single(Metric::Throughput);
    ChartContent latency = single(Metric::P95);
    latency.logYBeyond = 100;
    if (curves.size() == 1 && curves.first().findings->usl.value) {
        throughput.lines.append(
            {Text::tr("scalability law"), colour::muted, modelLine(*curves.first().findings->usl.value), Qt::DashLine});
    }
    return {throughput, latency,
            chartOf(curves, Text::tr("Loss and failures (%)"),
                    {Metric::LossPercent, Metric::DiscardPercent, Metric::FailedPercent}),
            single(Metric::CpuMean)};
}

} // namespace kneepoint::ui
