#include "core/load/journey/user.h"

#include "core/common/json.h"
#include "core/common/text.h"
#include "core/common/tokens.h"
#include "core/load/output.h"

namespace kneepoint {
namespace {

using enum JourneyEnd::Result;

// Without a pause, a journey that fails at once would be tried as fast as the CPU allows.
constexpr Millis pauseAfterFailure = 100ms;

} // namespace

User::User(boost::asio::io_context& io, const Script& script, UserHost& host, std::size_t lane, Values values)
    : m_io(io), m_script(script), m_host(host), m_values(std::move(values)), m_request(script.settings),
      m_transfer(m_request, lane), m_alarm(io), m_page(m_request.url), m_needsLogin(!script.login.steps.isEmpty()) {
    forget();
}

const Step& User::step() const {
    return m_script.steps[static_cast<std::size_t>(m_journey->steps[m_position])];
}

User::Socket& User::socketOfStep() {
    return step().kind == StepKind::LiveViewJoin || step().kind == StepKind::LiveViewEvent ? m_liveSocket : m_socket;
}

void User::forget() {
    closeSockets();
    m_transfer.resetCookies();
    const QMap<QString, QString> cookies =
        fillAll(templatesOf(m_script.settings.textMap("cookies"), TextTemplate::Escape::Header), m_values);
    for (const auto& [name, value] : cookies.asKeyValueRange()) {
        m_transfer.addCookie(QUrl(m_script.settings.text("url")).host(QUrl::FullyEncoded), name, value);
    }
}

void User::take(const Journey& journey, Instant due) {
    const bool logsIn = &journey == &m_script.login;
    if (logsIn || m_script.settings.flag("fresh_cookies")) {
        forget();
    }
    m_needsLogin = false;
    m_values.iteration += logsIn ? 0 : 1;
    m_journey = &journey;
    m_position = 0;
    m_busy = 0ns;
    next(due);
}

void User::next(Instant due) {
    m_thinksUntil.reset();
    m_sent = Clock::now();
    if (m_sent >= m_host.lastStart()) {
        return end(Unfinished);
    }
    m_due = due;
    m_values.beginStep();
    trace::add(trace::Heading, step().name);
    perform();
}

void User::perform() {
    switch (step().kind) {
    case StepKind::Http:
        return sendRequest();
    case StepKind::WebSocket:
        if (prepareRequest()) {
            openSocket(false, [this] { conclude({.status = 200}); });
        }
        return;
    case StepKind::PhoenixJoin:
        return joinChannel();
    case StepKind::LiveViewJoin:
        return joinLiveView();
    case StepKind::LiveViewEvent:
        return sendLiveEvent();
    case StepKind::Message:
    case StepKind::PhoenixPush:
        return sendMessage();
    case StepKind::Close:
        m_due.reset();
        closeSockets();
        return advance();
    }
}

bool User::prepareRequest() {
    m_request = step().request->fill(m_values, m_page);
    if (!m_request.url.isValid() || !m_script.hosts.contains(m_request.url.host())) {
        conclude({.failure = Cause::Redirect,
                  .detail = m_request.url.isValid()
                                ? Text::tr("%1 is not in `redirect_hosts`").arg(m_request.url.host())
                                : Text::tr("the link is not an address")});
        return false;
    }
    return true;
}

void User::sendRequest() {
    if (!prepareRequest()) {
        return;
    }
    m_request.expectedBody = step().expectedBody.fill(m_values).toUtf8();
    m_transfer.setRequest(m_request, step().keepsBody
                                         ? static_cast<std::size_t>(m_script.settings.integer("max_message_kib")) * 1024
                                         : 0);
    m_transfer.reset(wire());
    m_host.send(m_transfer);
    m_alarm.set(*m_due + m_request.timeout, [this] {
        m_host.cancel(m_transfer);
        m_transfer.takeBody();
        conclude({.failure = Cause::Timeout});
    });
}

void User::onTransferEnded(CURLcode result) {
    if (m_transfer.continuesAfter(result)) {
        return m_host.send(m_transfer);
    }
    m_alarm.cancel();
    const Outcome outcome = m_transfer.outcome(result);
    m_page = m_transfer.finalUrl();
    const auto cookie = [this](const QString& wanted) -> std::optional<QString> {
        for (const auto& [name, value] : m_transfer.cookiesFor(m_page)) {
            if (name == wanted) {
                return QUrl::fromPercentEncoding(value.toUtf8());
            }
        }
        return std::nullopt;
    };
    conclude(outcome,
             ReplyView(
                 m_transfer.takeBody(), [this](const QString& name) { return m_transfer.header(name); }, cookie));
}

void User::openSocket(bool channels, const std::function<void()>& opened) {
    Socket& socket = socketOfStep();
    close(socket);
    QStringList cookies;
    for (const auto& [name, value] : m_transfer.cookiesFor(m_request.url)) {
        cookies << name + '=' + value;
    }
    if (!cookies.isEmpty() && !m_request.hasHeader("Cookie")) {
        m_request.setHeader("Cookie", cookies.join("; "));
    }
    if (!m_request.hasHeader("Origin") && !m_page.host().isEmpty()) {
        m_request.setHeader("Origin",
                            m_page.scheme().replace("ws", "http") + "://" + m_page.authority(QUrl::FullyEncoded));
    }
    if (step().settings.has("subprotocol")) {
        m_request.setHeader("Sec-WebSocket-Protocol", step().settings.text("subprotocol").simplified());
    }
    const auto now = [this]() -> SessionCounts& { return m_host.stepCounts(Clock::now()); };
    const auto onOpened = [this, &socket, opened] {
        socket.open = true;
        wire().recordStatus(switchingProtocols);
        m_host.stepCounts(*m_due).times[histogram::connect].record(Clock::now() - m_sent);
        opened();
    };
    socket.lasting = m_journey == &m_script.login;
    socket.conversation = std::make_unique<Conversation>(
        m_io, m_host.serverAt(m_request.url), upgradeRequest(m_request, channels, m_script.settings),
        Conversation::Options{.phoenix = channels,
                              .timeout = m_request.timeout,
                              .heartbeat = channels ? phoenix::usualHeartbeat : 0ms,
                              .remembers = m_script.listens},
        Conversation::Events{onOpened, [now](qsizetype bytes) { now().recordEvent(bytes); },
                             [now] { ++now().heartbeats; }, [](Nanos) {},
                             [this, &socket](const ConnectionEnd& ending) { onSocketEnded(socket, ending); }},
        wire());
}

Conversation::Answered User::concludeReply() {
    return [this](const Conversation::Reply& reply) {
        conclude(judgeReply(reply, step().expectedBody.fill(m_values).toUtf8()), ReplyView(reply.text));
    };
}

void User::joinChannel() {
    const auto join = [this] {
        m_socket.conversation->join(step().topic.fill(m_values), fillPayload(step().payload, m_values),
                                    concludeReply());
    };
    if (!step().request) {
        if (requireSocket()) {
            join();
        }
    } else if (prepareRequest()) {
        openSocket(true, join);
    }
}

void User::joinLiveView() {
    if (!prepareRequest()) {
        return;
    }
    m_request.url = m_livePage->socketUrl(m_request.url);
    openSocket(true, [this] {
        m_liveSocket.conversation->join(m_livePage->topic(), m_livePage->joinPayload(), concludeReply());
    });
}

void User::sendLiveEvent() {
    if (!requireSocket()) {
        return;
    }
    const Settings& settings = step().settings;
    const bool isForm = settings.has("form");
    const QByteArray value = isForm ? jsonText(QString::fromLatin1(encodeForm(fillAll(step().form, m_values))))
                                    : fillPayload(step().payload, m_values);
    const QByteArray payload = liveEventPayload(isForm ? QStringLiteral("form") : settings.text("type"),
                                                settings.text("event"), value, settings.integer("component"));
    SessionCounts& counts = m_host.stepCounts(*m_due);
    ++counts.messagesSent;
    counts.bytesSent += payload.size();
    m_liveSocket.conversation->push({}, "event", payload, true, concludeReply());
}

void User::sendMessage() {
    if (requireSocket()) {
        step().message.perform(
            *m_socket.conversation, m_values, m_host.stepCounts(*m_due),
            [this](const Outcome& outcome, const QByteArray& reply) { conclude(outcome, ReplyView(reply)); });
    }
}

bool User::requireSocket() {
    if (const Socket& socket = socketOfStep(); !socket.open) {
        conclude(outcomeOf(socket.ending));
        return false;
    }
    return true;
}

void User::onSocketEnded(Socket& socket, const ConnectionEnd& ending) {
    SessionCounts& counts = m_host.stepCounts(Clock::now());
    counts.recordClose(ending.closeCode);
    counts.rest.add(counter::drops, socket.open && (socket.lasting || !ending.orderly) ? 1 : 0);
    m_needsLogin = m_needsLogin || socket.lasting;
    socket = {.conversation = {}, .ending = ending};
    if (m_due && step().kind != StepKind::Http && &socketOfStep() == &socket) {
        if (ending.status != 0) {
            wire().recordStatus(ending.status);
        }
        conclude(outcomeOf(ending));
    }
}

void User::close(Socket& socket) {
    if (socket.open) {
        m_host.retire(std::move(socket.conversation));
    }
    socket = {};
}

void User::closeSockets() {
    close(m_socket);
    close(m_liveSocket);
}

void User::conclude(Outcome outcome, ReplyView reply) {
    const Instant now = Clock::now();
    const Instant due = *std::exchange(m_due, std::nullopt);
    const Step& done = step();
    const bool http = done.kind == StepKind::Http;
    const QList<int> statuses = http ? m_request.expectedStatuses : QList<int>();
    if (!outcome.failure && !(statuses.isEmpty() ? outcome.status / 100 == 2 : statuses.contains(outcome.status))) {
        outcome.bodyMatched = true;
    } else if (!outcome.failure && outcome.bodyMatched) {
        outcome.detail = takeValues(reply);
        outcome.bodyMatched = outcome.detail.isEmpty();
    }
    SessionCounts& counts = m_host.requestCounts(due);
    const bool untimed =
        (done.kind == StepKind::Message || done.kind == StepKind::PhoenixPush) && !done.message.isTimed();
    const bool passed = counts.recordRequest(outcome, now - due, !untimed, statuses);
    if (!outcome.failure) {
        counts.requests.recordExchange(now - m_sent, http ? m_request.body.size() : 0);
    }
    traceOutcome(outcome, passed, now - due);
    m_busy += now - due;
    if (!passed) {
        m_host.stepCounts(due).failStep(done.key, describeFailure(outcome));
        return end(Failed, Text::tr("%1: %2").arg(done.name, describeFailure(outcome)), pauseAfterFailure);
    }
    m_host.stepCounts(due).passStep(done.key, now - due);
    advance();
}

/// Returns what is amiss, which never quotes a value.
QString User::takeValues(ReplyView& reply) {
    for (const auto& [key, extraction] : step().extractions.asKeyValueRange()) {
        const auto value = extraction.takeFrom(reply);
        if (!value) {
            return Text::tr("the reply has no value for `%1`").arg(key);
        }
        m_values.set(key, *value);
        if (trace::isEnabled()) {
            hide(namesCredential(key) ? *value : QString());
            trace::add(trace::Passed, Text::tr("{{%1}} is %2").arg(key, *value));
        }
    }
    for (const auto& [key, wanted] : step().expectedValues.asKeyValueRange()) {
        if (m_values.get(key) != wanted.fill(m_values)) {
            return Text::tr("`%1` is not the expected value").arg(key);
        }
        trace::add(trace::Passed, Text::tr("`%1` is the expected value").arg(key));
    }
    if (trace::isEnabled() && !step().expectedBody.isEmpty()) {
        trace::add(trace::Passed, Text::tr("the reply has the expected text"));
    }
    if (step().readsLivePage) {
        m_livePage = LivePage::read(reply.html(), m_page);
    }
    if (step().readsLivePage && !m_livePage) {
        return Text::tr("the page has no LiveView");
    }
    return {};
}

void User::advance() {
    const Nanos pause = m_host.think(step().thinkTime);
    if (++m_position == m_journey->steps.size()) {
        return end(Completed, {}, pause);
    }
    if (pause == 0ns) {
        return next(Clock::now());
    }
    m_thinksUntil = Clock::now() + pause;
    cutThinkingShort();
}

void User::cutThinkingShort() {
    // There is no use in thinking towards a step that will not be taken.
    if (m_thinksUntil && *m_thinksUntil >= m_host.lastStart()) {
        m_alarm.set(std::min(m_host.lastStart(), m_host.cutoff()), [this] { end(Unfinished); });
    } else if (m_thinksUntil) {
        m_alarm.set(*m_thinksUntil, [this] { next(Clock::now()); });
    }
}

void User::giveUp() {
    if (!m_due) {
        return;
    }
    m_alarm.cancel();
    if (step().kind == StepKind::Http) {
        m_host.cancel(m_transfer);
    } else {
        socketOfStep() = {};
    }
    conclude({.failure = Cause::Unanswered});
}

void User::end(JourneyEnd::Result result, const QString& failure, Nanos pause) {
    m_thinksUntil.reset();
    m_needsLogin = m_needsLogin || (m_journey == &m_script.login && result != Completed);
    for (Socket* socket : {&m_socket, &m_liveSocket}) {
        if (!socket->lasting || m_needsLogin) {
            close(*socket);
        }
    }
    m_host.journeyEnded(*this, {result, m_busy, failure, pause});
}

} // namespace kneepoint
