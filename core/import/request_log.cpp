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

RequestTotals& RequestLog::countsOf(QStringView label) {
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
    const Millis begun = request.end - std::chrono::round<Millis>(elapsed);
    m_all.add(elapsed, request.succeeded);
    countsOf(request.label).add(elapsed, request.succeeded);
    tickAt(begun).begun.add(elapsed, request.succeeded);
    tickAt(request.end).ended.add(elapsed, request.succeeded);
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
    m_first = std::min(m_first, begun);
    m_lastBegun = std::max(m_lastBegun, begun);
    m_last = std::max(m_last, request.end);
}

LogTick& RequestLog::tickAt(Millis time) {
    while (m_ticks.size() >= mostTicks && !m_ticks.contains(time / m_tickLength)) {
        widenTicks();
    }
    return m_ticks[time / m_tickLength];
}

void RequestLog::addCheck(bool passed, Millis at) {
    LogTick& tick = tickAt(at);
    for (qint64* count : {&tick.checks, &m_checks}) {
        ++*count;
    }
    for (qint64* count : {&tick.failedChecks, &m_failedChecks}) {
        *count += passed ? 0 : 1;
    }
}

void RequestLog::addDropped(double iterations, Millis at) {
    tickAt(at).unsent += iterations;
    m_dropped += iterations;
    m_mostDroppedAtOnce = std::max(m_mostDroppedAtOnce, iterations);
}

void RequestLog::addIteration(double milliseconds, Millis end) {
    ++m_iterations;
    m_iterationMillis += milliseconds;
    m_lastIteration = std::max(m_lastIteration, end);
}

void RequestLog::merge(const RequestLog& other) {
    m_all.merge(other.m_all);
    for (qsizetype step = 0; step < other.m_labels.size(); ++step) {
        countsOf(other.m_labels[step]).merge(other.m_steps[static_cast<std::size_t>(step)]);
    }
    m_isExact = m_isExact && other.m_isExact && m_exact.size() + other.m_exact.size() <= 2 * mostExactLatencies;
    for (auto each = other.m_exact.begin(); each != other.m_exact.end() && m_isExact; ++each) {
        m_exact[each->first] += each->second;
    }
    for (const auto& [code, count] : other.m_statuses) {
        m_statuses[code] += count;
    }
    while (m_tickLength < other.m_tickLength) {
        widenTicks();
    }
    for (const auto& [number, tick] : other.m_ticks) {
        tickAt(number * other.m_tickLength).merge(tick);
    }
    for (const auto count : {&RequestLog::m_withStatus, &RequestLog::m_unanswered, &RequestLog::m_non2xx,
                             &RequestLog::m_checks, &RequestLog::m_failedChecks}) {
        this->*count += other.*count;
    }
    for (const auto sum : {&RequestLog::m_iterations, &RequestLog::m_iterationMillis, &RequestLog::m_dropped,
                           &RequestLog::m_userSum, &RequestLog::m_sightings}) {
        this->*sum += other.*sum;
    }
    for (const auto latest : {&RequestLog::m_last, &RequestLog::m_lastBegun, &RequestLog::m_lastIteration}) {
        this->*latest = std::max(this->*latest, other.*latest);
    }
    m_first = std::min(m_first, other.m_first);
    m_peakUsers = std::max(m_peakUsers, other.m_peakUsers);
    m_mostDroppedAtOnce = std::max(m_mostDroppedAtOnce, other.m_mostDroppedAtOnce);
    addReadyUsers(other.m_readyUsers);
    m_wholeSeconds = m_wholeSeconds || other.m_wholeSeconds;
}

Seconds RequestLog::length() const {
    const Seconds span = std::max(m_last, m_lastIteration) - m_first;
    QList<double> counts;
    for (auto tick = m_ticks.begin(); tick != m_ticks.end() && m_wholeSeconds && m_tickLength == 1s; ++tick) {
        if (tick->second.ended.requests > 0) {
            counts << static_cast<double>(tick->second.ended.requests);
        }
    }
    if (counts.size() < 3) {
        return m_wholeSeconds ? std::max<Seconds>(span, 1s) : span;
    }
    // The first and the last second count in part, by the ratio of their requests to those of their neighbours.
    const double first = std::min(1.0, counts.first() / counts[1]);
    const double last = std::min(1.0, counts.last() / counts[counts.size() - 2]);
    return span + Seconds(first + last - 1);
}

