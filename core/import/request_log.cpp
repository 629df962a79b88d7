#include "core/import/request_log.h"

#include "core/analysis/figure_rows.h"
#include "core/common/text.h"
#include <cmath>

namespace kneepoint {
namespace {

constexpr std::size_t mostExactLatencies = 500'000;
constexpr std::size_t mostTicks = 600;
constexpr qsizetype mostSteps = 100;
constexpr qsizetype mostSpellings = 10'000;
constexpr double longestMillis = 30 * 86'400'000.0;

} // namespace

void RequestLog::Counts::add(Nanos elapsed, bool succeeded) {
    ++requests;
    failed += succeeded ? 0 : 1;
    latency.record(elapsed);
}

void RequestLog::Counts::merge(const Counts& other) {
    requests += other.requests;
    failed += other.failed;
    latency.merge(other.latency);
}

RequestLog::Counts& RequestLog::countsOf(QStringView label) {
    const QString spelling = label.left(1000).toString();
    qsizetype step = m_stepOf.value(spelling, -1);
    if (step < 0) {
        QString name = safeLabel(spelling);
        if (!m_labels.contains(name) && m_labels.size() >= mostSteps) {
            name = Text::tr("all others");
        }
        if (!m_labels.contains(name)) {
            m_labels << name;
            m_steps.emplace_back();
        }
        step = m_labels.indexOf(name);
        if (m_stepOf.size() < mostSpellings) {
            m_stepOf[spelling] = step;
        }
    }
    return m_steps[static_cast<std::size_t>(step)];
}

void RequestLog::add(const LoggedRequest& request) {
    const double milliseconds = std::clamp(request.milliseconds, 0.0, longestMillis);
    const Nanos elapsed = fromSeconds(milliseconds / 1000);
    for (Counts* counts : {&m_all, &countsOf(request.label), &m_ticks[request.end / m_tickLength]}) {
        counts->add(elapsed, request.succeeded);
    }
    if (m_isExact) {
        ++m_exact[milliseconds];
        m_isExact = m_exact.size() <= mostExactLatencies;
    }
    if (request.status) {
        ++m_withStatus;
        if (*request.status >= 100 && *request.status <= 999) {
            ++m_statuses[*request.status];
        }
        m_unanswered += request.status == 0 ? 1 : 0;
        m_non2xx += request.status > 0 && *request.status / 100 != 2 ? 1 : 0;
    }
    m_first = std::min(m_first, request.end - std::chrono::round<Millis>(elapsed));
    m_last = std::max(m_last, request.end);
    while (m_ticks.size() > mostTicks) {
        widenTicks();
    }
}

void RequestLog::addUsers(double users) {
    m_peakUsers = std::max(m_peakUsers, users);
    m_userSum += users;
    ++m_sightings;
}

void RequestLog::widenTicks() {
    for (const auto& [tick, counts] : std::exchange(m_ticks, {})) {
        m_ticks[tick / 2].merge(counts);
    }
    m_tickLength *= 2;
}

std::optional<double> RequestLog::percentile(double percent) const {
    if (m_isExact) {
        std::vector<std::pair<double, qint64>> sorted(m_exact.begin(), m_exact.end());
        std::ranges::sort(sorted);
        double below = percent * static_cast<double>(m_all.requests) / 100 - 1e-6;
        for (const auto& [value, count] : sorted) {
            below -= static_cast<double>(count);
            if (below <= 0) {
                return value;
            }
        }
    }
    return m_all.latency.percentileMillis(percent);
}

void RequestLog::addSteps(WorkloadResult& workload) const {
    for (int step = 0; step < m_labels.size() && m_labels.size() > 1; ++step) {
        const Counts& counts = m_steps[static_cast<std::size_t>(step)];
        Figures figures;
        setCounts(figures, counts.requests, {{metric::failedPercent, counts.failed}});
        for (const MetricDef& definition : allMetrics()) {
            if (definition.percentile) {
                figures.set(definition.metric, counts.latency.percentileMillis(*definition.percentile));
            }
        }
        workload.steps.append({step, m_labels[step], figures});
    }
}

void RequestLog::addTicks(RunSeconds& seconds) const {
    for (int sequence = 0; const auto& [tick, counts] : m_ticks) {
        Frame frame;
        frame.sequence = sequence++;
        frame.end = std::min<Millis>(m_last, (tick + 1) * m_tickLength) - m_first;
        frame.span = frame.end - (std::max<Millis>(m_first, tick * m_tickLength) - m_first);
        frame.measured.add(counter::requests, counts.requests);
        frame.measured.add(counter::succeeded, counts.requests - counts.failed);
        frame.measured.add(histogram::latency, counts.latency);
        seconds.add(WorkerFrame{0, unnamedWorkload, 0, frame});
    }
}

Imported RequestLog::result(const QString& tool) const {
    const auto ifKnown = [this](qint64 count) {
        return m_withStatus > 0 ? std::optional(static_cast<double>(count)) : std::nullopt;
    };
    ToolResult result{tool, LevelUnit::Users, m_peakUsers};
    setCounts(result.figures, m_all.requests,
              {{metric::failedPercent, m_all.failed},
               {metric::errorPercent, ifKnown(m_unanswered)},
               {metric::non2xxPercent, ifKnown(m_non2xx)}});
    result.seconds = toSeconds(m_last - m_first);
    result.figures.set(metric::throughput, static_cast<double>(m_all.requests - m_all.failed) / *result.seconds);
    result.figures.set(metric::meanLatency, toMillis(*m_all.latency.mean()));
    for (const MetricDef& definition : allMetrics()) {
        if (definition.percentile) {
            result.figures.set(definition.metric, percentile(*definition.percentile));
        }
    }
    result.report = {{"failed_requests", m_all.failed}};
    Imported imported = runOf(result);
    addSteps(workloadOf(imported));
    for (const auto& [code, count] : m_statuses) {
        workloadOf(imported).statuses[QString::number(code)] = count;
    }
    addTicks(imported.seconds);
    if (m_userSum < steadyShare * m_peakUsers * m_sightings) {
        imported.run.warnings << changingLoadWarning();
    }
    if (std::ranges::any_of(m_labels, [this](const QString& label) { return m_labels.contains(label + "-0"); })) {
        imported.run.warnings << Text::tr(
            "The log has sub-samples, such as a page's resources. They count as requests beside their parents.");
    }
    return imported;
}

} // namespace kneepoint
