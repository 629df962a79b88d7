#include "ui/live/live_charts.h"

#include "core/analysis/resources.h"
#include "core/common/text.h"
#include "core/exchange/evidence_tables.h"
#include "core/metrics/timeline.h"
#include "ui/theme.h"

namespace kneepoint::ui {
namespace {

constexpr qsizetype mostMarks = 100;

QColor shadeOf(const RunRecord& run, const StageHeader& stage) {
    const Verdict verdict =
        stage.index < run.stages.size() ? assess(run.stages[stage.index], run).verdict : Verdict::Observed;
    if (verdict == Verdict::Degraded || verdict == Verdict::Invalid) {
        return faded(verdict == Verdict::Degraded ? colour::bad : colour::doubtful, 0.09F);
    }
    return faded(colour::accent, stage.index % 2 == 0 ? 0.075F : 0.045F);
}

class LiveCharts {
public:
    LiveCharts(const RunRecord& run, const Timeline& timeline, double end) : m_run(run), m_timeline(timeline) {
        m_blank.xRange = {0, end};
        m_blank.emptyText = run.status == RunStatus::Running ? Text::tr("Waiting for measurements…")
                            : timeline.stages().isEmpty()    ? Text::tr("This run holds no seconds to chart.")
                                                             : Text::tr("Not measured.");
        for (const StageHeader& stage : timeline.stages()) {
            m_blank.bands.append({toSeconds(stage.start + stage.timing.warmup),
                                  toSeconds(stage.start + stage.timing.end()), shadeOf(run, stage)});
        }
        for (const Moment& moment : run.evidence.moments) {
            if (moment.kind != Moment::Kind::Command && m_moments.size() < mostMarks) {
                const bool good = moment.kind == Moment::Kind::Recovered || moment.kind == Moment::Kind::Resolved;
                const bool ours = moment.kind == Moment::Kind::Action;
                m_moments.append({{toSeconds(moment.at), describeMoment(moment).left(40),
                                   ours   ? colour::text
                                   : good ? colour::good
                                          : colour::bad},
                                  ours});
                m_blank.knees.append({toSeconds(moment.at), {}, m_moments.last().first.colour});
            }
        }
    }

    [[nodiscard]] ChartContent cpu() const {
        ChartContent chart = titled(infoOf(Metric::CpuMean).heading());
        for (qsizetype index = 0; index < m_run.outline.probes.size(); ++index) {
            const QString& probe = m_run.outline.probes[index];
            addLine(chart, {probe, seriesColour(index), m_timeline.series(probe, Metric::CpuMean)});
        }
        addLine(chart,
                {Text::tr("generator"), colour::muted, m_timeline.series(workersProbe, Metric::CpuMean), Qt::DashLine});
        addLine(chart, {Text::tr("whole machine"), faded(colour::muted, 0.6F),
                        m_timeline.series(hostProbe, Metric::CpuMean), Qt::DotLine});
        nameMoments(chart, true);
        const auto quota = m_run.stages.isEmpty() || m_run.outline.probes.size() != 1
                               ? std::nullopt
                               : cpuQuotaIn(m_run.stages.last(), m_run.outline.probes);
        if (const auto budget = quota ? quota : m_run.outline.cpuBudget) {
            chart.limits.append({*budget, Text::tr("budget %1").arg(formatNumber(budget)), colour::bad});
        }
        for (qsizetype index = 0; index < chart.bands.size(); ++index) {
            const int level = m_timeline.stages()[index].level;
            const bool room = m_run.outline.workloads.value(0).levelUnit == LevelUnit::Room;
            chart.bands[index].label = room ? describeLevel(level, LevelUnit::Room) : QString::number(level);
        }
        return chart;
    }