IterationCounts RequestLog::iterations() const {
    return {.run = m_iterations,
            .dropped = m_dropped,
            .meanSeconds = m_iterations > 0 ? m_iterationMillis / m_iterations / 1000 : 0,
            .busiestUsers = m_sightings > 0 ? std::optional(m_peakUsers) : std::nullopt,
            .fewestUsers = std::nullopt,
            .readyUsers = m_readyUsers,
            // At a rate, k6 drops iterations one by one, so a batch of drops shows a test of users.
            .keptRate = m_mostDroppedAtOnce > 1 ? std::optional(false) : std::nullopt};
}

std::optional<Seconds> RequestLog::paceOfLoopingUsers() const {
    constexpr double fewestLoops = 3;
    const double requestsEach = static_cast<double>(m_all.requests) / std::max(1.0, m_peakUsers);
    // Labels that hold ids say nothing of how many steps there are.
    const auto steps = static_cast<double>(m_labels.size() > mostSteps ? 1 : std::max<qsizetype>(1, m_labels.size()));
    return requestsEach >= fewestLoops * steps ? std::optional(length() / requestsEach) : std::nullopt;
}

void RequestLog::addUsers(double users, Millis at) {
    tickAt(at).seeUsers(users, at);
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
        workload.steps.append({step, m_labels[step], m_steps[static_cast<std::size_t>(step)].figures()});
    }
}

void RequestLog::addTicks(RunSeconds& seconds) const {
    for (int sequence = 0; auto [number, tick] : m_ticks) {
        const Millis end = std::min<Millis>(m_last, (number + 1) * m_tickLength);
        tick.span = end - std::max<Millis>(m_first, number * m_tickLength);
        if (tick.ended.requests > 0) {
            seconds.add(WorkerFrame{0, unnamedWorkload, 0, tick.frame(sequence++, end - m_first)});
        }
    }
}

QList<LogTick> RequestLog::course() const {
    const qint64 first = m_first / m_tickLength;
    const qint64 last = m_last / m_tickLength;
    const double requestsEach = m_iterations > 0 ? static_cast<double>(m_all.requests) / m_iterations : 1;
    QList<LogTick> ticks;
    for (qint64 number = first; number <= last && last - first < 2 * std::ssize(m_ticks); ++number) {
        LogTick& tick = ticks.emplace_back(m_ticks.contains(number) ? m_ticks.at(number) : LogTick());
        tick.unsent *= requestsEach;
        tick.start = std::max<Millis>(m_first, number * m_tickLength);
        tick.span = (number + 1) * m_tickLength - tick.start;
        // The load ended partway through this tick. Replies are taken to have come evenly over all of it.
        if (const Millis end = std::min<Millis>(m_last + 1ms, (number + 1) * m_tickLength);
            number == m_lastBegun / m_tickLength) {
            const Millis whole = end - number * m_tickLength;
            tick.span = m_lastBegun + 1ms - number * m_tickLength;
            LogTick rest{whole - tick.span};
            rest.ended = tick.ended;
            tick.ended = {rest.ended.requests * tick.span.count() / whole.count(),
                          rest.ended.failed * tick.span.count() / whole.count()};
            rest.ended.requests -= tick.ended.requests;
            rest.ended.failed -= tick.ended.failed;
            ticks << rest;
        }
    }
    return ticks;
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
    result.start = m_first;
    result.seconds = length().count();
    result.figures.set(metric::throughput, static_cast<double>(m_all.requests - m_all.failed) / *result.seconds);
    result.figures.set(metric::meanLatency, toMillis(*m_all.latency.mean()));
    for (const MetricDef& definition : allMetrics()) {
        if (definition.percentile) {
            result.figures.set(definition.metric, percentile(*definition.percentile));
        }
    }
    result.figures.set(metric::activeUsers, meanUsersIn(course()));
    result.report = {{"failed_requests", m_all.failed}};
    result.figures.set(metric::failedCheckPercent,
                       100 * static_cast<double>(m_failedChecks) / static_cast<double>(m_checks));
    Imported imported = runOf(result);
    imported.ramp = cutRamp(course(), tool, m_readyUsers > 0 && keptARate(iterations()));
    addSteps(workloadOf(imported));
    for (const auto& [code, count] : m_statuses) {
        workloadOf(imported).statuses[QString::number(code)] = count;
    }
    addTicks(imported.seconds);
    if (m_userSum < steadyShare * m_peakUsers * m_sightings) {
        imported.run.warnings << changingLoadWarning();
    }
    return imported;
}

} // namespace kneepoint
