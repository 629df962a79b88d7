#include "core/import/ramp_cutter.h"

#include "core/analysis/figure_rows.h"
#include "core/analysis/statistics.h"
#include "core/common/text.h"
#include "core/import/staircase.h"

#include <cmath>

namespace kneepoint {
namespace {

// docs/import.md gives the reason for each of these.
constexpr double leastRise = 2;
constexpr double leastShareOfLog = 1.0 / 3;
constexpr double leastStraightness = 0.7;
constexpr double nearTheTop = 0.97;
constexpr double stillAtTheTop = 0.9;
constexpr qsizetype shortestHold = 3;
constexpr double usersOfALateRise = 0.2;
constexpr double plainlyBehind = 1.1;
constexpr double warmedUp = 0.7;
constexpr double fewestRequestsInSlice = 10;

using Levels = QList<double>;

LogTick sumOf(const QList<LogTick>& ticks) {
    LogTick sum;
    for (const LogTick& tick : ticks) {
        sum.merge(tick);
    }
    return sum;
}

double offeredRate(const LogTick& tick) {
    return (static_cast<double>(tick.begun.requests) + tick.unsent) / toSeconds(tick.span);
}

/// Interpolates the users at the middle of each tick, because tools count them at other moments, which matters in a
/// ramp.
Levels usersIn(const QList<LogTick>& ticks) {
    QList<QPointF> seen;
    for (const LogTick& tick : ticks) {
        if (tick.sightings > 0) {
            seen << QPointF(tick.timeSum, tick.userSum) / tick.sightings;
        }
    }
    Levels users;
    for (const LogTick& tick : ticks) {
        const double middle = toSeconds(tick.start) + toSeconds(tick.span) / 2;
        const qsizetype later = std::ranges::lower_bound(seen, middle, {}, &QPointF::x) - seen.begin();
        // Before the first count, the line through the first two goes on backwards.
        const QPointF from = seen.value(std::max<qsizetype>(0, later - 1));
        const QPointF to = seen.value(std::max<qsizetype>(1, later), from);
        users << (to.x() > from.x()
                      ? std::max(0.0, std::lerp(from.y(), to.y(), (middle - from.x()) / (to.x() - from.x())))
                      : to.y());
    }
    return users;
}

Levels ratesIn(const QList<LogTick>& ticks) {
    Levels rates;
    std::ranges::transform(ticks, std::back_inserter(rates), offeredRate);
    return rates;
}

double smoothedAt(const Levels& levels, qsizetype index) {
    return *median(levels.mid(std::max<qsizetype>(0, index - 1), 3));
}

/// How many ticks the rise takes, or zero if the levels are no ramp.
qsizetype lengthOfRise(const Levels& levels, const QList<LogTick>& ticks) {
    Levels smoothed;
    for (qsizetype index = 0; index < levels.size(); ++index) {
        smoothed << smoothedAt(levels, index);
    }
    const double peak = std::ranges::max(smoothed);
    const qsizetype length =
        std::ranges::find_if(smoothed, [&](double level) { return level >= nearTheTop * peak; }) - smoothed.begin() + 1;
    QList<QPointF> rise;
    for (qsizetype index = 0; index < length; ++index) {
        rise.append({static_cast<double>(index), smoothed[index]});
    }
    const bool isRamp = sumOf(ticks.first(length)).span >= shortestSlicedRamp - 1s &&
                        static_cast<double>(length) >= leastShareOfLog * static_cast<double>(levels.size()) &&
                        peak >= leastRise * smoothed.value(1) && peak > 0 &&
                        fitLine(rise).value_or(LineFit()).rSquared >= leastStraightness;
    return isRamp ? length : 0;
}

/// A tool that keeps a rate needs few users until the target falls behind, and then ever more.
bool showsARate(const QList<LogTick>& ticks, qsizetype rateRise, bool usersRise) {
    const QList<LogTick> rise = ticks.first(rateRise);
    const LogTick early = sumOf(rise.first(rateRise / 4 + 1));
    const LogTick late = sumOf(rise.last(rateRise / 4 + 1));
    if (sumOf(ticks).unsent > 0) {
        return true;
    }
    const bool fellBehind =
        static_cast<double>(late.begun.requests) >= plainlyBehind * static_cast<double>(late.ended.requests);
    if (usersRise) {
        return fellBehind &&
               *median(usersIn(rise).mid(rateRise / 2 - 1, 3)) < usersOfALateRise * std::ranges::max(usersIn(ticks));
    }
    // A fixed number of users also sends ever more while a target warms up, which is no rising rate.
    const bool gotFaster = late.begun.totalMs * static_cast<double>(early.begun.requests) <
                           warmedUp * early.begun.totalMs * static_cast<double>(late.begun.requests);
    return !gotFaster || late.begun.failed > early.begun.failed;
}

class RampBuilder {
public:
    RampBuilder(QList<LogTick> ticks, ToolResult blank)
        : m_ticks(std::move(ticks)), m_blank(std::move(blank)),
          m_levels(m_blank.unit == LevelUnit::Rate ? ratesIn(m_ticks) : usersIn(m_ticks)) {}