    [[nodiscard]] ChartContent failures() const {
        ChartContent chart = titled(Text::tr("Loss and failures (%)"));
        addWorkloads(chart, Metric::LossPercent, Text::tr("packets lost"), 0, Qt::SolidLine);
        addWorkloads(chart, Metric::FailedPercent, Text::tr("requests failed"), 1, Qt::SolidLine);
        addWorkloads(chart, Metric::LossAfterRepairPercent, Text::tr("after repair"), 2, Qt::DashLine);
        const qsizetype always = chart.lines.size();
        addWorkloads(chart, Metric::DownPercent, Text::tr("clients cut off"), 3, Qt::DashLine);
        addWorkloads(chart, Metric::FailedJourneyPercent, Text::tr("journeys failed"), 4, Qt::DotLine);
        // With several workloads the legend has no room for more lines that lie on the axis.
        const auto flat = [](const ChartLine& line) {
            return std::ranges::none_of(line.points, [](const SeriesPoint& point) { return point.y > 0; });
        };
        if (m_run.outline.workloads.size() > 1) {
            chart.lines.erase(std::remove_if(chart.lines.begin() + always, chart.lines.end(), flat), chart.lines.end());
        }
        nameMoments(chart, false);
        addServerSeries(chart,
                        [](const QString& name) { return name.startsWith("loss") && name.endsWith("_percent"); });
        addLimit(chart, Metric::LossPercent);
        if (has(WorkUnit::Requests) || has(WorkUnit::Connections)) {
            addLimit(chart, Metric::FailedPercent);
        }
        return chart;
    }

    [[nodiscard]] ChartContent latency() const {
        ChartContent chart = titled(Text::tr("Latency (ms)"));
        const bool several = m_run.outline.workloads.size() > 1;
        addWorkloads(chart, Metric::P50, infoOf(Metric::P50).label, 2, several ? Qt::DotLine : Qt::SolidLine);
        addWorkloads(chart, Metric::P95, infoOf(Metric::P95).label, 0, Qt::SolidLine);
        addWorkloads(chart, Metric::P99, infoOf(Metric::P99).label, 1, several ? Qt::DashLine : Qt::SolidLine);
        addLimit(chart, Metric::P95);
        chart.logYBeyond = 100;
        if (!m_run.outline.workloads.isEmpty() &&
            std::ranges::all_of(m_run.outline.workloads, &WorkloadOutline::isLk)) {
            chart.emptyText = Text::tr("lk measures no latency. The webrtc workload does.");
        }
        return chart;
    }

    [[nodiscard]] ChartContent throughput() const {
        ChartContent chart = titled(infoOf(Metric::Throughput).heading());
        chart.xTitle = Text::tr("Seconds; the measured part of each stage is shaded");
        for (qsizetype index = 0; index < m_run.outline.workloads.size(); ++index) {
            const WorkloadOutline& workload = m_run.outline.workloads[index];
            const QString name = workload.workUnit == WorkUnit::Tracks        ? Text::tr("%1: packets received")
                                 : workload.workUnit == WorkUnit::Connections ? Text::tr("%1: events")
                                                                              : Text::tr("%1: successes");
            addLine(chart, {name.arg(workload.name), seriesColour(index),
                            m_timeline.series(workload.name, Metric::Throughput)});
        }
        addServerSeries(chart,
                        [](const QString& name) { return name.startsWith("packets_out") && !name.contains('@'); });
        return chart;
    }

    [[nodiscard]] QList<ChartContent> details() const {
        using enum Metric;
        QList<ChartContent> charts;
        for (const WorkloadOutline& workload : m_run.outline.workloads) {
            ChartContent& chart = charts.emplace_back(titled(Text::tr("%1: p95 by step (ms)").arg(workload.name)));
            for (const QString& step : m_timeline.steps(workload.name)) {
                addLine(chart, {step, seriesColour(chart.lines.size()),
                                m_timeline.series(Timeline::stepSource(workload.name, step), P95)});
            }
        }
        const QList media{TracksReceived, MbitPerSecond, Jitter, Freezes, JoinP95, LowerLayerPercent};
        for (const Metric metric :
             (has(WorkUnit::Tracks) ? media : QList<Metric>()) +
                 QList{OpenConnections, ConnectP95, Drops, LongestSilence, JourneyRate, JourneyP95}) {
            ChartContent& chart = charts.emplace_back(titled(infoOf(metric).heading()));
            addWorkloads(chart, metric, metric == TracksReceived ? Text::tr("flowing") : QString(), 0, Qt::SolidLine);
            if (metric == TracksReceived) {
                addWorkloads(chart, TracksExpected, Text::tr("expected"), 6, Qt::DotLine);
            }
        }
        QStringList names;
        for (const auto& [probe, name] : m_timeline.serverSeries().keys()) {
            names << name.section('@', 0, 0);
        }
        names.removeDuplicates();
        for (const QString& wanted : std::as_const(names)) {
            addServerSeries(charts.emplace_back(titled(wanted)),
                            [&](const QString& name) { return name.section('@', 0, 0) == wanted; });
        }
        charts.removeIf([](const ChartContent& chart) { return chart.lines.isEmpty(); });
        return charts;
    }

private:
    [[nodiscard]] ChartContent titled(const QString& title) const {
        ChartContent chart = m_blank;
        chart.title = title;
        return chart;
    }

