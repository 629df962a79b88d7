#include "core/load/held/sse_client.h"

#include "core/common/text.h"
#include "core/load/alarm.h"
#include "core/load/held/event_parser.h"
#include "core/load/http/reply_parser.h"
#include "core/load/link.h"
#include "core/load/output.h"

namespace kneepoint {
namespace {

struct SsePlan {
    SsePlan(asio::io_context& io, const Settings& settings)
        : io(io), request(sseRequest(settings)), server(request.server(), Route(settings)),
          waitsForEvent(settings.text("wait_for") == u"event"), firstEvent(settings.text("event").toUtf8()),
          heartbeatEvent(settings.text("heartbeat_event").toUtf8()),
          heartbeatWithin(settings.duration("heartbeat_within")), timeout(settings.duration("timeout")),
          longestEvent(qint64{settings.integer("max_message_kib")} * 1024) {}

    asio::io_context& io;
    RequestTemplate request;

    Server server;
    bool waitsForEvent;
    QByteArray firstEvent;
    QByteArray heartbeatEvent;
    Millis heartbeatWithin;
    Millis timeout;
    qint64 longestEvent;
};

class SseClient final : public HeldClient, ReplyListener {
public:
    SseClient(std::shared_ptr<const SsePlan> plan, ClientReport& report, Values& values)
        : m_plan(std::move(plan)), m_report(report), m_values(values), m_events(m_plan->longestEvent),
          m_alarm(m_plan->io) {}

    void connect() override {
        m_began = Clock::now();
        m_streaming = false;
        m_ending.reset();
        m_reply.expect(*this);
        m_events.restart();
        m_link = std::make_shared<Link>(m_plan->io, &m_report.connectionCounts().requests.wire());
        m_link->connect(m_plan->server, [this, link = m_link](std::optional<Cause> failure, const QString& detail) {
            if (link == m_link) {
                if (failure) {
                    end({*failure, detail});
                } else {
                    write(request());
                }
            }
        });
        m_alarm.setIn(m_plan->timeout, [this] {
            const QString missing =
                m_plan->firstEvent.isEmpty()
                    ? Text::tr("the stream opened but sent no event; for a quiet one set wait_for = \"headers\"")
                    : Text::tr("the stream opened but sent no `%1` event").arg(QString::fromUtf8(m_plan->firstEvent));
            end({Cause::Timeout, m_streaming ? missing : Text::tr("while connecting")});
        });
    }

    void wrapUp() override {
        abandon();
        m_report.closed();
    }

