#include "core/load/held/socket_client.h"

#include "core/load/output.h"

namespace kneepoint {
namespace {

struct SocketPlan {
    SocketPlan(boost::asio::io_context& io, const Settings& settings)
        : io(io), settings(settings), script(settings), server(script.request.server(), Route(settings)),
          answers(answersIn(settings)), joinKey(SeriesLabel::Step, "join"),
          heartbeatKey(SeriesLabel::Step, "heartbeat", static_cast<int>(script.lines.size()) + 1) {
        for (const SocketScript::Line& line : std::as_const(script.lines)) {
            hasRoundTrips = hasRoundTrips || line.message.isTimed();
            listens = listens || line.message.onlyListens();
        }
        repeatsRoundTrips = std::ranges::any_of(script.lines.sliced(script.firstRepeated),
                                                [](const SocketScript::Line& line) { return line.message.isTimed(); });
    }

    boost::asio::io_context& io;
    Settings settings;
    SocketScript script;
    Server server;
    QList<std::pair<QByteArray, QByteArray>> answers;
    SeriesKey joinKey;
    SeriesKey heartbeatKey;
    /// If any message waits for a reply, latency measures those round trips. Otherwise it measures connecting.
    bool hasRoundTrips = false;
    /// If a repeated message waits for a reply, the messages that are sent only once are left out of the latency.
    bool repeatsRoundTrips = false;
    bool listens = false;
};

class SocketClient final : public HeldClient {
public:
    SocketClient(std::shared_ptr<const SocketPlan> plan, ClientReport& report, Values& values, double phase)
        : m_plan(std::move(plan)), m_script(m_plan->script), m_report(report), m_values(values), m_pause(m_plan->io),
          m_firstHeartbeat(phase) {}

    void connect() override {
        m_position = 0;
        m_established = m_leaving = false;
        m_since = Clock::now();
        Request handshake;
        m_script.request.fill(handshake, m_values);
        WebSocket::Request request = upgradeRequest(handshake, m_script.phoenix, m_plan->settings);
        if (m_plan->settings.has("subprotocol")) {
            request.headers["Sec-WebSocket-Protocol"] = m_plan->settings.text("subprotocol");
        }
        const Conversation::Options options{m_script.phoenix,        m_plan->settings.duration("timeout"),
                                            m_script.heartbeat,      std::exchange(m_firstHeartbeat, 1),
                                            m_plan->listens,         m_script.heartbeatMessage,
                                            m_script.heartbeatReply, m_plan->answers};
        m_conversation.emplace(m_plan->io, m_plan->server, request, options,
                               Conversation::Events{[this] { onOpened(); },
                                                    [this](qsizetype bytes) { m_report.counts().recordEvent(bytes); },
                                                    [this] { ++m_report.counts().heartbeats; },
                                                    [this](Nanos roundTrip) {
                                                        m_report.counts().passStep(m_plan->heartbeatKey, roundTrip);
                                                    },
                                                    [this](const ConnectionEnd& ending) { onEnded(ending); }},
                               m_report.connectionCounts().requests.wire());
    }

    void begin(double phase) override {
        if (m_position < m_script.lines.size()) {
            m_pause.setIn(trace::isEnabled()
                              ? 0ns
                              : fromSeconds(toSeconds(m_script.lines.last().pause) * (phase < 1 ? phase : 0)),
                          [this] { speak(); });
        }
    }

    void wrapUp() override {
        m_leaving = true;
        if (m_awaited == nullptr) {
            close();
        } else if (!m_awaitedIsTimed && !trace::isEnabled()) {
            // A step that only listens is cut short, as no request is outstanding. A trial waits, to show the message.
            m_awaited = nullptr;
            close();
        }
    }

    std::optional<Instant> abandon() override {
        m_pause.cancel();
        m_conversation.reset();
        return std::exchange(m_awaited, nullptr) != nullptr ? std::optional(m_since) : std::nullopt;
    }

private:
    void onOpened() {
        m_report.answered(switchingProtocols);
        m_report.connectionCounts().times[histogram::connect].record(Clock::now() - m_since);
        if (m_script.topic.isEmpty()) {
            return proceed(0ms);
        }
        await(m_plan->joinKey, true);
        m_conversation->join(m_script.topic.fill(m_values), fillPayload(m_script.joinPayload, m_values),
                             [this](const Conversation::Reply& reply) {
                                 if (conclude(judgeReply(reply), false)) {
                                     proceed(0ms);
                                 }
                             });
    }

    void speak() {
        const SocketScript::Line& line = m_script.lines[m_position];
        m_values.iteration += m_position == m_script.firstRepeated ? 1 : 0;
        m_values.beginStep();
        trace::add(trace::Heading, line.name);
        await(line.key, line.message.isTimed());
        line.message.perform(*m_conversation, m_values, *m_counts,
                             [this, &line](const Outcome& outcome, const QByteArray&) {
                                 ++m_position;
                                 if (conclude(outcome, line.message.isTimed())) {
                                     proceed(line.pause);
                                 }
                             });
    }

