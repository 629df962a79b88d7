#pragma once

#include "core/common/time.h"

#include <QJsonValue>
#include <QUrl>

#include <optional>

namespace kneepoint::phoenix {

constexpr Millis usualHeartbeat = 30s;

/// A message of Phoenix Channels in version 2 of its wire format. An empty reference is null on the wire.
struct Message {
    QString joinRef{};
    QString ref{};
    QString topic{};
    QString event{};
    QJsonValue payload{};
};

/// `payload` is JSON text, and goes out as it is.
QByteArray encode(const QString& joinRef, const QString& ref, const QString& topic, const QString& event,
                  const QByteArray& payload);
std::optional<Message> decode(const QByteArray& text);

/// Adds `/websocket` and the format's version to a socket's address, unless it has them.
QUrl transportUrl(QUrl socket);

} // namespace kneepoint::phoenix
