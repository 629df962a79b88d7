#pragma once

#include <QString>

#include <string_view>

namespace kneepoint {

/// Names a figure by its column in the CSV export. `definitionOf` says what it means.
struct Metric {
    std::string_view id;

    [[nodiscard]] QString name() const { return QLatin1String(id.data(), static_cast<qsizetype>(id.size())); }
    auto operator<=>(const Metric&) const = default;
};

/// Only the metrics that code refers to by name are listed here, so a new metric needs no entry.
namespace metric {
constexpr Metric requests{"requests"};
constexpr Metric warmupRequests{"warmup_requests"};
constexpr Metric throughput{"throughput"};
constexpr Metric mbitPerSecond{"mbit_per_s"};
constexpr Metric sentMbitPerSecond{"sent_mbit_per_s"};
constexpr Metric units{"units"};

constexpr Metric p50{"p50_ms"};
constexpr Metric p75{"p75_ms"};
constexpr Metric p90{"p90_ms"};
constexpr Metric p95{"p95_ms"};
constexpr Metric p99{"p99_ms"};
constexpr Metric maxLatency{"max_ms"};
constexpr Metric meanLatency{"mean_ms"};
constexpr Metric minLatency{"min_ms"};
constexpr Metric meanService{"service_ms"};

constexpr Metric failedPercent{"failed_percent"};
constexpr Metric errorPercent{"error_percent"};
constexpr Metric non2xxPercent{"non_2xx_percent"};
constexpr Metric failedCheckPercent{"failed_check_percent"};
constexpr Metric retries{"retries"};
constexpr Metric relogins{"relogins"};
constexpr Metric queuedPercent{"queued_percent"};
constexpr Metric queueGrowth{"queue_growth_ms_per_s"};
constexpr Metric lateRate{"late_finished_per_s"};
constexpr Metric starvedClients{"starved_clients"};
constexpr Metric lateSuccessRate{"late_throughput"};
constexpr Metric earlySuccessRate{"early_throughput"};
constexpr Metric activeUsers{"active_users"};
constexpr Metric earlySlowness{"early_slowness"};
constexpr Metric inFlight{"in_flight"};
constexpr Metric connectP50{"tcp_connect_p50_ms"};
constexpr Metric firstByteP50{"first_byte_p50_ms"};

constexpr Metric backlog{"backlog"};
constexpr Metric recovery{"recovery_s"};
constexpr Metric recoveryWatched{"recovery_watched_s"};
constexpr Metric worstSecondP95{"worst_second_p95_ms"};
constexpr Metric worstSecondAt{"worst_second_at_s"};
constexpr Metric worstSecondFailed{"worst_second_failed_percent"};
constexpr Metric peakBacklog{"peak_backlog"};
constexpr Metric overloadFailures{"overload_failures"};
constexpr Metric backlogLeft{"backlog_left"};
constexpr Metric stormClients{"storm_clients"};
constexpr Metric stormBack{"storm_back"};
constexpr Metric halfBack{"back_50_s"};
constexpr Metric mostBack{"back_95_s"};
constexpr Metric allBack{"back_100_s"};

constexpr Metric lossPercent{"loss_percent"};
constexpr Metric discardPercent{"discarded_frames_percent"};
constexpr Metric tracksMissingPercent{"tracks_missing_percent"};
constexpr Metric tracksExpected{"tracks_expected"};
constexpr Metric tracksReceived{"tracks_received"};
constexpr Metric packetsExpected{"packets_expected"};
constexpr Metric packetsSentRate{"packets_sent_per_s"};
constexpr Metric participants{"participants"};

constexpr Metric connectFailurePercent{"connect_failure_percent"};
constexpr Metric connected{"connected"};
constexpr Metric downPercent{"down_percent"};
constexpr Metric eventsPerStream{"events_per_stream"};
constexpr Metric openConnections{"open_connections"};

constexpr Metric journeysCompleted{"journeys_completed"};
constexpr Metric journeyRate{"journeys_per_s"};
constexpr Metric journeysFailed{"journeys_failed"};
constexpr Metric journeysUnfinished{"journeys_unfinished"};
constexpr Metric warmupJourneys{"warmup_journeys_completed"};
constexpr Metric warmupJourneysBroken{"warmup_journeys_not_completed"};
constexpr Metric failedJourneyPercent{"failed_journey_percent"};
constexpr Metric journeyP50{"journey_ms_p50"};
constexpr Metric journeyP95{"journey_ms_p95"};

constexpr Metric cpuMean{"cpu_cores"};
constexpr Metric cpuMax{"cpu_cores_max"};
constexpr Metric cpuPerUnit{"cpu_ms_per_unit"};
constexpr Metric memoryMax{"memory_mib"};
constexpr Metric memoryFirst{"memory_trend_first_mib"};
constexpr Metric memoryLast{"memory_trend_last_mib"};
constexpr Metric memoryLateGrowth{"memory_trend_late_growth_mib"};
constexpr Metric memoryAfter{"memory_trend_after_mib"};
constexpr Metric secondsAfter{"memory_trend_after_s"};
constexpr Metric otherCpu{"other_cpu_cores"};
constexpr Metric stealCpu{"steal_cpu_cores"};

constexpr Metric workerCpu{"generator_cpu_cores"};
constexpr Metric workerBusy{"generator_busy_percent"};
constexpr Metric workerLagP99{"generator_lag_p99_ms"};
constexpr Metric workerMemory{"generator_memory_mib"};
constexpr Metric workerStartDelay{"generator_start_delay_ms"};
constexpr Metric socketDrops{"generator_socket_drops"};
constexpr Metric latencyUncertainty{"latency_uncertainty_ms"};
} // namespace metric

} // namespace kneepoint
