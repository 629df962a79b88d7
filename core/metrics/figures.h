#pragma once

#include <QList>
#include <QMap>
#include <QString>

#include <optional>

class QJsonObject;

namespace kneepoint {

/// Every figure that a stage can report. The order is that of `allMetrics()`, and cached timelines hold the
/// numbers, so a new one goes last.
enum class Metric {
    Requests,
    WarmupRequests,
    Throughput,
    FailedPercent,
    ErrorPercent,
    Non2xxPercent,
    FailedCheckPercent,
    QueuedPercent,
    LossPercent,
    LossAfterRepairPercent,
    DiscardPercent,
    ConnectFailurePercent,
    DisconnectPercent,
    TracksMissingPercent,
    LowerLayerPercent,
    Freezes,
    JoinP50,
    JoinP95,
    JoinSignalling,
    JoinIce,
    JoinDtls,
    JoinFirstPacket,
    P50,
    P75,
    P90,
    P95,
    P99,
    MaxLatency,
    MeanLatency,
    MinLatency,
    MeanService,
    FailedP50,
    FailedP95,
    FailedP99,
    FailedMax,
    Jitter,
    TracksExpected,
    TracksReceived,
    PacketsExpected,
    PacketsLost,
    PacketsDuplicated,
    PacketsReordered,
    MbitPerSecond,
    SentMbitPerSecond,
    Units,
    WorkerCpu,
    WorkerBusy,
    WorkerLagP99,
    SocketDrops,
    Connected,
    OpenConnections,
    ConnectionsOpened,
    Reconnects,
    Drops,
    DownPercent,
    Events,
    MessagesSent,
    Heartbeats,
    LongestSilence,
    ConnectP50,
    ConnectP95,
    ConnectMax,
    JourneysCompleted,
    JourneysFailed,
    JourneysUnfinished,
    WarmupJourneys,
    WarmupJourneysBroken,
    JourneyRate,
    FailedJourneyPercent,
    JourneyP50,
    JourneyP95,
    CpuMean,
    CpuMax,
    MemoryMax,
    MemoryFirst,
    MemoryLast,
    MemoryLateGrowth,
    MemoryAfter,
    SecondsAfter,
    ThreadsMax,
    OpenFilesMax,
    OtherCpu,
    StealCpu,
    LatencyUncertainty,
    WorkerMemory,
    WorkerStartDelay,
};

enum class MetricScope { Workload, Probe };

struct MetricInfo {
    Metric metric;
    MetricScope scope;
    /// The JSON key; a dot nests it.
    QString key;
    /// The CSV column.
    QString column;
    QString label;
    QString unit;

    /// The label with its unit, for a table or an axis.
    [[nodiscard]] QString heading() const;
};

const QList<MetricInfo>& allMetrics();
const MetricInfo& infoOf(Metric metric);

/// A set of measured values. One that was not measured is absent, never zero.
class Figures {
public:
    Figures() = default;
    Figures(std::initializer_list<std::pair<Metric, double>> values) : m_values(values) {}

    [[nodiscard]] std::optional<double> operator[](Metric metric) const;
    void set(Metric metric, std::optional<double> value);
    bool operator==(const Figures&) const = default;
    [[nodiscard]] bool isEmpty() const { return m_values.isEmpty(); }

    /// Holds every key of the scope, with null for what is absent.
    [[nodiscard]] QJsonObject toJson(MetricScope scope) const;
    [[nodiscard]] QJsonObject toJson(const QList<Metric>& metrics) const;
    static Figures fromJson(const QJsonObject& json);

private:
    QMap<Metric, double> m_values;
};

} // namespace kneepoint
