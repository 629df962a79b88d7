#include "core/load/websocket/phoenix.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUrlQuery>

namespace kneepoint::phoenix {

QByteArray encode(const QString& joinRef, const QString& ref, const QString& topic, const QString& event,
                  const QByteArray& payload) {
    const QJsonArray head{joinRef.isEmpty() ? QJsonValue() : joinRef, ref, topic, event};
    return QJsonDocument(head).toJson(QJsonDocument::Compact).chopped(1) + ',' + payload + ']';
}

std::optional<Message> decode(const QByteArray& text) {
    const QJsonArray parts = QJsonDocument::fromJson(text).array();
    if (parts.size() != 5) {
        return std::nullopt;
    }
    return Message{parts[0].toString(), parts[1].toString(), parts[2].toString(), parts[3].toString(), parts[4]};
}

QUrl transportUrl(QUrl socket) {
    QString path = socket.path(QUrl::FullyEncoded);
    path.chop(path.endsWith('/') ? 1 : 0);
    socket.setPath(path.endsWith("/websocket") ? path : QString(path + "/websocket"), QUrl::TolerantMode);
    if (!QUrlQuery(socket).hasQueryItem("vsn")) {
        socket.setQuery(socket.hasQuery() ? QString(socket.query(QUrl::FullyEncoded) + "&vsn=2.0.0")
                                          : QStringLiteral("vsn=2.0.0"));
    }
    return socket;
}

} // namespace kneepoint::phoenix