    /// Every chart has every mark. Actions are named on one, and what came of them on another.
    void nameMoments(ChartContent& chart, bool actions) const {
        for (qsizetype index = 0; index < m_moments.size(); ++index) {
            if (m_moments[index].second == actions) {
                chart.knees[index] = m_moments[index].first;
            }
        }
    }

    [[nodiscard]] bool has(WorkUnit unit) const {
        return std::ranges::count(m_run.outline.workloads, unit, &WorkloadOutline::workUnit) > 0;
    }

    static void addLine(ChartContent& chart, const ChartLine& line) {
        if (!line.points.isEmpty()) {
            chart.lines << line;
        }
        // A value with a gap on both sides, such as one that a stage has only once, makes no line.
        for (qsizetype index = 0; index < line.points.size(); ++index) {
            if (const SeriesPoint& point = line.points[index];
                point.y && !line.points.value(index - 1).y && !line.points.value(index + 1).y) {
                chart.markers.append({point.x, *point.y, line.colour});
            }
        }
    }

    /// Colour tells workloads apart. With only one, it is free to tell figures apart, by `colourIfAlone`.
    void addWorkloads(ChartContent& chart, Metric metric, const QString& figure, int colourIfAlone,
                      Qt::PenStyle style) const {
        const QList<WorkloadOutline>& workloads = m_run.outline.workloads;
        const bool alone = workloads.size() == 1;
        for (qsizetype index = 0; index < workloads.size(); ++index) {
            addLine(chart, {figure.isEmpty() ? workloads[index].name
                            : alone          ? figure
                                             : Text::tr("%1: %2").arg(workloads[index].name, figure),
                            seriesColour(alone ? colourIfAlone : index),
                            m_timeline.series(workloads[index].name, metric), style});
        }
    }

    void addServerSeries(ChartContent& chart, const std::function<bool(const QString&)>& wanted) const {
        for (const auto& [key, points] : m_timeline.serverSeries().asKeyValueRange()) {
            const auto& [probe, name] = key;
            if (wanted(name)) {
                const QString label = name.startsWith(chart.title) ? QString(probe + name.mid(chart.title.size()))
                                                                   : Text::tr("%1: %2").arg(probe, name);
                addLine(chart, {label, seriesColour(3 + chart.lines.size()), points});
            }
        }
    }

    void addLimit(ChartContent& chart, Metric metric) const {
        if (const auto limit = m_run.outline.limits[metric]) {
            chart.limits.append({*limit, Text::tr("limit: %1").arg(describeFigure(metric, *limit)), colour::bad});
        }
    }

    const RunRecord& m_run;
    const Timeline& m_timeline;
    ChartContent m_blank;
    /// Each with whether it is an action.
    QList<std::pair<ChartRule, bool>> m_moments;
};

} // namespace

std::array<ChartContent, 4> liveCharts(const RunRecord& run, const Timeline& timeline, double end) {
    const LiveCharts charts(run, timeline, end);
    return {charts.cpu(), charts.failures(), charts.latency(), charts.throughput()};
}

QList<ChartContent> detailCharts(const RunRecord& run, const Timeline& timeline, double end) {
    return LiveCharts(run, timeline, end).details();
}

} // namespace kneepoint::ui
