#include "core/metrics/workload_totals.h"

#include "core/metrics/causes.h"

#include <numeric>

namespace kneepoint {
namespace {

std::optional<double> inMillis(std::optional<Nanos> value) {
    return value ? std::optional(toMillis(*value)) : std::nullopt;
}

std::optional<double> percentOf(qint64 part, qint64 whole) {
    return whole > 0 ? std::optional(100.0 * static_cast<double>(part) / static_cast<double>(whole)) : std::nullopt;
}

} // namespace

void WorkloadTotals::add(int worker, const Frame& frame) {
    const bool everything = m_coverage == Coverage::Everything;
    m_lossBasis = frame.lossBasis;
    m_tally.merge(frame.measured);
    if (everything) {
        m_tally.merge(frame.warmup);
    }
    m_warmup.merge(frame.warmup);
    m_details.insert(frame.details);
    PerWorker& totals = m_workers[worker];
    totals.requests += frame.measured[counter::requests] + (everything ? frame.warmup[counter::requests] : 0);
    totals.startDelay = frame.health.startDelay;
    if (frame.phase != Phase::Measure && !everything) {
        return;
    }
    // Rates count what arrived inside the window. Crediting the replies that drain afterwards would show an
    // overloaded server keeping up.
    totals.span += frame.span;
    for (const Tally* tally : {&frame.measured, &frame.warmup}) {
        totals.deliveries += (*tally)[counter::succeeded] + (*tally)[counter::packetsReceived];
        totals.events += (*tally)[counter::events];
        totals.openMillis += (*tally)[counter::openMillis];
        totals.journeys += tally->histograms.value(histogram::journey).count();
        totals.bytes += (*tally)[counter::bytesReceived];
        totals.bytesSent += (*tally)[counter::bytesSent];
    }
    if (frame.health.cpu) {
        totals.cpu = totals.cpu.value_or(0ns) + *frame.health.cpu;
    }
    totals.cpuWait += frame.health.cpuWait.value_or(0ns);
    totals.helperCpu += frame.health.helperCpu.value_or(0ns);
    totals.helperBusy += frame.health.helperBusy.value_or(0ns);
    totals.memoryMib = std::max(totals.memoryMib, frame.health.memoryMib);
    totals.clockError = std::max(totals.clockError, frame.health.clockError);
    totals.lag.merge(frame.health.lag);
}

std::optional<std::pair<double, double>> WorkloadTotals::tracksFlowing() const {
    const auto wanted = static_cast<double>(m_tally[counter::tracksWanted]);
    return wanted > 0 ? std::optional(std::pair(static_cast<double>(m_tally[counter::tracksFlowing]), wanted))
                      : std::nullopt;
}

Nanos WorkloadTotals::span() const {
    Nanos longest{0};
    for (const PerWorker& worker : m_workers) {
        longest = std::max(longest, worker.span);
    }
    return longest;
}

Figures WorkloadTotals::figures() const {
    using enum Metric;
    Figures figures;
    const Histogram latency = m_tally.histograms.value(histogram::latency);
    for (const auto& [metric, percent] : {std::pair{P50, 50}, {P75, 75}, {P90, 90}, {P95, 95}, {P99, 99}}) {
        figures.set(metric, latency.percentileMillis(percent));
    }
    figures.set(MaxLatency, inMillis(latency.max()));
    figures.set(MinLatency, latency.percentileMillis(0));
    figures.set(MeanLatency, inMillis(latency.mean()));
    addJoinFigures(figures);
    addPerWorkerFigures(figures);
    addRequestFigures(figures);
    addMediaFigures(figures);
    addStreamFigures(figures);
    addJourneyFigures(figures);
    if (m_lossBasis == LossBasis::DiscardedFrames) {
        addReportedFigures(figures);
    }
    return figures;
}

void WorkloadTotals::addJoinFigures(Figures& figures) const {
    using enum Metric;
    const qint64 joins = m_tally[counter::joins];
    figures.set(ConnectFailurePercent, percentOf(joins - m_tally[counter::joined], joins));
    figures.set(
        DisconnectPercent,
        percentOf(std::min(m_tally[counter::joined], m_tally.failures.value(causeName(Cause::Disconnected))), joins));
    figures.set(JoinP95, m_tally.histograms.value(histogram::join).percentileMillis(95));
    for (const auto& [metric, name] : {std::pair{JoinP50, histogram::join},
                                       {JoinSignalling, histogram::joinSignalling},
                                       {JoinIce, histogram::joinIce},
                                       {JoinDtls, histogram::joinDtls},
                                       {JoinFirstPacket, histogram::joinFirstPacket}}) {
        figures.set(metric, m_tally.histograms.value(name).percentileMillis(50));
    }
}

void WorkloadTotals::addTrackFigures(Figures& figures) const {
    using enum Metric;
    const qint64 expected = m_tally[counter::tracksExpected];
    const qint64 received = m_tally[counter::tracksReceived];
    figures.set(TracksExpected, static_cast<double>(expected));
    figures.set(TracksReceived, static_cast<double>(received));
    figures.set(Units, static_cast<double>(received));
    figures.set(TracksMissingPercent, percentOf(std::max<qint64>(0, expected - received), expected));
}

void WorkloadTotals::addReportedFigures(Figures& figures) const {
    using enum Metric;
    figures.set(Throughput, {});
    figures.set(MbitPerSecond, {});
    // The worker's own lag is not that of the program which makes the load.
    figures.set(WorkerLagP99, {});
    if (m_tally[counter::reports] > 0) {
        const qint64 discards = m_tally[counter::reportedDiscards];
        figures.set(DiscardPercent, percentOf(discards, discards + m_tally[counter::reportedPackets]));
        if (m_tally[counter::tracksReceived] > 0) {
            figures.set(MbitPerSecond, static_cast<double>(m_tally[counter::reportedBitsPerSecond]) / 1e6);
        }
        addTrackFigures(figures);
    }
}

Figures WorkloadTotals::ratesOf(const PerWorker& worker) const {
    using enum Metric;
    Figures figures;
    if (worker.span <= 0ns) {
        return figures;
    }
    const double seconds = toSeconds(worker.span);
    const auto setRate = [&](Metric metric, double amount) { figures.set(metric, amount / seconds); };
    setRate(Throughput, static_cast<double>(holdsConnections() ? worker.events : worker.deliveries));
    if (holdsConnections()) {
        setRate(OpenConnections, static_cast<double>(worker.openMillis) / 1000);
    }
    setRate(JourneyRate, static_cast<double>(worker.journeys));
    setRate(MbitPerSecond, static_cast<double>(worker.bytes) * 8 / 1e6);
    if (worker.bytesSent > 0) {
        setRate(SentMbitPerSecond, static_cast<double>(worker.bytesSent) * 8 / 1e6);
    }
    if (worker.cpu) {
        setRate(WorkerCpu, toSeconds(*worker.cpu + worker.helperCpu));
        figures.set(
            WorkerBusy,
            std::min(100.0, 100 * toSeconds(std::max(*worker.cpu + worker.cpuWait, worker.helperBusy)) / seconds));
    }
    figures.set(WorkerLagP99, worker.lag.percentileMillis(99));
    figures.set(WorkerMemory, worker.memoryMib);
    figures.set(WorkerStartDelay, inMillis(worker.startDelay));
    figures.set(LatencyUncertainty, inMillis(worker.clockError));
    return figures;
}

Figures WorkloadTotals::figuresOf(int worker) const {
    const PerWorker totals = m_workers.value(worker);
    Figures figures = ratesOf(totals);
    if (m_tally[counter::requests] > 0 && m_workers.contains(worker)) {
        figures.set(Metric::Requests, static_cast<double>(totals.requests));
    }
    if (m_lossBasis == LossBasis::DiscardedFrames) {
        figures.set(Metric::Throughput, {});
        figures.set(Metric::WorkerLagP99, {});
    }
    return figures;
}

void WorkloadTotals::addPerWorkerFigures(Figures& figures) const {
    using enum Metric;
    QList<double> clockErrors;
    for (const PerWorker& worker : m_workers) {
        const Figures own = ratesOf(worker);
        for (const Metric summed :
             {Throughput, OpenConnections, JourneyRate, MbitPerSecond, SentMbitPerSecond, WorkerCpu}) {
            if (const auto value = own[summed]) {
                figures.set(summed, figures[summed].value_or(0) + *value);
            }
        }
        for (const Metric worst : {WorkerBusy, WorkerLagP99, WorkerMemory, WorkerStartDelay}) {
            figures.set(worst, std::max(figures[worst], own[worst]));
        }
        if (const auto error = own[LatencyUncertainty]) {
            clockErrors << *error;
        }
    }
    // A packet is timed by its sender's clock and by its receiver's.
    if (!clockErrors.isEmpty() && figures[P50]) {
        std::ranges::sort(clockErrors, std::greater());
        figures.set(LatencyUncertainty, clockErrors[0] + clockErrors.value(1));
    }
}

void WorkloadTotals::addRequestFigures(Figures& figures) const {
    using enum Metric;
    const qint64 requests = m_tally[counter::requests];
    if (requests + m_warmup[counter::requests] == 0) {
        return;
    }
    const qint64 errors = std::accumulate(m_tally.failures.begin(), m_tally.failures.end(), qint64{0});
    figures.set(Requests, static_cast<double>(requests));
    figures.set(WarmupRequests, static_cast<double>(m_warmup[counter::requests]));
    // One second can see more connections drop than begin.
    const qint64 failures = requests - m_tally[counter::succeeded] + m_tally[counter::spoiled];
    // Another program's counts may contradict each other.
    figures.set(FailedPercent,
                failures < 0 ? std::nullopt : percentOf(std::min(std::max(failures, errors), requests), requests));
    figures.set(ErrorPercent, percentOf(std::min(errors, requests), requests));
    figures.set(Non2xxPercent, percentOf(m_tally[counter::non2xx], requests));
    figures.set(FailedCheckPercent,
                percentOf(m_tally[counter::failedChecks], m_tally.counters.value(counter::checks, requests)));
    figures.set(QueuedPercent, percentOf(m_tally[counter::queued], requests));
    if (const qint64 service = m_tally[counter::serviceMicros]; service > 0) {
        figures.set(MeanService, static_cast<double>(service) / 1000 / static_cast<double>(m_tally[counter::replies]));
    }
    figures.set(Units, figures[Throughput]);

    const Histogram failed = m_tally.histograms.value(histogram::failedLatency);
    for (const auto& [metric, percent] :
         {std::pair{FailedP50, 50}, {FailedP95, 95}, {FailedP99, 99}, {FailedMax, 100}}) {
        figures.set(metric, failed.percentileMillis(percent));
    }
}

void WorkloadTotals::addStreamFigures(Figures& figures) const {
    using enum Metric;
    const Histogram connect = m_tally.histograms.value(histogram::connect);
    for (const auto& [metric, percent] : {std::pair{ConnectP50, 50}, {ConnectP95, 95}, {ConnectMax, 100}}) {
        figures.set(metric, connect.percentileMillis(percent));
    }
    for (const auto& [metric, count] : {std::pair{Events, m_tally[counter::events] + m_tally[counter::earlyEvents]},
                                        {MessagesSent, m_tally[counter::messagesSent]},
                                        {Heartbeats, m_tally[counter::heartbeats]},
                                        {Drops, m_tally[counter::drops]}}) {
        if (count > 0 || holdsConnections()) {
            figures.set(metric, static_cast<double>(count));
        }
    }
    if (!holdsConnections()) {
        // A journey's sockets may have been opened in the warm-up.
        if (const qint64 sockets = connect.count() + m_warmup.histograms.value(histogram::connect).count();
            m_tally[counter::drops] > 0) {
            figures.set(DisconnectPercent, percentOf(std::min(m_tally[counter::drops], sockets), sockets));
        }
        return;
    }
    const qint64 opened = m_tally[counter::joined];
    figures.set(Connected, static_cast<double>(m_tally[counter::connected]));
    figures.set(ConnectionsOpened, static_cast<double>(opened));
    figures.set(Reconnects, static_cast<double>(m_tally[counter::reconnects]));
    figures.set(DisconnectPercent, percentOf(std::min(m_tally[counter::drops], opened), opened));
    figures.set(DownPercent, percentOf(m_tally[counter::downMillis], m_tally[counter::clientMillis]));
    figures.set(LongestSilence, m_tally.histograms.value(histogram::silence).percentileMillis(100));
    figures.set(Units, figures[OpenConnections]);
}

void WorkloadTotals::addJourneyFigures(Figures& figures) const {
    using enum Metric;
    const Histogram completed = m_tally.histograms.value(histogram::journey);
    const qint64 failed = m_tally[counter::journeysFailed];
    const qint64 unfinished = m_tally[counter::journeysUnfinished];
    const qint64 early = m_warmup.histograms.value(histogram::journey).count();
    const qint64 earlyBroken = m_warmup[counter::journeysFailed] + m_warmup[counter::journeysUnfinished];
    if (completed.count() + failed + unfinished + early + earlyBroken == 0) {
        return figures.set(JourneyRate, {});
    }
    figures.set(JourneysCompleted, static_cast<double>(completed.count()));
    figures.set(WarmupJourneys, static_cast<double>(early));
    figures.set(WarmupJourneysBroken, static_cast<double>(earlyBroken));
    figures.set(JourneysFailed, static_cast<double>(failed));
    figures.set(JourneysUnfinished, static_cast<double>(unfinished));
    figures.set(FailedJourneyPercent, percentOf(failed, completed.count() + failed));
    figures.set(JourneyP50, completed.percentileMillis(50));
    figures.set(JourneyP95, completed.percentileMillis(95));
}

QMap<QString, qint64> WorkloadTotals::closeCodes() const {
    QMap<QString, qint64> codes;
    for (const auto& [name, count] : m_tally.counters.asKeyValueRange()) {
        if (name.startsWith(counter::closePrefix)) {
            codes[name.mid(counter::closePrefix.size())] = count;
        }
    }
    return codes;
}

QMap<QString, QString> WorkloadTotals::details() const {
    QMap<QString, QString> details = m_details;
    details.removeIf([](const auto& entry) { return isPartKey(entry.key()); });
    return details;
}

void WorkloadTotals::addMediaFigures(Figures& figures) const {
    using enum Metric;
    const qint64 expected = m_tally[counter::packetsExpected];
    if (expected > 0 || (m_tally[counter::tracksExpected] > 0 && m_lossBasis == LossBasis::RepairablePackets)) {
        addTrackFigures(figures);
    }
    if (expected == 0) {
        return;
    }
    // A packet that the worker's own socket dropped did cross the target.
    const qint64 neverCame = std::max<qint64>(0, m_tally[counter::packetsMissing] - m_tally[counter::packetsLate]);
    const qint64 lost =
        std::clamp<qint64>(neverCame + m_tally[counter::packetsRepaired] - m_tally[counter::socketDrops], 0, expected);
    if (m_lossBasis == LossBasis::RepairablePackets) {
        figures.set(LossAfterRepairPercent, percentOf(std::min(neverCame, lost), expected));
    }
    if (m_lossBasis == LossBasis::RepairablePackets && m_tally[counter::packetsReceived] > 0) {
        figures.set(LowerLayerPercent, percentOf(m_tally[counter::lowerLayerMillis], m_tally[counter::videoMillis]));
        figures.set(Freezes, static_cast<double>(m_tally[counter::freezes]));
    }
    figures.set(LossPercent, percentOf(lost, expected));
    figures.set(PacketsLost, static_cast<double>(lost));
    figures.set(Jitter, inMillis(m_tally.histograms.value(histogram::jitter).mean()));
    for (const auto& [metric, name] : {std::pair{PacketsExpected, counter::packetsExpected},
                                       {PacketsDuplicated, counter::packetsDuplicated},
                                       {PacketsReordered, counter::packetsReordered},
                                       {SocketDrops, counter::socketDrops}}) {
        figures.set(metric, static_cast<double>(m_tally[name]));
    }
}

} // namespace kneepoint
