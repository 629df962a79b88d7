#pragma once

#include "core/metrics/figures.h"
#include "core/metrics/frame.h"

namespace kneepoint {

/// Turns the frames of one workload's workers into figures.
class WorkloadTotals {
public:
    /// A stage's figures cover the measured window alone; a chart's cover everything.
    enum class Coverage { MeasuredWindow, Everything };

    explicit WorkloadTotals(Coverage coverage = Coverage::MeasuredWindow) : m_coverage(coverage) {}

    void add(int worker, const Frame& frame);

    [[nodiscard]] Figures figures() const;
    [[nodiscard]] const QMap<QString, qint64>& failures() const { return m_tally.failures; }
    [[nodiscard]] const QMap<QString, QString>& details() const { return m_details; }

    /// Over one tick: the tracks that delivered a packet, and those that should have.
    [[nodiscard]] std::optional<std::pair<double, double>> tracksFlowing() const;
    /// The longest time that any one worker covered.
    [[nodiscard]] Nanos span() const;

private:
    struct PerWorker {
        Nanos span{0};
        qint64 deliveries = 0;
        qint64 bytes = 0;
        qint64 bytesSent = 0;
        std::optional<Nanos> cpu;
        Nanos cpuWait{0};
        Nanos helperCpu{0};
        Nanos helperBusy{0};
        Histogram lag;
    };

    void addRequestFigures(Figures& figures) const;
    void addMediaFigures(Figures& figures) const;
    void addJoinFigures(Figures& figures) const;
    void addTrackFigures(Figures& figures) const;
    void addReportedFigures(Figures& figures) const;
    void addPerWorkerFigures(Figures& figures) const;

    Coverage m_coverage;
    LossBasis m_lossBasis = LossBasis::Packets;
    Tally m_tally;
    qint64 m_warmupRequests = 0;
    QMap<QString, QString> m_details;
    QMap<int, PerWorker> m_workers;
};

} // namespace kneepoint
