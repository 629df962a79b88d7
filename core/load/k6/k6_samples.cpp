#include "core/load/k6/k6_samples.h"

#include "core/common/text.h"
#include "core/load/output.h"

#include <QDateTime>
#include <QJsonDocument>

#include <charconv>

namespace kneepoint {
namespace {

constexpr qsizetype mostSteps = 100;
/// Later dates, and larger values as milliseconds, would not fit a count of nanoseconds.
constexpr Millis latestSinceEpoch = std::chrono::years(200);
constexpr double largestValue = 1e12;

/// The numbers come from k6's table of error codes.
Cause causeOfCode(int code, const QString& message) {
    if (message.contains("too many open files")) {
        return Cause::OutOfFiles;
    }
    if (message.contains("assign requested address")) {
        return Cause::OutOfPorts;
    }
    if (code == 1050 || code == 1211) {
        return Cause::Timeout;
    }
    if (code == 1212) {
        return Cause::Refused;
    }
    if (code == 1201 || code == 1220 || message.contains("EOF")) {
        return Cause::Closed;
    }
    switch (code / 100) {
    case 11:
        return Cause::Dns;
    case 13:
        return Cause::Tls;
    case 16:
    case 17:
        return Cause::Protocol;
    default:
        return Cause::Other;
    }
}

Outcome outcomeOfRequest(int status, const QJsonValue& tags) {
    const int code = tags["error_code"].toString().toInt();
    // The codes from 1400 to 1599 only repeat an HTTP status of 4xx or 5xx.
    if (status != 0 && (code == 0 || (code >= 1400 && code < 1600))) {
        return {.status = status};
    }
    // Only the end of the message is kept, because its start may quote the whole address.
    const QString error = tags["error"].toString();
    return {causeOfCode(code, error), error.section(": ", -1)};
}

} // namespace

void K6Samples::readLine(std::string_view line) {
    using enum Kind;
    static const std::map<std::string_view, Kind> kinds{{"http_req_duration", Request},
                                                        {"http_req_connecting", TcpConnect},
                                                        {"http_req_tls_handshaking", TlsHandshake},
                                                        {"http_req_waiting", FirstByte},
                                                        {"grpc_req_duration", Call},
                                                        {"iteration_duration", Iteration},
                                                        {"dropped_iterations", Dropped},
                                                        {"checks", Check},
                                                        {"vus", Users},
                                                        {"ws_connecting", Connect},
                                                        {"ws_msgs_received", MessageIn},
                                                        {"ws_msgs_sent", MessageOut},
                                                        {"data_received", BytesIn},
                                                        {"data_sent", BytesOut}};
    // Over half of the lines are of no use, and are not worth parsing.
    constexpr std::string_view label = R"("metric":")";
    const std::size_t found = line.find(label);
    const std::string_view rest =
        found == std::string_view::npos ? std::string_view() : line.substr(found + label.size());
    const auto kind = kinds.find(rest.substr(0, rest.find('"')));
    if (kind == kinds.end() || !m_origin) {
        return;
    }
    if (kind->second == TcpConnect || kind->second == TlsHandshake || kind->second == FirstByte) {
        return readTiming(kind->second, line);
    }
    m_request.reset();
    const QJsonValue data = QJsonDocument::fromJson(QByteArray::fromRawData(line.data(), std::ssize(line)))["data"];
    const QString group = data["tags"]["group"].toString();
    const QDateTime time = QDateTime::fromString(data["time"].toString(), Qt::ISODateWithMs);
    // Points from setup and teardown are skipped. A script's own group may have those names, but has a scenario tag.
    const QString outermost = group.section("::", 1, 1);
    if (!time.isValid() ||
        ((outermost == u"setup" || outermost == u"teardown") && !data["tags"]["scenario"].isString())) {
        return;
    }
    m_sawAny = m_sawAny || kind->second != Users;
    const Millis sinceEpoch = std::clamp(Millis(time.toMSecsSinceEpoch()), 0ms, latestSinceEpoch);
    Point& point =
        m_points.emplace_back(Point{kind->second, std::max<Nanos>(0ns, sinceEpoch - m_origin->time_since_epoch()),
                                    std::clamp(data["value"].toDouble(), 0.0, largestValue)});
    readTags(data["tags"], point);
    point.leg = legOf(point);
    if (point.kind == Request) {
        m_request = point;
    }
}

