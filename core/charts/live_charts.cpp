#include "core/charts/live_charts.h"

#include "core/analysis/resources.h"
#include "core/common/text.h"
#include "core/metrics/timeline.h"
#include "core/tables/evidence_tables.h"
#include "core/tables/metric_help.h"

namespace kneepoint {
namespace {

constexpr qsizetype mostMarks = 100;

Ink shadeOf(const Assessment& assessment, const StageHeader& stage) {
    const Verdict verdict = assessment.verdict;
    if (verdict == Verdict::Degraded || verdict == Verdict::Invalid) {
        return faded(verdict == Verdict::Degraded ? colour::bad : colour::doubtful, 0.1F);
    }
    return faded(colour::accent, stage.index % 2 == 0 ? 0.075F : 0.045F);
}

/// In seconds. One that was skipped ends where the next begins, at the latest.
double endOf(const StageHeader& stage, const Timeline& timeline) {
    const Nanos planned = stage.start + stage.timing.end();
    return toSeconds(stage.index + 1 < timeline.stages().size()
                         ? std::min(planned, timeline.stages()[stage.index + 1].start)
                         : planned);
}

class LiveCharts {
public:
    LiveCharts(const LiveScene& scene, const TimeView& view)
        : m_scene(scene), m_run(scene.run), m_timeline(scene.timeline), m_view(view) {
        m_blank.xRange = {view.from, view.to};
        m_blank.timed = true;
        m_blank.emptyText = m_run.status == RunStatus::Running ? Text::tr("Waiting for measurements…")
                            : m_run.id == 0                    ? QString()
                            : m_timeline.end() == 0            ? Text::tr("This run holds no seconds to chart.")
                                                               : Text::tr("Not measured.");
        for (const StageHeader& stage : m_timeline.stages()) {
            m_blank.bands.append({std::min(toSeconds(stage.start + stage.timing.warmup), endOf(stage, m_timeline)),
                                  endOf(stage, m_timeline), shadeOf(scene.assessments.value(stage.index), stage)});
        }
        for (const Annotations::Mark& mark : m_run.annotations.marks) {
            m_events.append({{toSeconds(mark.at), mark.text.left(40), colour::accent}, true});
            m_blank.knees.append({toSeconds(mark.at), {}, colour::accent});
        }
        for (const Event& event : m_run.evidence.events) {
            if (event.kind != Event::Kind::Command && m_events.size() < mostMarks) {
                const bool good = event.kind == Event::Kind::Recovered || event.kind == Event::Kind::Resolved;
                const bool ours = event.kind == Event::Kind::Action;
                m_events.append({{toSeconds(event.at), describeEvent(event).left(40),
                                  ours   ? colour::text
                                  : good ? colour::good
                                         : colour::bad},
                                 ours});
                m_blank.knees.append({toSeconds(event.at), {}, m_events.last().first.colour});
            }
        }
    }

    [[nodiscard]] ChartContent cpu() const {
        ChartContent chart = titled(infoOf(Metric::CpuMean).heading(), Metric::CpuMean);
        for (qsizetype index = 0; index < m_run.outline.probes.size(); ++index) {
            const QString& probe = m_run.outline.probes[index];
            addLine(chart, {probe, seriesColour(index), m_timeline.series(probe, Metric::CpuMean, m_view)});
        }
        addLine(chart, {Text::tr("generator"), colour::muted, m_timeline.series(workersProbe, Metric::CpuMean, m_view),
                        Qt::DashLine});
        addLine(chart, {Text::tr("whole machine"), faded(colour::muted, 0.6F),
                        m_timeline.series(hostProbe, Metric::CpuMean, m_view), Qt::DotLine});
        addBaseline(chart, m_run.outline.probes, Metric::CpuMean);
        nameEvents(chart, true);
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
        ChartContent chart = titled(Text::tr("Loss and failures (%)"),
                                    has(WorkUnit::Tracks) ? Metric::LossPercent : Metric::FailedPercent);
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
        addBaseline(chart, workloadNames(), has(WorkUnit::Tracks) ? Metric::LossPercent : Metric::FailedPercent);
        nameEvents(chart, false);
        addServerSeries(chart,
                        [](const QString& name) { return name.startsWith("loss") && name.endsWith("_percent"); });
        addLimit(chart, Metric::LossPercent);
        if (has(WorkUnit::Requests) || has(WorkUnit::Connections)) {
            addLimit(chart, Metric::FailedPercent);
        }
        return chart;
    }