    /// `tail` holds the ticks after the last request began.
    Imported buildRamp(qsizetype rise, const QList<LogTick>& tail) {
        qsizetype top = rise;
        while (top < m_ticks.size() && smoothedAt(m_levels, top) >= stillAtTheTop * smoothedAt(m_levels, rise - 1)) {
            ++top;
        }
        rise = top - rise < shortestHold ? top : rise;
        const int slices = countSlices(rise, smoothedAt(m_levels, rise - 1) - m_levels.first());
        for (int slice = 1; slice <= slices; ++slice) {
            addStage(rise * slice / slices, Kind::Slice);
        }
        addStage(top, Kind::Hold);
        return finish(tail);
    }

    Imported buildStairs(const QList<Stair>& stairs, const QList<LogTick>& tail) {
        for (const Stair& stair : stairs) {
            addStage(stair.end, Kind::Hold, stair.begin - m_taken);
        }
        return finish(tail);
    }

private:
    enum class Kind { Slice, Hold, Rest };

    Imported finish(const QList<LogTick>& tail) {
        addStage(m_ticks.size(), Kind::Rest);
        addFrames(tail, Phase::Drain);
        m_ramp.run.warnings.removeDuplicates();
        return m_ramp;
    }

    /// Makes a stage of the ticks up to `end`, unless no request began in them. The first `leadIn` ticks are its
    /// warm-up.
    void addStage(qsizetype end, Kind kind, qsizetype leadIn = 0) {
        const qsizetype begin = m_taken + leadIn;
        const QList<LogTick> warmup = m_ticks.mid(m_taken, leadIn);
        const QList<LogTick> ticks = m_ticks.mid(begin, end - begin);
        const LogTick sum = sumOf(ticks);
        if (sum.begun.requests == 0) {
            return;
        }
        ToolResult result = m_blank;
        result.level = std::max(1.0, m_blank.unit == LevelUnit::Rate ? offeredRate(sum)
                                                                     : *mean(m_levels.mid(begin, ticks.size())));
        result.seconds = toSeconds(sum.span);
        result.figures = sum.begun.figures();
        result.figures.set(metric::throughput,
                           static_cast<double>(sum.ended.requests - sum.ended.failed) / *result.seconds);
        result.figures.set(metric::failedCheckPercent,
                           100 * static_cast<double>(sum.failedChecks) / static_cast<double>(sum.checks));
        if (leadIn > 0) {
            result.figures.set(metric::warmupRequests, static_cast<double>(sumOf(warmup).begun.requests));
        }
        result.report = {{"failed_requests", sum.begun.failed}, {"unsent_requests", std::round(sum.unsent)}};
        result.start = ticks.first().start;
        Imported own = runOf(result);
        StageHeader& header = stageOf(own).header;
        header.index = static_cast<int>(m_ramp.run.stages.size());
        header.start = m_now;
        header.timing.warmup = sumOf(warmup).span;
        header.workloadLevels = {{unnamedWorkload, header.level}};
        header.part = {.leg = header.index,
                       .slope = kind == Kind::Hold ? Slope::flat(header.level)
                                                   : Slope{m_levels[m_taken], m_levels[end - 1], sum.span},
                       .followsHigher = kind == Kind::Rest};
        m_ramp.run.outline = own.run.outline;
        m_ramp.run.warnings += own.run.warnings;
        m_ramp.run.stages << stageOf(own);
        m_taken = end;
        addFrames(warmup, Phase::Warmup);
        addFrames(ticks, Phase::Measure);
    }

    void addFrames(const QList<LogTick>& ticks, Phase phase) {
        const StageHeader& stage = m_ramp.run.stages.last().header;
        for (const LogTick& tick : ticks) {
            m_now += tick.span;
            Frame frame = tick.frame(m_sequence++, m_now - stage.start);
            frame.phase = phase;
            m_ramp.seconds.add(WorkerFrame{stage.index, unnamedWorkload, 0, frame});
        }
    }

