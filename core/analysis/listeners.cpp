#include "core/analysis/listeners.h"

#include "core/analysis/statistics.h"
#include "core/metrics/server_series.h"

#include <cmath>

namespace kneepoint {
namespace {

// docs/knee.md gives the reason for each of these.
constexpr double fullThreadPercent = 90;
constexpr double heavyThrottlingPercent = 25;
constexpr double steadyEvents = 0.9;
constexpr double fewerEvents = 0.8;
constexpr double fewestEventsEach = 10;
constexpr double noMoreEvents = 1.05;
constexpr double sameStreamLength = 0.02;
constexpr double fewestMessagesEach = 10;
constexpr double sameAnswers = 0.1;

bool lacksCpu(const CurvePoint& point) {
    return std::ranges::any_of(point.trusted.first().result.servers, [](const ServerFigures& server) {
        return server.series.value(series::busiestThread) >= fullThreadPercent ||
               server.series.value(series::throttled) >= heavyThrottlingPercent;
    });
}

} // namespace

bool makesRoundTrips(const QList<CurvePoint>& points, const Curve& curve, const WorkloadOutline& workload) {
    if (points.isEmpty() || workload.has(KindCaveat::PacedByServer)) {
        return false;
    }
    const auto requestsAt = [&](const CurvePoint& point) {
        return curve.measure(metric::requests, workload.name)(point.trusted.first().result).value_or(0);
    };
    const auto eventsPerRequest = [&](const CurvePoint& point) {
        const StageResult& stage = point.trusted.first().result;
        const double events =
            curve.measure(metric::throughput, workload.name)(stage).value_or(0) * toSeconds(stage.measured);
        return requestsAt(point) > 0 ? events / requestsAt(point) : 0;
    };
    const double lightest = eventsPerRequest(points.first());
    // Several events answer a message if the clients send many, and the number for each does not change with the load.
    const bool areAnswers = requestsAt(points.first()) >= fewestMessagesEach * points.first().level &&
                            std::abs(eventsPerRequest(points.last()) - lightest) <= sameAnswers * lightest;
    return lightest > 0.5 && (lightest < 2 || areAnswers);
}

std::optional<Symptom> findMissedEvents(const QList<CurvePoint>& points, qsizetype index, const Curve& curve,
                                        const WorkloadOutline& workload) {
    const auto value = [&](qsizetype at, Metric metric) {
        return median(samplesOf(points.value(at).trusted, curve.measure(metric, workload.name)));
    };
    const auto eventsEach = [&](qsizetype at) {
        const auto events = value(at, metric::throughput);
        const auto open = value(at, metric::openConnections);
        return events && open >= 1 ? std::optional(*events / *open) : std::nullopt;
    };
    const auto usual = eventsEach(0);
    if (!usual || makesRoundTrips(points, curve, workload) ||
        *usual * toSeconds(points.first().trusted.first().result.measured) < fewestEventsEach) {
        return std::nullopt;
    }
    // A stream of a fixed length may have sent most of its events while the other clients were still connecting.
    const auto length = value(0, metric::eventsPerStream);
    const qsizetype higher = std::max<qsizetype>(index, 1);
    const auto each = eventsEach(higher);
    if (!each || *each >= fewerEvents * *usual ||
        (length && std::abs(value(higher, metric::eventsPerStream).value_or(0) / *length - 1) <= sameStreamLength)) {
        return std::nullopt;
    }
    if (index == 0) {
        const double sent = *value(0, metric::throughput);
        return lacksCpu(points.first()) && value(1, metric::throughput) <= noMoreEvents * sent
                   ? std::optional<Symptom>(symptom::NoMoreEvents{workload.name, sent})
                   : std::nullopt;
    }
    // The server decides what to send. It means to keep the lowest level's rate if it kept it at the next level, or if
    // it has run out of CPU at this one.
    return lacksCpu(points[index]) || eventsEach(1) >= steadyEvents * *usual
               ? std::optional<Symptom>(symptom::FewerEvents{workload.name, *usual, *each})
               : std::nullopt;
}

} // namespace kneepoint