    [[nodiscard]] ChartContent latency() const {
        ChartContent chart = titled(Text::tr("Latency (ms)"), Metric::P95);
        const bool several = m_run.outline.workloads.size() > 1;
        addWorkloads(chart, Metric::P50, infoOf(Metric::P50).label, 2, several ? Qt::DotLine : Qt::SolidLine);
        addWorkloads(chart, Metric::P95, infoOf(Metric::P95).label, 0, Qt::SolidLine);
        addWorkloads(chart, Metric::P99, infoOf(Metric::P99).label, 1, several ? Qt::DashLine : Qt::SolidLine);
        addBaseline(chart, workloadNames(), Metric::P95);
        addLimit(chart, Metric::P95);
        chart.logYBeyond = 100;
        if (!m_run.outline.workloads.isEmpty() &&
            std::ranges::all_of(m_run.outline.workloads, &WorkloadOutline::isLk)) {
            chart.emptyText = Text::tr("lk measures no latency. The webrtc workload does.");
        }
        return chart;
    }

    [[nodiscard]] ChartContent heat(const QString& workload) const {
        ChartContent chart = titled(Text::tr("Latency (ms)"));
        chart.help = Text::tr("The stronger the colour, the more of that second's successes took this long.");
        chart.heat = m_timeline.heat(workload, {m_view.from, m_view.to, m_view.columns / 2});
        chart.bands.clear();
        chart.logYBeyond = 1;
        return chart;
    }