    QList<LogTick> m_ticks;
    ToolResult m_blank;
    Levels m_levels;
    Imported m_ramp;
    qsizetype m_taken = 0;
    Nanos m_now{0};
    int m_sequence = 0;
};

/// A log begins and ends partway through a tick, and so short a part would give a wild rate.
void mergeShortEnds(QList<LogTick>& ticks) {
    if (ticks.size() > 2 && 2 * ticks[0].span < ticks[1].span) {
        const LogTick first = ticks.takeFirst();
        ticks.first().merge(first);
    }
    if (ticks.size() > 2 && 2 * ticks.last().span < ticks[ticks.size() - 2].span) {
        const LogTick last = ticks.takeLast();
        ticks.last().merge(last);
    }
}

} // namespace

void RequestTotals::add(Nanos elapsed, bool succeeded) {
    ++requests;
    failed += succeeded ? 0 : 1;
    totalMs += toMillis(elapsed);
    latency.record(elapsed);
}

void RequestTotals::merge(const RequestTotals& other) {
    requests += other.requests;
    failed += other.failed;
    totalMs += other.totalMs;
    latency.merge(other.latency);
}

Figures RequestTotals::figures() const {
    Figures figures;
    setCounts(figures, requests, {{metric::failedPercent, failed}});
    figures.set(metric::meanLatency,
                totalMs > 0 ? std::optional(totalMs / static_cast<double>(requests)) : std::nullopt);
    for (const MetricDef& definition : allMetrics()) {
        if (definition.percentile) {
            figures.set(definition.metric, latency.percentileMillis(*definition.percentile));
        }
    }
    return figures;
}

void LogTick::seeUsers(double users, Millis at) {
    ++sightings;
    userSum += users;
    timeSum += toSeconds(at);
}

void LogTick::merge(const LogTick& other) {
    span += other.span;
    begun.merge(other.begun);
    ended.merge(other.ended);
    unsent += other.unsent;
    start = std::min(start, other.start);
    sightings += other.sightings;
    userSum += other.userSum;
    timeSum += other.timeSum;
    checks += other.checks;
    failedChecks += other.failedChecks;
}

Frame LogTick::frame(int sequence, Nanos end) const {
    Frame made;
    made.sequence = sequence;
    made.end = end;
    made.span = span;
    made.measured.add(counter::requests, ended.requests);
    made.measured.add(counter::succeeded, ended.requests - ended.failed);
    made.measured.add(histogram::latency, ended.latency);
    return made;
}

std::optional<double> meanUsersIn(const QList<LogTick>& ticks) {
    const LogTick whole = sumOf(ticks);
    return whole.sightings > 0 && whole.span >= shortestSlicedRamp ? mean(usersIn(ticks)) : std::nullopt;
}

std::shared_ptr<Imported> cutRamp(QList<LogTick> ticks, const QString& tool, bool isKnownRate) {
    QList<LogTick> tail;
    while (!ticks.isEmpty() && ticks.last().begun.requests == 0) {
        tail.prepend(ticks.takeLast());
    }
    mergeShortEnds(ticks);
    if (ticks.size() < 2 * shortestHold || std::ranges::min(ticks, {}, &LogTick::span).span <= 0ms) {
        return nullptr;
    }
    const QList<Stair> stairs = isKnownRate || sumOf(ticks).unsent > 0
                                    ? QList<Stair>()
                                    : findStairs(usersIn(ticks), ticks[ticks.size() / 2].span);
    const qsizetype usersRise = lengthOfRise(usersIn(ticks), ticks);
    const qsizetype rateRise = lengthOfRise(ratesIn(ticks), ticks);
    const bool isRate =
        stairs.isEmpty() && rateRise >= 2 * shortestHold && (isKnownRate || showsARate(ticks, rateRise, usersRise > 0));
    // Where the tool could not keep a steady rate, its users rise and the load does not.
    if (stairs.isEmpty() && !isRate && (usersRise == 0 || isKnownRate || sumOf(ticks).unsent > 0)) {
        return nullptr;
    }
    RampBuilder builder(ticks, {tool, isRate ? LevelUnit::Rate : LevelUnit::Users});
    auto ramp = std::make_shared<Imported>(stairs.isEmpty() ? builder.buildRamp(isRate ? rateRise : usersRise, tail)
                                                            : builder.buildStairs(stairs, tail));
    // A slice of a handful of requests says nothing, and a curve of such slices would show a knee by chance.
    QList<double> requests;
    for (const StageResult& stage : std::as_const(ramp->run.stages)) {
        requests << stage.workloads.first().figures[metric::requests].value_or(0);
    }
    if (median(requests) < fewestRequestsInSlice) {
        return nullptr;
    }
    ramp->run.warnings.prepend(
        isRate
            ? Text::tr("The rate rose during the test, so it was cut into stages by the requests offered each second. "
                       "Give --levels to import it as one stage, with its steps.")
            : Text::tr("The number of users rose during the test, so it was cut into stages by that. Give --levels "
                       "to import it as one stage, with its steps."));
    return ramp;
}

} // namespace kneepoint
