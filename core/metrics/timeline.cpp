#include "core/metrics/timeline.h"

#include "core/metrics/server_series.h"

namespace kneepoint {
namespace {

using enum Metric;

// After the load only late replies mean anything. A falling rate would look like the target's doing.
constexpr std::array replyMetrics{FailedPercent, P50, P95, P99};
constexpr std::array loadMetrics{Throughput,
                                 LossPercent,
                                 LossAfterRepairPercent,
                                 Jitter,
                                 Freezes,
                                 JoinP95,
                                 MbitPerSecond,
                                 LowerLayerPercent,
                                 OpenConnections,
                                 DownPercent,
                                 Drops,
                                 ConnectP95,
                                 LongestSilence,
                                 JourneyRate,
                                 JourneyP95,
                                 FailedJourneyPercent};
// More lines than this cannot be told apart.
constexpr qsizetype mostChartedSteps = 12;

} // namespace

void Timeline::add(const StageHeader& stage) {
    if (!m_stages.isEmpty() && m_stages.last().index == stage.index) {
        m_stages.last() = stage;
        return;
    }
    m_stages.append(stage);
    m_open.clear();
    // No line joins two stages: no worker ran between them.
    for (const auto& [key, series] : m_series.asKeyValueRange()) {
        if (infoOf(key.second).scope == MetricScope::Workload || key.first == QLatin1String(workersProbe)) {
            series.append({std::max(series.points().last().x, toSeconds(stage.start)), std::nullopt});
        }
    }
}

void Timeline::add(const WorkerFrame& frame) {
    const Frame& body = frame.frame;
    if (m_stages.isEmpty() || body.span < shortestUsefulSpan) {
        return;
    }
    QMap<QString, OpenTick>& ticks = m_open[body.sequence];
    if (!ticks.contains(frame.workload)) {
        ticks[frame.workload].x = toSeconds(m_stages.last().start + body.end - body.span / 2);
    }
    OpenTick& tick = ticks[frame.workload];
    tick.totals.add(frame.worker, body);
    // Some workers' share would look like a dip. They need not drain equally long, though.
    if (++tick.frames < m_stages.last().workerSites.value(frame.workload).size() && body.phase != Phase::Drain) {
        return;
    }
    const Figures figures = tick.totals.figures();
    const auto putAll = [&](const auto& metrics) {
        for (const Metric metric : metrics) {
            put(frame.workload, metric, {tick.x, figures[metric]});
        }
    };
    if (body.phase != Phase::Drain || figures[Requests]) {
        putAll(replyMetrics);
        putHeat(frame.workload, tick, body.span);
    }
    if (body.phase != Phase::Drain) {
        putAll(loadMetrics);
        putSteps(frame.workload, tick);
    }
    if (const auto flowing = tick.totals.tracksFlowing(); flowing && body.phase != Phase::Drain) {
        put(frame.workload, Metric::TracksReceived, {tick.x, flowing->first});
        put(frame.workload, Metric::TracksExpected, {tick.x, flowing->second});
    }
    putWorkerCpu(body.sequence, tick.x);
    m_open.remove(body.sequence - ticksKeptOpen);
}

void Timeline::putHeat(const QString& workload, const OpenTick& tick, Nanos span) {
    const Histogram latency = tick.totals.latency();
    if (latency.count() == 0) {
        return;
    }
    Heat& heat = m_heat[workload];
    const HeatColumn column = HeatColumn::of(latency, tick.x - toSeconds(span) / 2, tick.x + toSeconds(span) / 2);
    const auto place = std::ranges::lower_bound(heat, tick.x, {}, &HeatColumn::to);
    if (place != heat.end() && place->from < tick.x) {
        *place = column;
    } else {
        heat.insert(place, column);
    }
}

void Timeline::putSteps(const QString& workload, const OpenTick& tick) {
    QMap<QString, std::optional<double>> p95s;
    for (const Part& step : tick.totals.parts(PartKind::Step)) {
        p95s[step.name] = step.figures[P95];
        if (QStringList& known = m_steps[workload]; known.size() < mostChartedSteps && !known.contains(step.name)) {
            known << step.name;
        }
    }
    for (const QString& step : m_steps.value(workload)) {
        put(stepSource(workload, step), P95, {tick.x, p95s.value(step)});
    }
}

void Timeline::putWorkerCpu(int sequence, double x) {
    std::optional<double> cores;
    for (const OpenTick& tick : std::as_const(m_open[sequence])) {
        if (const auto cpu = tick.totals.figures()[Metric::WorkerCpu]) {
            cores = cores.value_or(0) + *cpu;
        }
    }
    put(workersProbe, Metric::CpuMean, {x, cores});
}

void Timeline::add(const Reading& reading) {
    if (reading.span < shortestUsefulSpan) {
        return;
    }
    const double x = toSeconds(reading.end - reading.span / 2);
    for (const auto& [metric, name] :
         {std::pair{Metric::CpuMean, gauge::cpuCores}, {Metric::MemoryMax, gauge::memoryMib}}) {
        put(reading.probe, metric,
            {x, reading.gauges.contains(name) ? std::optional(reading.gauges[name]) : std::nullopt});
    }
    const QMap<QString, double> charted = series::chartedIn(reading.gauges);
    for (const auto& [name, value] : charted.asKeyValueRange()) {
        m_serverSeries[{reading.probe, name}].append({x, value});
    }
    for (const auto& [key, points] : m_serverSeries.asKeyValueRange()) {
        if (key.first == reading.probe && !charted.contains(key.second)) {
            points.append({x, std::nullopt});
        }
    }
    m_end = std::max(m_end, x);
}

void Timeline::put(const QString& source, Metric metric, SeriesPoint point) {
    if (!point.y && !m_series.contains({source, metric})) {
        return;
    }
    // Workers' clocks differ slightly, so points this close describe the same tick.
    constexpr double sameTick = toSeconds(shortestUsefulSpan) / 3;
    m_series[{source, metric}].put(point, sameTick);
    m_end = std::max(m_end, point.x);
}

Series Timeline::series(const QString& source, Metric metric, const TimeView& view) const {
    return m_series.value({source, metric}).view(view);
}

} // namespace kneepoint
