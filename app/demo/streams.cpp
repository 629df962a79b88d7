#include "app/demo/streams.h"

#include "core/load/asio.h"

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace kneepoint::demo {
namespace {

namespace websocket = boost::beast::websocket;
using asio::ip::tcp;

constexpr int ticksPerHeartbeat = 5;
constexpr std::size_t longestMessage = std::size_t{1} << 20U;

/// Counts a connection for as long as it lives.
class Presence {
public:
    Presence(Counts& counts, const QString& name) : m_open(counts["open_" + name]) {
        ++counts[name];
        ++m_open;
    }
    Q_DISABLE_COPY_MOVE(Presence)
    ~Presence() { --m_open; }

private:
    qint64& m_open;
};

class EventStream : public std::enable_shared_from_this<EventStream> {
public:
    EventStream(tcp::socket socket, Site& site, qint64 lastId)
        : m_socket(std::move(socket)), m_timer(m_socket.get_executor()), m_site(site),
          m_presence(site.counts, "streams"), m_id(lastId) {}

    void begin() {
        // The client says nothing more, so anything to read means that it has gone.
        m_socket.async_wait(tcp::socket::wait_read, [self = shared_from_this()](ErrorCode error) {
            self->m_socket.close(error);
            self->m_timer.cancel();
        });
        send(
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-cache\r\nConnection: close\r\n\r\n"
            "event: connected\ndata: {}\n\n");
    }

private:
    void send(std::string text) {
        ++m_site.counts["events"];
        m_site.budget.pay();
        m_text = std::move(text);
        asio::async_write(m_socket, asio::buffer(m_text),
                          [self = shared_from_this()](const ErrorCode& error, std::size_t) {
                              if (!error && self->m_socket.is_open()) {
                                  callAt(self->m_timer, self->m_next += 1s, [self] { self->tick(); });
                              }
                          });
    }

    void tick() {
        const std::string id = std::to_string(++m_id);
        const bool beats = m_id % ticksPerHeartbeat == 0;
        m_site.counts["stream_heartbeats"] += beats ? 1 : 0;
        send((beats ? ": heartbeat\n" : "") + ("id: " + id + "\nevent: tick\ndata: {\"n\":" + id + "}\n\n"));
    }

    tcp::socket m_socket;
    asio::steady_timer m_timer;
    Site& m_site;
    Presence m_presence;
    qint64 m_id;
    Instant m_next = Clock::now();
    std::string m_text;
};

class SocketSession : public std::enable_shared_from_this<SocketSession> {
public:
    SocketSession(tcp::socket socket, Site& site, std::optional<WebApp::Socket> channels)
        : m_stream(std::move(socket)), m_site(site), m_presence(site.counts, "sockets"),
          m_channels(std::move(channels)) {}

    void begin(const Request& request) {
        m_stream.read_message_max(longestMessage);
        m_stream.auto_fragment(false);
        m_stream.async_accept(request, [self = shared_from_this()](const ErrorCode& error) { self->read(error); });
    }

private:
    void read(const ErrorCode& earlier) {
        if (!earlier) {
            m_stream.async_read(m_inbox, [self = shared_from_this()](const ErrorCode& error, std::size_t) {
                if (!error) {
                    self->answer();
                }
            });
        }
    }

    void answer() {
        m_site.budget.pay();
        const QByteArray message(static_cast<const char*>(m_inbox.data().data()),
                                 static_cast<qsizetype>(m_inbox.size()));
        m_inbox.clear();
        m_site.counts["echoes"] += m_channels ? 0 : 1;
        const auto reply = m_channels ? m_site.app.answer(*m_channels, message) : message;
        if (!reply) {
            return;
        }
        m_reply = *reply;
        m_stream.text(m_stream.got_text());
        m_stream.async_write(asio::buffer(m_reply.data(), static_cast<std::size_t>(m_reply.size())),
                             [self = shared_from_this()](const ErrorCode& error, std::size_t) { self->read(error); });
    }

    websocket::stream<tcp::socket, false> m_stream;
    Site& m_site;
    Presence m_presence;
    std::optional<WebApp::Socket> m_channels;
    boost::beast::flat_buffer m_inbox;
    QByteArray m_reply;
};

} // namespace

void serveEvents(tcp::socket socket, const Request& request, Site& site) {
    const int lastId = bytesOf(request["Last-Event-ID"]).toInt();
    site.counts["resumed_streams"] += lastId > 0 ? 1 : 0;
    std::make_shared<EventStream>(std::move(socket), site, lastId)->begin();
}

void serveSocket(tcp::socket socket, const Request& request, bool phoenix, Site& site) {
    const auto channels = phoenix ? std::optional(site.app.openSocket(bytesOf(request["Cookie"]),
                                                                      bytesOf(request.target()).split('?').value(1)))
                                  : std::nullopt;
    std::make_shared<SocketSession>(std::move(socket), site, channels)->begin(request);
}

} // namespace kneepoint::demo
