#pragma once

#include "core/load/alarm.h"
#include "core/load/buffer_budget.h"
#include "core/load/websocket/phoenix.h"
#include "core/load/websocket/web_socket.h"

#include <QHash>

namespace kneepoint {

/// A WebSocket that matches replies to what was sent, keeps a heartbeat going and gives everything a deadline. It
/// has one exchange under way at a time. A missed deadline ends it, since a late reply would pass for the next one's.
/// It may be destroyed from within any callback.
class Conversation {
public:
    struct Options {
        bool phoenix = false;
        Millis timeout{0};
        /// Phoenix's heartbeat, or else a ping. Zero for none.
        Millis heartbeat{0};
        /// The share of that interval after which the first is sent.
        double firstHeartbeat = 1;
        /// Keeps the latest messages that no exchange took, for `await`.
        bool remembers = false;
        /// A heartbeat of the application's own in place of a ping, and the message that answers it.
        QByteArray heartbeatMessage{};
        QByteArray heartbeatReply{};
        /// The server's own pings, and what answers each. One that ends in `*` stands for any ending.
        QList<std::pair<QByteArray, QByteArray>> answers{};
    };

    struct Events {
        std::function<void()> opened;
        /// Neither of the next three may destroy the conversation.
        std::function<void(qsizetype bytes)> received;
        std::function<void()> heartbeatSent;
        std::function<void(Nanos roundTrip)> heartbeatAnswered;
        /// At most once. An exchange under way gets no reply of its own.
        std::function<void(const ConnectionEnd&)> ended;
    };

    struct Reply {
        /// For Phoenix, the `response` alone.
        QByteArray text{};
        /// Phoenix's status, unless it is "ok".
        QString refusal{};
    };
    using Answered = std::function<void(const Reply&)>;

    Conversation(boost::asio::io_context& io, const Server& server, const WebSocket::Request& request, Options options,
                 Events events, WireCounts& wire);

    /// The reply is the next message that contains `wanted`. Without that, there is no reply to wait for.
    void say(const QByteArray& text, WebSocket::Format format, const std::optional<QByteArray>& wanted,
             Answered answered);
    /// Waits for a message that contains `wanted`, which may have come already.
    void await(const QByteArray& wanted, Answered answered);

    void join(const QString& topic, const QByteArray& payload, Answered answered);
    /// An empty topic means the one joined last.
    void push(const QString& topic, const QString& event, const QByteArray& payload, bool waits, Answered answered);

    /// Closes an open conversation once its heartbeat is answered. No other event follows, and `closed` comes within a
    /// second with the close code.
    void close(std::function<void(int)> closed);

private:
    void onOpened();
    void onMessage(const QByteArray& text);
    void onControl(const phoenix::Message& message);
    void remember(const QByteArray& text);
    void transmit(const QByteArray& text, bool waits, Answered answered,
                  WebSocket::Format format = WebSocket::Format::Text);
    /// False unless the message is one of the server's pings.
    bool answerPing(const QByteArray& text);
    void expectAnswer(Answered answered);
    void answer(const Reply& reply);
    void beat();
    void onHeartbeatAnswered();
    void end(const ConnectionEnd& ending);
    QString nextRef() { return QString::number(++m_lastRef); }

    Options m_options;
    Events m_events;
    std::optional<WebSocket> m_socket;
    Alarm m_deadline;
    Alarm m_pulse;
    Answered m_answered;
    std::optional<QByteArray> m_wanted;
    QString m_wantedRef;
    std::optional<Instant> m_heartbeatSent;
    QString m_heartbeatRef;
    qint64 m_lastRef = 0;
    QHash<QString, QString> m_joinRefs;
    QString m_lastTopic;
    QByteArrayList m_unclaimed;
    BufferClaim m_claim;
    std::function<void(int)> m_closed;
};

} // namespace kneepoint