    std::optional<Instant> abandon() override {
        m_alarm.cancel();
        m_lastBeat.reset();
        if (m_link) {
            std::exchange(m_link, {})->close();
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Millis> retryDelay() const override { return m_events.retry(); }
    [[nodiscard]] std::optional<Instant> lastHeartbeat() const override { return m_lastBeat; }

private:
    QByteArray request() {
        ++m_values.iteration;
        Request request;
        m_plan->request.fill(request, m_values);
        if (!m_events.lastEventId().isEmpty()) {
            request.setHeader("Last-Event-ID", m_events.lastEventId().toStdString());
        }
        QByteArray bytes = request.bytes();
        trace::addBytes(trace::Sent, bytes);
        return bytes;
    }

    void write(const QByteArray& bytes) {
        m_link->persist([link = m_link, bytes] { return link->write(bytes); },
                        [this, link = m_link, bytes](const ErrorCode& error, std::size_t written) {
                            if (link != m_link) {
                                return;
                            }
                            // A server may refuse a request and close; its reply is then still there to read.
                            error || std::cmp_equal(written, bytes.size())
                                ? read()
                                : write(bytes.sliced(static_cast<qsizetype>(written)));
                        });
    }

    /// The bytes are parsed as they are read, so that all clients can share one buffer.
    void read() {
        m_link->persist(
            [this, link = m_link.get()] {
                const IoResult result = link->read(Link::scratch());
                if (result.bytes > 0) {
                    feed({Link::scratch().data(), result.bytes});
                }
                return result;
            },
            [this, link = m_link](const ErrorCode& error, std::size_t) {
                if (link != m_link) {
                    return;
                }
                if (error == asio::error::eof && !m_ending) {
                    noteEnd(m_reply.finish());
                }
                if (m_ending || error) {
                    return end(m_ending.value_or(ConnectionEnd{causeOfBreak(error)}));
                }
                read();
            });
    }

    void feed(std::string_view bytes) {
        if (const auto outcome = m_reply.feed(bytes)) {
            noteEnd(*outcome);
        }
    }

    void noteEnd(const Outcome& outcome) {
        m_ending = m_ending.value_or(
            outcome.failure
                ? ConnectionEnd{*outcome.failure, outcome.detail}
                : ConnectionEnd{.cause = Cause::Disconnected, .detail = Text::tr("the stream ended"), .orderly = true});
    }

    void onHead(int status, std::string_view head) override {
        trace::addBytes(trace::Received, head);
        const std::string_view type = headerIn(head, "Content-Type").value_or("");
        m_report.answered(status);
        if (status != 200) {
            m_ending = {.cause = Cause::Rejected, .detail = Text::tr("status %1").arg(status), .status = status};
        } else if (!equalsInAnyCase(withoutBlanks(type.substr(0, type.find(';'))), "text/event-stream")) {
            m_ending = {Cause::Protocol, Text::tr("the content type is not text/event-stream")};
        } else {
            m_streaming = true;
            m_report.connectionCounts().times[histogram::connect].record(Clock::now() - m_began);
            if (!m_plan->waitsForEvent) {
                establish();
            }
        }
    }

    void onBody(std::string_view piece) override {
        trace::addBytes(trace::Received, piece);
        if (m_ending || !m_link) {
            return;
        }
        m_report.counts().bytesReceived += std::ssize(piece);
        if (!m_events.feed(piece, m_eventListener)) {
            m_ending = {Cause::TooLarge,
                        Text::tr("an event over %1 KiB, or a name or id over 2 KiB").arg(m_plan->longestEvent / 1024)};
        }
    }

    void onEvent(const QByteArray& type) {
        if (!m_link) {
            return;
        }
        ++m_report.counts().events;
        if (m_lastBeat) {
            onSignOfLife(type == m_plan->heartbeatEvent);
        } else if (m_plan->firstEvent.isEmpty() || type == m_plan->firstEvent) {
            establish();
        }
    }

    void establish() {
        m_lastBeat = Clock::now();
        watchSilence();
        m_report.established(true);
    }

    /// Unless `heartbeat_event` names the heartbeat, any event or comment ends a silence.
    void onSignOfLife(bool heartbeat) {
        if (!m_lastBeat || !(heartbeat || m_plan->heartbeatEvent.isEmpty())) {
            return;
        }
        const Instant now = Clock::now();
        SessionCounts& counts = m_report.counts();
        counts.recordSilence(now - *std::exchange(m_lastBeat, now));
        counts.heartbeats += heartbeat ? 1 : 0;
    }

    void watchSilence() {
        if (m_plan->heartbeatWithin == 0ms) {
            return m_alarm.cancel();
        }
        if (Clock::now() < *m_lastBeat + m_plan->heartbeatWithin) {
            return m_alarm.set(*m_lastBeat + m_plan->heartbeatWithin, [this] { watchSilence(); });
        }
        end({Cause::Silent, Text::tr("none in %1").arg(formatDuration(m_plan->heartbeatWithin))});
    }

    void end(const ConnectionEnd& ending) {
        const auto lastBeat = m_lastBeat;
        abandon();
        if (!lastBeat) {
            return m_report.refused(outcomeOf(ending));
        }
        m_report.counts().recordSilence(Clock::now() - *lastBeat);
        m_report.dropped(ending, false);
    }

    std::shared_ptr<const SsePlan> m_plan;
    ClientReport& m_report;
    Values& m_values;
    EventParser::Listener m_eventListener{[this](const QByteArray& type) { onEvent(type); },
                                          [this] { onSignOfLife(m_plan->heartbeatEvent.isEmpty()); }};
    ReplyParser m_reply;
    EventParser m_events;
    std::shared_ptr<Link> m_link;
    Alarm m_alarm;
    Instant m_began;
    bool m_streaming = false;
    /// This is set only while the stream is established.
    std::optional<Instant> m_lastBeat;
    /// The parser's callbacks store the end of the stream here, and `read` acts on it after parsing.
    std::optional<ConnectionEnd> m_ending;
};

} // namespace

RequestTemplate sseRequest(const Settings& settings) {
    return RequestTemplate(settings, {{"Accept", "text/event-stream"}, {"Cache-Control", "no-cache"}});
}

ClientFactory sseClients(asio::io_context& io, const Settings& settings) {
    return [plan = std::make_shared<const SsePlan>(io, settings)](ClientReport& report, Values& values, double) {
        return std::make_unique<SseClient>(plan, report, values);
    };
}

} // namespace kneepoint