    void await(const SeriesKey& key, bool timed) {
        m_awaited = &key;
        m_awaitedIsTimed = timed;
        m_since = Clock::now();
        m_counts = m_established ? &m_report.counts() : &m_report.connectionCounts();
    }

    /// Returns whether the connection goes on. If the join or a once-only message fails, it counts as refused.
    bool conclude(const Outcome& outcome, bool timed) {
        const bool passed = countExchange(outcome, timed);
        if (passed || m_established) {
            return true;
        }
        abandon();
        m_report.refused(outcome);
        return false;
    }

    bool countExchange(const Outcome& outcome, bool timed) {
        const SeriesKey& key = *std::exchange(m_awaited, nullptr);
        const Nanos took = Clock::now() - m_since;
        const bool passed = m_counts->recordStep(key, outcome, took);
        // The join, and any failure before the connection is established, are counted with the attempt to connect.
        if (passed ? &key != &m_plan->joinKey : m_established) {
            m_counts->recordRequest(outcome, took, timed && (m_established || !m_plan->repeatsRoundTrips));
        }
        if (passed || m_established) {
            traceOutcome(outcome, passed, took);
        }
        return passed;
    }

    void proceed(Millis pause) {
        if (!m_established && m_position == m_script.firstRepeated) {
            m_established = true;
            return m_report.established(!m_plan->hasRoundTrips);
        }
        if (m_leaving) {
            return close();
        }
        if (m_position == m_script.lines.size()) {
            if (trace::isEnabled()) {
                return;
            }
            m_position = m_script.firstRepeated;
        }
        pause == 0ms || trace::isEnabled() || !m_established ? speak() : m_pause.setIn(pause, [this] { speak(); });
    }

    void close() {
        m_pause.cancel();
        m_conversation->close([this](int code) {
            m_conversation.reset();
            m_report.connectionCounts().recordClose(code);
            m_report.closed();
        });
    }

    void onEnded(const ConnectionEnd& ending) {
        if (ending.status != 0) {
            m_report.answered(ending.status);
        }
        const bool listened = m_established && !m_awaitedIsTimed && ending.cause != Cause::Timeout;
        const bool counted = m_awaited != nullptr && !listened;
        if (counted) {
            countExchange(outcomeOf(ending), false);
        }
        abandon();
        if (m_established) {
            return m_report.dropped(ending, counted);
        }
        m_report.connectionCounts().recordClose(ending.closeCode);
        m_report.refused(outcomeOf(ending));
    }

    std::shared_ptr<const SocketPlan> m_plan;
    const SocketScript& m_script;
    ClientReport& m_report;
    Values& m_values;
    std::optional<Conversation> m_conversation;
    Alarm m_pause;
    double m_firstHeartbeat;
    qsizetype m_position = 0;
    bool m_established = false;
    bool m_leaving = false;
    /// These members describe the exchange under way: its step, whether it is timed, its start and where it is counted.
    const SeriesKey* m_awaited = nullptr;
    bool m_awaitedIsTimed = false;
    Instant m_since;
    SessionCounts* m_counts = nullptr;
};

} // namespace

SocketScript::SocketScript(const Settings& settings)
    : request(settings), phoenix(settings.text("protocol") == u"phoenix"), topic(settings.text("topic"), Escape::None),
      joinPayload(settings.text("join"), Escape::JsonValue),
      heartbeat(phoenix && !settings.has("heartbeat") ? phoenix::usualHeartbeat : settings.duration("heartbeat")),
      heartbeatMessage(settings.text("heartbeat_message").toUtf8()),
      heartbeatReply(settings.text("heartbeat_reply").toUtf8()) {
    for (const Settings& message : settings.tables("message")) {
        const int number = static_cast<int>(lines.size()) + 1;
        const QString name = message.has("name") ? message.text("name") : QStringLiteral("message %1").arg(number);
        lines.append({readEntry("message", number - 1, [&] { return SocketMessage(message); }), name,
                      SeriesKey(SeriesLabel::Step, name, number), message.duration("pause")});
        firstRepeated += message.flag("once") ? 1 : 0;
    }
}

QStringList SocketScript::keys() const {
    QStringList all = request.keys() + topic.keys() + joinPayload.keys();
    for (const Line& line : lines) {
        all << line.message.keys();
    }
    return all;
}

ClientFactory socketClients(boost::asio::io_context& io, const Settings& settings) {
    return
        [plan = std::make_shared<const SocketPlan>(io, settings)](ClientReport& report, Values& values, double phase) {
            return std::make_unique<SocketClient>(plan, report, values, phase);
        };
}

} // namespace kneepoint
