#include "core/charts/load_charts.h"

#include "core/analysis/statistics.h"
#include "core/common/text.h"
#include "core/tables/metric_help.h"
#include <cmath>

namespace kneepoint {
namespace {

Series modelLine(const Usl& usl) {
    constexpr int steps = 60;
    Series points;
    for (int step = 0; step <= steps; ++step) {
        const double level = usl.lowestLevel * std::pow(usl.highestLevel / usl.lowestLevel, 1.0 * step / steps);
        points.append({level, usl.throughputAt(level)});
    }
    return points;
}

} // namespace

LoadCharts::LoadCharts(const Comparison& comparison, const QString& turn, const QList<int>& colours) {
    for (int index = 0; index < comparison.runs.size(); ++index) {
        for (const CurveFindings& findings : comparison.findings[index].curves) {
            if (findings.curve.turn.isEmpty() || findings.curve.turn == turn) {
                m_curves.append({&comparison.runs[index], seriesColour(colours.value(index, index)), &findings});
            }
        }
    }
}

ChartContent LoadCharts::blank(const QString& title) const {
    const LevelUnit unit = m_curves.isEmpty() ? LevelUnit::Plain : m_curves.first().findings->curve.levelUnit;
    const bool sameUnit =
        std::ranges::all_of(m_curves, [&](const Drawn& drawn) { return drawn.findings->curve.levelUnit == unit; });
    return {.title = title,
            .xTitle = levelAxisTitle(sameUnit ? unit : LevelUnit::Plain),
            .emptyText = m_curves.isEmpty() ? QString() : Text::tr("Not measured."),
            .logXBeyond = 30};
}

/// The line joins the trusted points only.
void LoadCharts::addCurve(ChartContent& chart, const Drawn& drawn, Metric y, std::optional<Metric> x) {
    const Curve& curve = drawn.findings->curve;
    const QString name = QStringLiteral("#%1").arg(drawn.run->id);
    ChartLine line{y == Metric::DiscardPercent ? Text::tr("%1: discarded frames").arg(name) : name, drawn.colour};
    ChartRibbon ribbon{drawn.colour};
    const qsizetype markersBefore = chart.markers.size();
    for (const CurvePoint& point : curve.points) {
        const auto estimate = estimateAt(point, curve.measure(y));
        const auto across = x ? estimateAt(point, curve.measure(*x)) : Estimate{1.0 * point.level, 0, {}};
        if (!estimate || !across) {
            continue;
        }
        const QString tip = Text::tr("%1 at %2: %3")
                                .arg(drawn.run->title(), describeLevel(point.level, curve.levelUnit),
                                     describeFigure(y, estimate->mean).trimmed());
        chart.markers.append({across->mean, estimate->mean, drawn.colour, !estimate->trusted, estimate->margin, tip,
                              drawn.run->id, (point.trusted + point.untrusted).first().result.header.index});
        if (estimate->trusted) {
            const auto [lowest, highest] = std::ranges::minmax(samplesOf(point.trusted, curve.measure(y)));
            line.points.append({across->mean, estimate->mean});
            ribbon.low.append({across->mean, lowest});
            ribbon.high.append({across->mean, highest});
        }
        if (point.level == drawn.findings->knee.firstBad &&
            std::ranges::count(chart.knees, drawn.colour, &ChartRule::colour) == 0) {
            chart.knees.append({across->mean, Text::tr("degrades at %1").arg(point.level), drawn.colour});
        }
    }
    if (chart.markers.size() > markersBefore) {
        chart.lines << line;
    }
    if (ribbon.low != ribbon.high) {
        chart.ribbons << ribbon;
    }
}

ChartContent LoadCharts::plot(Metric y, std::optional<Metric> x) const {
    ChartContent chart = blank(infoOf(y).heading());
    chart.help = helpOn(y);
    chart.xTitle = x ? infoOf(*x).heading() : chart.xTitle;
    chart.logYBeyond = infoOf(y).column.endsWith("_ms") ? 100 : ChartContent::never;
    for (const Drawn& drawn : m_curves) {
        addCurve(chart, drawn, y, x);
    }
    for (const Drawn& drawn : m_curves) {
        if (const auto& usl = drawn.findings->usl.value; usl && y == Metric::Throughput && !x) {
            chart.lines.append({Text::tr("#%1: scalability law").arg(drawn.run->id), faded(drawn.colour, 0.7F),
                                modelLine(*usl), Qt::DashLine});
        }
    }
    return chart;
}

QList<ChartContent> LoadCharts::overview() const {
    ChartContent failures = blank(Text::tr("Loss and failures (%)"));
    failures.help = helpOn(Metric::FailedPercent) + ' ' + helpOn(Metric::LossPercent);
    for (const Drawn& drawn : m_curves) {
        for (const Metric metric : {Metric::LossPercent, Metric::DiscardPercent, Metric::FailedPercent}) {
            addCurve(failures, drawn, metric, {});
        }
    }
    // Some tools give no p95.
    const QList<Metric> known = measured();
    return {plot(Metric::Throughput),
            plot(known.contains(Metric::P99) && !known.contains(Metric::P95) ? Metric::P99 : Metric::P95), failures,
            plot(Metric::CpuMean)};
}

QList<Metric> LoadCharts::measured() const {
    QList<Metric> metrics;
    for (const MetricInfo& info : allMetrics()) {
        if (std::ranges::any_of(m_curves, [&](const Drawn& drawn) {
                const Curve& curve = drawn.findings->curve;
                return std::ranges::any_of(curve.points, [&](const CurvePoint& point) {
                    return estimateAt(point, curve.measure(info.metric)).has_value();
                });
            })) {
            metrics << info.metric;
        }
    }
    return metrics;
}

QStringList turnsOf(const Comparison& comparison) {
    QStringList turns;
    for (const RunRecord& run : comparison.runs) {
        turns += run.turns();
    }
    turns.removeDuplicates();
    return turns;
}

} // namespace kneepoint
