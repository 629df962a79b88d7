#pragma once

#include "core/load/http/request_checks.h"
#include "core/load/script/session_counts.h"
#include "core/load/script/text_template.h"
#include "core/load/websocket/conversation.h"

namespace kneepoint {

/// Something to say on a WebSocket, or to wait for: a message of the `websocket` workload, or a step of a journey.
class SocketMessage {
public:
    /// `send`, `expect` and `wait`.
    static Fields fields();

    /// With `event` it is a Phoenix push, and `send` is its payload.
    explicit SocketMessage(const Settings& settings);

    /// `done` learns whether the reply was as expected, and gets the reply.
    using Done = std::function<void(const Outcome&, const QByteArray& reply)>;
    void perform(Conversation& conversation, Values& values, SessionCounts& counts, const Done& done) const;

    /// Whether the time that it takes is a round trip.
    [[nodiscard]] bool isTimed() const { return m_waits && !onlyListens(); }
    [[nodiscard]] bool onlyListens() const { return m_text.isEmpty() && m_event.isEmpty(); }
    [[nodiscard]] QStringList keys() const { return m_text.keys() + m_expected.keys() + m_topic.keys(); }

    void check(bool phoenix, Objections& require) const;

private:
    TextTemplate m_text;
    TextTemplate m_expected;
    TextTemplate m_topic;
    QString m_event;
    bool m_waits;
};

/// A refusal, or a reply without `wanted`, fails the check.
Outcome judgeReply(const Conversation::Reply& reply, const QByteArray& wanted = {});

/// An empty template stands for an empty object.
QByteArray fillPayload(const TextTemplate& payload, Values& values);
void checkPayload(const TextTemplate& payload, const QString& key, Objections& require);

/// The upgrade request for a socket at the address and with the headers of `options`.
WebSocket::Request upgradeRequest(const HttpOptions& options, bool phoenix, const Settings& workload);

} // namespace kneepoint
