#include "core/common/text.h"
#include "core/metrics/causes.h"
#include "core/metrics/families.h"

namespace kneepoint {
namespace {

std::optional<double> failedJoinShare(const Measurements& data) {
    const Tally& tally = data.measured;
    const qint64 tried = tally[counter::joins];
    return tried == 0 && tally[counter::carried] > 0 ? 0 : percentOf(tried - tally[counter::joined], tried);
}

std::optional<double> cutOffShare(const Measurements& data) {
    const Tally& tally = data.measured;
    const qint64 drops = tally[counter::drops];
    const qint64 held = tally[counter::joined] + tally[counter::carried];
    if (holdsConnections(data)) {
        return percentOf(std::min(drops, held), held);
    }
    if (drops > 0) {
        // A journey's sockets may have been opened in the warm-up.
        const qint64 sockets = tally.times(histogram::connect).count() + data.warmup.times(histogram::connect).count() +
                               tally[counter::carried];
        return percentOf(std::min(drops, sockets), sockets);
    }
    return percentOf(std::min(held, tally.failures.value(causeName(Cause::Disconnected))),
                     tally[counter::joins] + tally[counter::carried]);
}

std::optional<double> meanOpenConnections(const Measurements& data) {
    return data.rates ? std::optional(*data.rateOf(counter::openMillis) / 1000) : std::nullopt;
}

std::optional<double> downShare(const Measurements& data) {
    return percentOf(data.measured[counter::downMillis], data.measured[counter::clientMillis]);
}

/// Streams that were opened again, or carried over from another stage, have not been seen whole.
std::optional<double> eventsPerStream(const Measurements& data) {
    const auto inAll = [&](const char* counter) { return data.measured[counter] + data.warmup[counter]; };
    const qint64 streams = inAll(counter::joined);
    if (streams == 0 || streams != data.measured[counter::connected] || inAll(counter::carried) > 0) {
        return std::nullopt;
    }
    return static_cast<double>(inAll(counter::events) + inAll(counter::earlyEvents)) / static_cast<double>(streams);
}

/// A journey has these counts only if it uses a socket.
Derive socketCount(const QList<const char*>& counters) {
    return [=](const Measurements& data) {
        qint64 count = 0;
        for (const char* counter : counters) {
            count += data.measured[counter];
        }
        return count > 0 || holdsConnections(data) ? std::optional(static_cast<double>(count)) : std::nullopt;
    };
}

} // namespace

bool holdsConnections(const Measurements& data) {
    return data.measured[counter::clientMillis] > 0;
}

QList<MetricDef> streamMetrics() {
    using enum MetricRole;
    using enum MetricUnit;
    constexpr Families held = Family::Streams;
    constexpr Families sockets = Family::Streams | Family::Journeys;
    constexpr Families joining = sockets | family::media;
    return {
        {metric::connectFailurePercent,
         {},
         Text::tr("Failed joins"),
         Percent,
         joining,
         Failure | Error | OfNetworks,
         failedJoinShare},
        {{"disconnect_percent"}, {}, Text::tr("Cut off"), Percent, joining, Failure | Error, cutOffShare},
        {{"join_ms_p50"},
         "join_ms.p50",
         Text::tr("Join p50"),
         Milliseconds,
         joining,
         {},
         percentileOf(histogram::join, 50)},
        {{"join_ms_p95"},
         "join_ms.p95",
         Text::tr("Join p95"),
         Milliseconds,
         joining,
         OfNetworks | Tabled | Detailed | Compared,
         percentileOf(histogram::join, 95),
         Text::tr("95 % of the successful joins took no longer than this."),
         Direction::Higher,
         held | family::media},
        {metric::connected,
         {},
         Text::tr("Connected"),
         Count,
         held,
         Tabled,
         onlyIf(holdsConnections, countOf(counter::connected)),
         Text::tr("Clients that were connected at some time in the measured window."),
         Direction::Lower},
        {metric::openConnections,
         {},
         Text::tr("Open connections"),
         Count,
         held,
         Detailed,
         onlyIf(holdsConnections, meanOpenConnections),
         Text::tr("The mean number of connections that were open."),
         Direction::Lower},
        {{"connections_opened"},
         {},
         Text::tr("Connections opened"),
         Count,
         held,
         {},
         onlyIf(holdsConnections, countOf(counter::joined))},
        {{"reconnects"},
         {},
         Text::tr("Reconnects"),
         Count,
         held,
         {},
         onlyIf(holdsConnections, countOf(counter::reconnects))},
        {{"drops"},
         {},
         Text::tr("Drops"),
         Count,
         sockets,
         Tabled | Detailed,
         socketCount({counter::drops}),
         Text::tr("Connections that ended without being asked to.")},
        {metric::downPercent, {}, Text::tr("Time without a connection"), Percent, held, Charted, downShare},
        {{"events"}, {}, Text::tr("Events"), Count, sockets, {}, socketCount({counter::events, counter::earlyEvents})},
        {metric::eventsPerStream,
         {},
         Text::tr("Events for each connection"),
         Count,
         held,
         {},
         onlyIf(holdsConnections, eventsPerStream),
         Text::tr("It includes the warm-up, and is missing if any client connected twice."),
         Direction::Lower},
        {{"messages_sent"}, {}, Text::tr("Messages sent"), Count, sockets, {}, socketCount({counter::messagesSent})},
        {{"heartbeats"}, {}, Text::tr("Heartbeats"), Count, sockets, {}, socketCount({counter::heartbeats})},
        {{"longest_heartbeat_gap_ms"},
         {},
         Text::tr("Longest heartbeat gap"),
         Milliseconds,
         held,
         Detailed,
         onlyIf(holdsConnections, percentileOf(histogram::silence, 100)),
         Text::tr("The longest that any client went without a heartbeat.")},
        {{"connect_ms_p50"},
         "connect_ms.p50",
         Text::tr("Connect p50"),
         Milliseconds,
         sockets,
         {},
         percentileOf(histogram::connect, 50)},
        {{"connect_ms_p95"},
         "connect_ms.p95",
         Text::tr("Connect p95"),
         Milliseconds,
         sockets,
         Tabled | Detailed,
         percentileOf(histogram::connect, 95),
         Text::tr("95 % of the connections were open within this time.")},
        {{"connect_ms_max"},
         "connect_ms.max",
         Text::tr("Slowest connect"),
         Milliseconds,
         sockets,
         {},
         percentileOf(histogram::connect, 100)}};
}

} // namespace kneepoint
