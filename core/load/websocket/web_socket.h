#pragma once

#include "core/load/address.h"
#include "core/load/tls.h"
#include "core/metrics/causes.h"

#include <QMap>
#include <QUrl>

#include <functional>
#include <optional>

namespace boost::asio {
class io_context;
} // namespace boost::asio

namespace kneepoint {

/// What all connections to one server share. Making it resolves the name, which blocks.
struct WebSocketServer {
    /// `url` starts with ws, wss, http or https.
    WebSocketServer(const QUrl& url, bool verifyTls, const QString& caFile);

    QUrl url;
    std::vector<SocketAddress> addresses;
    std::optional<TlsContext> tls;
};

/// A client connection. It must outlive the event loop.
class WebSocket {
public:
    enum class Format { Text, Binary };

    struct Request {
        /// The path and query.
        QByteArray target;
        QMap<QByteArray, QByteArray> headers;
        Format format = Format::Text;
    };

    struct Events {
        std::function<void()> opened;
        std::function<void(const QByteArray&)> received;
        /// At most once, and nothing follows it.
        std::function<void(Cause, const QString& detail)> failed;
    };

    /// Starts to connect. `server` must outlive the connection.
    static std::unique_ptr<WebSocket> open(boost::asio::io_context& io, const WebSocketServer& server,
                                           const Request& request, const Events& events);

    WebSocket() = default;
    Q_DISABLE_COPY_MOVE(WebSocket)
    virtual ~WebSocket() = default;

    /// Messages wait their turn, also while connecting.
    virtual void send(const QByteArray& message) = 0;
};

} // namespace kneepoint