/// k6 writes a request's timings right after its duration, with the same time and tags, so only the value is read.
void K6Samples::readTiming(Kind kind, std::string_view line) {
    constexpr std::string_view label = R"("value":)";
    double millis = 0;
    if (const std::size_t found = line.find(label); found != std::string_view::npos) {
        std::from_chars(line.data() + found + label.size(), line.data() + line.size(), millis);
    }
    // k6 reports zeros for a reused connection, and a waiting time even without a reply. Neither is a measurement.
    if (m_request && millis > 0 && (kind != Kind::FirstByte || m_request->status != 0)) {
        m_points.push_back(
            {.kind = kind, .end = m_request->end, .value = std::min(millis, largestValue), .leg = m_request->leg});
    }
}

void K6Samples::readTags(const QJsonValue& tags, Point& point) {
    if (point.kind == Kind::Check) {
        point.name = tags["check"].toString();
        point.passed = point.value != 0;
        trace::add(point.passed ? trace::Passed : trace::Failed, point.name);
    } else if (point.kind == Kind::Request || point.kind == Kind::Call || point.kind == Kind::Connect) {
        readOutcome(tags, point);
        point.name = stepOf(tags);
    }
}

void K6Samples::readOutcome(const QJsonValue& tags, Point& point) {
    const int status = tags["status"].toString().toInt();
    if (point.kind == Kind::Call) {
        point.outcome = {.detail = Text::tr("gRPC status %1").arg(status), .status = 200, .bodyMatched = status == 0};
    } else if (point.kind == Kind::Connect && status == switchingProtocols) {
        point.outcome = {.status = 200};
    } else {
        point.outcome = outcomeOfRequest(status, tags);
    }
    point.status = point.kind == Kind::Call || point.outcome.failure ? 0 : status;
    const bool isExpected =
        tags["expected_response"].isString() ? tags["expected_response"] == "true" : point.outcome.status / 100 == 2;
    point.passed = !point.outcome.failure && point.outcome.bodyMatched && isExpected;
    if (trace::isEnabled()) {
        trace::add(trace::Sent, tags["method"].toString("GET") + ' ' + tags["url"].toString());
        traceOutcome(point.outcome, point.passed, fromSeconds(point.value / 1000));
    }
}

QString K6Samples::stepOf(const QJsonValue& tags) {
    // k6 names an unnamed request by its address, which may hold a secret or an id, so its group is used instead.
    const QString name = tags["name"].toString();
    const QString step =
        (name.isEmpty() || name.contains("://") ? tags["group"].toString().mid(2) : name).simplified().left(200);
    if (!step.isEmpty() && m_steps.size() < mostSteps) {
        m_steps << step;
    }
    return m_steps.contains(step) ? step : QString();
}

void K6Samples::addScriptError(Nanos offset, const QString& message) {
    m_sawAny = true;
    ++m_brokenIterations;
    m_points.push_back({.kind = Kind::ScriptError, .end = offset, .outcome = {Cause::Script, message}});
    m_points.back().leg = legOf(m_points.back());
    trace::add(trace::Failed, message);
}

std::optional<Nanos> K6Samples::durationOf(const Point& point) {
    using enum Kind;
    const bool timed = point.kind == Request || point.kind == Call || point.kind == Iteration || point.kind == Connect;
    return timed ? std::optional(fromSeconds(point.value / 1000)) : std::nullopt;
}

