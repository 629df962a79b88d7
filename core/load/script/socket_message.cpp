#include "core/load/script/socket_message.h"

#include "core/common/json.h"
#include "core/common/text.h"

namespace kneepoint {

Fields SocketMessage::fields() {
    return {{.key = "send",
             .type = FieldType::LongText,
             .label = Text::tr("Send"),
             .help = Text::tr("The message, or a Phoenix event's JSON payload. {{$user}}, {{$iteration}} and {{$uuid}} "
                              "are filled in. Leave it out only to wait."),
             .example = R"({"ping": "{{$uuid}}"})"},
            {.key = "expect",
             .label = Text::tr("Reply contains"),
             .help = Text::tr("The reply is the next message with this text. A Phoenix reply is found by its "
                              "reference, and must contain it."),
             .example = "{{$uuid}}"},
            {.key = "wait",
             .type = FieldType::Boolean,
             .label = Text::tr("Wait for a reply"),
             .fallback = true,
             .advanced = true}};
}

SocketMessage::SocketMessage(const Settings& settings)
    : m_text(TextTemplate::ofMessage(settings.text("send"))),
      // What was sent inside JSON comes back with JSON's escapes.
      m_expected(settings.text("expect"), settings.has("event") || TextTemplate::looksLikeJson(settings.text("send"))
                                              ? TextTemplate::Escape::Json
                                              : TextTemplate::Escape::None),
      m_topic(settings.text("topic"), TextTemplate::Escape::None), m_event(settings.text("event")),
      m_waits(settings.flag("wait")) {}

void SocketMessage::perform(Conversation& conversation, Values& values, SessionCounts& counts, const Done& done) const {
    const QByteArray wanted = m_expected.fill(values).toUtf8();
    const auto answered = [done, wanted](const Conversation::Reply& reply) {
        done(judgeReply(reply, wanted), reply.text);
    };
    if (onlyListens()) {
        return conversation.await(wanted, answered);
    }
    const QByteArray text = m_event.isEmpty() ? m_text.fill(values).toUtf8() : fillPayload(m_text, values);
    ++counts.messagesSent;
    counts.bytesSent += text.size();
    if (m_event.isEmpty()) {
        conversation.say(text, m_waits ? std::optional(wanted) : std::nullopt, answered);
    } else {
        conversation.push(m_topic.fill(values), m_event, text, m_waits, answered);
    }
}

void SocketMessage::check(bool phoenix, Objections& require) const {
    require(!onlyListens() || !m_expected.isEmpty(), "send",
            Text::tr("a message needs something to `send` or to `expect`"));
    require(m_waits || m_expected.isEmpty(), "wait",
            Text::tr("`expect` has no meaning with wait = false; remove one of them"));
    require(phoenix || m_event.isEmpty(), "event",
            Text::tr("`event` is for Phoenix Channels; set protocol = \"phoenix\""));
    require(!phoenix || onlyListens() || !m_event.isEmpty(), "event", Text::tr("a Phoenix message needs an `event`"));
    if (!m_event.isEmpty()) {
        checkPayload(m_text, "send", require);
    }
}

Outcome judgeReply(const Conversation::Reply& reply, const QByteArray& wanted) {
    Outcome outcome{.status = 200, .bodyMatched = reply.refusal.isEmpty() && reply.text.contains(wanted)};
    if (!reply.refusal.isEmpty()) {
        // Anything else in the reply may be a secret.
        const QJsonObject response = QJsonDocument::fromJson(reply.text).object();
        const bool redirected = response.contains("redirect") || response.contains("live_redirect");
        outcome.detail =
            Text::tr("the server answered `%1`")
                .arg(redirected ? QStringLiteral("redirect") : response["reason"].toString(reply.refusal).left(1000));
    }
    return outcome;
}

QByteArray fillPayload(const TextTemplate& payload, Values& values) {
    return payload.isEmpty() ? QByteArrayLiteral("{}") : payload.fill(values).toUtf8();
}

void checkPayload(const TextTemplate& payload, const QString& key, Objections& require) {
    require(payload.isEmpty() || QJsonDocument::fromJson('[' + payload.sample("1").toUtf8() + ']').array().size() == 1,
            key, Text::tr("`%1` must be JSON, such as {\"text\": \"hello\"}").arg(key));
}

WebSocket::Request upgradeRequest(const HttpOptions& options, bool phoenix, const Settings& workload) {
    return {.target = targetOf(phoenix ? phoenix::transportUrl(options.url) : options.url),
            .headers = options.headers,
            .longestMessage = static_cast<std::size_t>(workload.integer("max_message_kib")) * 1024};
}

} // namespace kneepoint
