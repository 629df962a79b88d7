#include "core/load/websocket/web_socket.h"

#include "core/common/files.h"
#include "core/common/text.h"
#include "core/load/asio.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <deque>

namespace kneepoint {
namespace {

namespace websocket = boost::beast::websocket;
using Tcp = asio::ip::tcp;

constexpr std::size_t longestMessage = 16 * mebibyte;

template <typename Transport>
class Connection final : public WebSocket {
public:
    template <typename... Arguments>
    Connection(const WebSocketServer& server, Request request, Events events, Arguments&... arguments)
        : m_server(server), m_request(std::move(request)), m_events(std::move(events)), m_stream(arguments...) {
        for (const SocketAddress& address : server.addresses) {
            Tcp::endpoint& endpoint = m_endpoints.emplace_back();
            std::memcpy(endpoint.data(), address.get(), address.length);
        }
        asio::async_connect(socket(), m_endpoints,
                            [this](const ErrorCode& error, const Tcp::endpoint&) { onConnected(error); });
    }

    void send(const QByteArray& message) override {
        m_outbox.push_back(message);
        if (m_open && m_outbox.size() == 1) {
            write();
        }
    }

private:
    Tcp::socket& socket() { return boost::beast::get_lowest_layer(m_stream); }

    void onConnected(ErrorCode error) {
        if (error) {
            return fail(m_endpoints.empty() ? Cause::Dns : causeOfErrno(error.value()),
                        m_server.url.authority().section('@', -1));
        }
        socket().set_option(Tcp::no_delay(true), error);
        if constexpr (std::is_same_v<Transport, Tcp::socket>) {
            upgrade();
        } else {
            m_server.tls->expectHost(m_stream.next_layer().native_handle());
            m_stream.next_layer().async_handshake(asio::ssl::stream_base::client, [this](const ErrorCode& failure) {
                failure ? fail(Cause::Tls, QString::fromStdString(failure.message())) : upgrade();
            });
        }
    }

    void upgrade() {
        m_stream.binary(m_request.format == Format::Binary);
        m_stream.read_message_max(longestMessage);
        m_stream.set_option(websocket::stream_base::decorator([this](websocket::request_type& request) {
            for (const auto& [name, value] : m_request.headers.asKeyValueRange()) {
                request.set(name.constData(), value.constData());
            }
        }));
        const QString host = m_server.url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded);
        m_stream.async_handshake(m_reply, host.toStdString(), m_request.target.constData(),
                                 [this](const ErrorCode& error) { onUpgraded(error); });
    }

    void onUpgraded(const ErrorCode& error) {
        if (const unsigned status = m_reply.result_int(); error == websocket::error::upgrade_declined) {
            return fail(
                status == 401 || status == 403 ? Cause::Unauthorized : Cause::Rejected,
                Text::tr("HTTP %1 %2").arg(status).arg(QString::fromStdString(m_reply.body()).simplified()).trimmed());
        }
        if (error) {
            return fail(Cause::Rejected,
                        Text::tr("no WebSocket handshake: %1").arg(QString::fromStdString(error.message())));
        }
        m_open = true;
        if (!m_outbox.empty()) {
            write();
        }
        read();
        m_events.opened();
    }

    void read() {
        m_stream.async_read(m_inbox, [this](const ErrorCode& error, std::size_t size) {
            if (error) {
                return fail(Cause::Disconnected, Text::tr("the WebSocket closed"));
            }
            const QByteArray message(static_cast<const char*>(m_inbox.data().data()), static_cast<qsizetype>(size));
            m_inbox.clear();
            read();
            m_events.received(message);
        });
    }

    /// A failure to write also fails the read that is waiting.
    void write() {
        const QByteArray& message = m_outbox.front();
        m_stream.async_write(asio::buffer(message.data(), static_cast<std::size_t>(message.size())),
                             [this](const ErrorCode& error, std::size_t) {
                                 m_outbox.pop_front();
                                 if (!error && !m_outbox.empty()) {
                                     write();
                                 }
                             });
    }

    void fail(Cause cause, const QString& detail) {
        m_open = false;
        ErrorCode ignored;
        socket().close(ignored);
        m_events.failed(cause, detail);
    }

    const WebSocketServer& m_server;
    Request m_request;
    Events m_events;
    websocket::stream<Transport, false> m_stream;
    std::vector<Tcp::endpoint> m_endpoints;
    websocket::response_type m_reply;
    boost::beast::flat_buffer m_inbox;
    std::deque<QByteArray> m_outbox;
    bool m_open = false;
};

} // namespace

WebSocketServer::WebSocketServer(const QUrl& url, bool verifyTls, const QString& caFile)
    : url(url), addresses(resolveServer(url)) {
    if (usesTls(url)) {
        tls.emplace(url.host(QUrl::FullyEncoded).toUtf8(), verifyTls, caFile);
    }
}

std::unique_ptr<WebSocket> WebSocket::open(asio::io_context& io, const WebSocketServer& server, const Request& request,
                                           const Events& events) {
    if (!server.tls) {
        return std::make_unique<Connection<Tcp::socket>>(server, request, events, io);
    }
    // Asio takes over one reference, and the stream takes its own.
    SSL_CTX_up_ref(server.tls->native());
    asio::ssl::context context(server.tls->native());
    return std::make_unique<Connection<asio::ssl::stream<Tcp::socket>>>(server, request, events, io, context);
}

} // namespace kneepoint
