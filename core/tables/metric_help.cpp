#include "core/tables/metric_help.h"

#include "core/common/text.h"

namespace kneepoint {

QString helpOn(Metric metric) {
    using enum Metric;
    static const QString percentile = Text::tr(
        "This share of the successes took no longer. At a set rate, the time counts from when a request was due.");
    static const QMap<Metric, QString> help{
        {Requests, Text::tr("Every attempt of the measured window, failed ones too.")},
        {Throughput, Text::tr("Successful requests, events or packets a second.")},
        {FailedPercent, Text::tr("Attempts that ended in a transport error, an unexpected status or a failed check.")},
        {ErrorPercent, Text::tr("Attempts that got no usable reply.")},
        {Non2xxPercent, Text::tr("Replies with a status outside 200 to 299.")},
        {LossPercent, Text::tr("Packets that did not arrive in time, before any repair.")},
        {LossAfterRepairPercent, Text::tr("Packets that were still missing after retransmission.")},
        {DiscardPercent, Text::tr("Frames that lk threw away. This is not packet loss.")},
        {P50, percentile},
        {P75, percentile},
        {P90, percentile},
        {P95, percentile},
        {P99, percentile},
        {Jitter, Text::tr("How much the packets' time in transit varies.")},
        {Freezes, Text::tr("How often video stood still for long enough to be seen.")},
        {TracksReceived, Text::tr("Tracks that arrived, of those that the layout asks for.")},
        {JoinP95, Text::tr("95 % of those who joined were in within this time.")},
        {LowerLayerPercent, Text::tr("Time for which video came in a lower quality than was asked for.")},
        {MbitPerSecond, Text::tr("Bodies and payloads, without headers and encryption.")},
        {Units, Text::tr("The work that sizing charges for: requests a second, tracks or open connections.")},
        {Connected, Text::tr("Clients that were connected at some time in the measured window.")},
        {OpenConnections, Text::tr("The mean number of connections that were open.")},
        {Drops, Text::tr("Connections that ended without being asked to.")},
        {ConnectP95, Text::tr("95 % of the connections were open within this time.")},
        {LongestSilence, Text::tr("The longest that any client went without a heartbeat.")},
        {JourneysCompleted, Text::tr("Journeys in which every step succeeded.")},
        {JourneyRate, Text::tr("Journeys in which every step succeeded.")},
        {JourneyP95, Text::tr("95 % of the completed journeys took no longer.")},
        {WorkerBusy,
         Text::tr("The share of the time in which it ran or waited for a core. From 90 % the stage is void.")},
        {WorkerLagP99, Text::tr("How late the worker's own timers fired.")},
        {WorkerStartDelay, Text::tr("At most this long after the stage began, the worker did.")},
        {LatencyUncertainty,
         Text::tr("One-way latencies may be off by this much either way, since two machines' clocks time them.")},
        {CpuMean, Text::tr("The mean CPU use of what the probes watch. 1 is one core kept busy.")},
        {MemoryMax, Text::tr("The most memory that what the probes watch held.")}};
    return help.value(metric);
}

} // namespace kneepoint