std::optional<int> K6Samples::legOf(const Point& point) const {
    const std::optional<Nanos> took = durationOf(point);
    const Nanos began = std::max(0ns, point.end - took.value_or(0ns));
    const Phase phase = m_profile.phaseAt(began);
    // Checks and failures during the drain are measured, as only an iteration from the window can produce them. k6
    // gives a request that never connected a duration of zero, so its start is unknown.
    const bool measured =
        phase == Phase::Measure || (phase == Phase::Drain && (!took || point.outcome.failure || trace::isEnabled()));
    return measured ? std::optional(m_profile.legAt(began)) : std::nullopt;
}

void K6Samples::countRequest(const Point& point, SessionCounts& counts) {
    const Nanos took = fromSeconds(point.value / 1000);
    if (point.kind == Kind::Connect && point.passed) {
        counts.times[histogram::connect].record(took);
    }
    counts.requests.recordJudged(point.outcome, took, point.passed);
    if (point.status != 0) {
        counts.requests.wire().recordStatus(point.status);
    }
    if (point.name.isEmpty()) {
        return;
    }
    if (point.passed) {
        counts.passStep({SeriesLabel::Step, point.name}, took);
    } else {
        counts.failStep({SeriesLabel::Step, point.name}, describeFailure(point.outcome));
    }
}

void K6Samples::countIteration(const Point& point, SessionCounts& counts) {
    if (m_brokenIterations > 0) {
        --m_brokenIterations;
        counts.rest.add(counter::journeysFailed, 1);
    } else {
        counts.times[histogram::journey].record(fromSeconds(point.value / 1000));
    }
}

void K6Samples::countDropped(qint64 iterations, SessionCounts& counts) {
    for (qint64 index = 0; index < iterations; ++index) {
        counts.requests.record({.failure = Cause::Unsent}, 0ns);
        counts.requests.recordQueued();
    }
    counts.rest.add(counter::journeysFailed, iterations);
}

void K6Samples::countCheck(const Point& point, SessionCounts& counts) {
    counts.rest.add(counter::checks, 1);
    if (!point.passed) {
        counts.rest.add(counter::failedChecks, 1);
        counts.details[checkDetail] = point.name;
    }
}

void K6Samples::count(const Point& point) {
    using enum Kind;
    SessionCounts& counts = point.leg ? m_counts.measured(*point.leg) : m_counts.warmup();
    WireCounts& wire = counts.requests.wire();
    const auto amount = static_cast<qint64>(point.value);
    switch (point.kind) {
    case Connect:
    case Request:
    case Call:
        return countRequest(point, counts);
    case TcpConnect:
        return wire.tcpConnect.record(fromSeconds(point.value / 1000));
    case TlsHandshake:
        return wire.tlsHandshake.record(fromSeconds(point.value / 1000));
    case FirstByte:
        return wire.firstByte.record(fromSeconds(point.value / 1000));
    case Iteration:
        return countIteration(point, counts);
    case ScriptError:
        counts.details[causeName(Cause::Script)] = point.outcome.detail;
        return;
    case Users:
        m_activeUsers = amount;
        return;
    case Dropped:
        return countDropped(amount, counts);
    case Check:
        return countCheck(point, counts);
    case MessageIn:
        counts.events += amount;
        return;
    case MessageOut:
        counts.messagesSent += amount;
        return;
    case BytesIn:
        counts.bytesReceived += amount;
        return;
    case BytesOut:
        counts.bytesSent += amount;
        return;
    }
}

void K6Samples::moveTo(Frame& frame) {
    const auto later = std::stable_partition(m_points.begin(), m_points.end(),
                                             [&](const Point& point) { return frame.last || point.end < frame.end; });
    std::for_each(m_points.begin(), later, [this](const Point& point) { count(point); });
    m_points.erase(m_points.begin(), later);
    if (frame.last && m_cutShort) {
        m_counts.measured(frame.leg).rest.add(counter::journeysUnfinished, std::max<qint64>(1, m_activeUsers));
    }
    m_counts.moveTo(frame);
}

} // namespace kneepoint
