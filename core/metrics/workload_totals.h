#pragma once

#include "core/metrics/frame.h"
#include "core/metrics/parts.h"

namespace kneepoint {

/// Longer than a worker may stay silent.
constexpr int ticksKeptOpen = 10;

/// Turns the frames of one workload's workers into figures.
class WorkloadTotals {
public:
    /// A stage's figures cover the measured window alone; a chart's cover everything.
    enum class Coverage { MeasuredWindow, Everything };

    explicit WorkloadTotals(Coverage coverage = Coverage::MeasuredWindow) : m_coverage(coverage) {}

    void add(int worker, const Frame& frame);

    [[nodiscard]] Figures figures() const;
    [[nodiscard]] Figures figuresOf(int worker) const;
    [[nodiscard]] const QMap<QString, qint64>& failures() const { return m_tally.failures; }
    [[nodiscard]] Histogram latency() const { return m_tally.histograms.value(histogram::latency); }
    [[nodiscard]] QMap<QString, QString> details() const;
    [[nodiscard]] QMap<QString, qint64> closeCodes() const;
    [[nodiscard]] QList<Part> parts(PartKind kind) const { return partsIn(kind, m_tally, m_warmup, m_details); }

    /// Over one tick: the tracks that delivered a packet, and those that should have.
    [[nodiscard]] std::optional<std::pair<double, double>> tracksFlowing() const;
    /// The longest time that any one worker covered.
    [[nodiscard]] Nanos span() const;

private:
    struct PerWorker {
        Nanos span{0};
        qint64 requests = 0;
        qint64 deliveries = 0;
        qint64 events = 0;
        qint64 openMillis = 0;
        qint64 journeys = 0;
        qint64 bytes = 0;
        qint64 bytesSent = 0;
        std::optional<Nanos> cpu;
        Nanos cpuWait{0};
        Nanos helperCpu{0};
        Nanos helperBusy{0};
        std::optional<double> memoryMib;
        std::optional<Nanos> clockError;
        std::optional<Nanos> startDelay;
        Histogram lag;
    };

    [[nodiscard]] bool holdsConnections() const { return m_tally[counter::clientMillis] > 0; }
    void addRequestFigures(Figures& figures) const;
    void addStreamFigures(Figures& figures) const;
    void addJourneyFigures(Figures& figures) const;
    void addMediaFigures(Figures& figures) const;
    void addJoinFigures(Figures& figures) const;
    void addTrackFigures(Figures& figures) const;
    void addReportedFigures(Figures& figures) const;
    void addPerWorkerFigures(Figures& figures) const;
    [[nodiscard]] Figures ratesOf(const PerWorker& worker) const;

    Coverage m_coverage;
    LossBasis m_lossBasis = LossBasis::Packets;
    Tally m_tally;
    Tally m_warmup;
    QMap<QString, QString> m_details;
    QMap<int, PerWorker> m_workers;
};

} // namespace kneepoint