    [[nodiscard]] ChartContent throughput() const {
        ChartContent chart = titled(infoOf(Metric::Throughput).heading(), Metric::Throughput);
        chart.xTitle = Text::tr("%1; the measured part of each stage is shaded")
                           .arg(m_view.to < clockFrom ? Text::tr("Time (s)") : Text::tr("Time (h:min:s)"));
        for (qsizetype index = 0; index < m_run.outline.workloads.size(); ++index) {
            const WorkloadOutline& workload = m_run.outline.workloads[index];
            const QString name = workload.workUnit == WorkUnit::Tracks        ? Text::tr("%1: packets received")
                                 : workload.workUnit == WorkUnit::Connections ? Text::tr("%1: events")
                                                                              : Text::tr("%1: successes");
            addLine(chart, {name.arg(workload.name), seriesColour(index),
                            m_timeline.series(workload.name, Metric::Throughput, m_view)});
        }
        addBaseline(chart, workloadNames(), Metric::Throughput);
        for (qsizetype index = 0; index < chart.bands.size(); ++index) {
            if (const QList<Flag> flags = m_scene.assessments.value(index).flags();
                std::ranges::any_of(flags, voidsStage)) {
                chart.bands[index].label = describeFlag(*std::ranges::find_if(flags, voidsStage));
            }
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
                                m_timeline.series(Timeline::stepSource(workload.name, step), P95, m_view)});
            }
        }
        const QList media{TracksReceived, MbitPerSecond, Jitter, Freezes, JoinP95, LowerLayerPercent};
        for (const Metric metric :
             (has(WorkUnit::Tracks) ? media : QList<Metric>()) +
                 QList{OpenConnections, ConnectP95, Drops, LongestSilence, JourneyRate, JourneyP95}) {
            ChartContent& chart = charts.emplace_back(titled(infoOf(metric).heading(), metric));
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
    [[nodiscard]] ChartContent titled(const QString& title, std::optional<Metric> explained = {}) const {
        ChartContent chart = m_blank;
        chart.title = title;
        chart.help = explained ? helpOn(*explained) : QString();
        return chart;
    }

    [[nodiscard]] QStringList workloadNames() const {
        QStringList names;
        std::ranges::transform(m_run.outline.workloads, std::back_inserter(names), &WorkloadOutline::name);
        return names;
    }

    /// Stages start at other times in every run, so each of the baseline's is moved beneath its like.
    void addBaseline(ChartContent& chart, const QStringList& sources, Metric metric) const {
        bool named = false;
        for (const QString& source : m_scene.baseline ? sources : QStringList()) {
            ChartLine line{named                   ? QString()
                           : metric == Metric::P95 ? Text::tr("baseline's p95")
                                                   : Text::tr("baseline"),
                           faded(colour::muted, 0.45F)};
            for (const StageHeader& stage : m_timeline.stages()) {
                line.points += baselineOf(stage, source, metric);
            }
            if (std::ranges::any_of(line.points, [](const SeriesPoint& point) { return point.y.has_value(); })) {
                chart.lines.insert(named ? 1 : 0, line);
                named = true;
            }
        }
    }

    [[nodiscard]] Series baselineOf(const StageHeader& stage, const QString& source, Metric metric) const {
        const QList<StageHeader>& stages = m_scene.baseline->stages();
        // The last, since that is the rerun of one that was not trusted.
        const auto like = std::find_if(stages.rbegin(), stages.rend(), [&](const StageHeader& other) {
            return other.level == stage.level && other.turn == stage.turn;
        });
        const double from = std::max(m_view.from, toSeconds(stage.start));
        const double to = std::min(m_view.to, endOf(stage, m_timeline));
        if (like == stages.rend() || from >= to) {
            return {};
        }
        const double shift = toSeconds(stage.start + stage.timing.warmup - like->start - like->timing.warmup);
        const TimeView own{std::max(from - shift, toSeconds(like->start)),
                           std::min(to - shift, endOf(*like, *m_scene.baseline)),
                           1 + static_cast<int>(m_view.columns * (to - from) / (m_view.to - m_view.from))};
        Series points = own.from < own.to ? m_scene.baseline->series(source, metric, own) : Series();
        points.removeIf([&](const SeriesPoint& point) { return point.x < own.from || point.x > own.to; });
        std::ranges::for_each(points, [&](SeriesPoint& point) { point.x += shift; });
        return points << SeriesPoint{to, std::nullopt};
    }

    /// Every chart has every mark. Actions are named on one, and what came of them on another.
    void nameEvents(ChartContent& chart, bool actions) const {
        for (qsizetype index = 0; index < m_events.size(); ++index) {
            if (m_events[index].second == actions) {
                chart.knees[index] = m_events[index].first;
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
        for (qsizetype index = 0; index < line.points.size() && chart.markers.size() < mostMarks; ++index) {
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
                            m_timeline.series(workloads[index].name, metric, m_view), style});
        }
    }

    void addServerSeries(ChartContent& chart, const std::function<bool(const QString&)>& wanted) const {
        for (const auto& [key, points] : m_timeline.serverSeries().asKeyValueRange()) {
            const auto& [probe, name] = key;
            if (wanted(name)) {
                const QString label = name.startsWith(chart.title) ? QString(probe + name.mid(chart.title.size()))
                                                                   : Text::tr("%1: %2").arg(probe, name);
                addLine(chart, {label, seriesColour(3 + chart.lines.size()), points.view(m_view)});
            }
        }
    }

    void addLimit(ChartContent& chart, Metric metric) const {
        if (const auto limit = m_run.outline.limits[metric]) {
            chart.limits.append({*limit, Text::tr("limit: %1").arg(describeFigure(metric, *limit)), colour::bad});
        }
    }

    const LiveScene& m_scene;
    const RunRecord& m_run;
    const Timeline& m_timeline;
    TimeView m_view;
    ChartContent m_blank;
    /// Each with whether it is the user's doing.
    QList<std::pair<ChartRule, bool>> m_events;
};

} // namespace

QList<ChartContent> liveCharts(const LiveScene& scene, const TimeView& view, const QString& heatOf) {
    const LiveCharts charts(scene, view);
    return {charts.cpu(), charts.failures(), heatOf.isEmpty() ? charts.latency() : charts.heat(heatOf),
            charts.throughput()};
}

QList<ChartContent> detailCharts(const LiveScene& scene, const TimeView& view) {
    return LiveCharts(scene, view).details();
}

} // namespace kneepoint
