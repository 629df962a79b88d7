#include "app/demo/api_server.h"

#include "app/demo/streams.h"
#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/text.h"
#include "core/load/asio.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <openssl/evp.h>

namespace kneepoint::demo {
namespace {

namespace http = boost::beast::http;
using asio::ip::tcp;

constexpr std::size_t poolThreads = 4;
constexpr int queueLength = 64;
constexpr int hashRounds = 2000;

QByteArray deriveKey(const std::string& password) {
    std::array<unsigned char, 32> key{};
    PKCS5_PBKDF2_HMAC(password.data(), static_cast<int>(password.size()), key.data(), key.size(), hashRounds,
                      EVP_sha256(), key.size(), key.data());
    return QByteArray(reinterpret_cast<const char*>(key.data()), key.size()).toHex();
}

/// Everything but the pool's own work stays on the network thread.
struct Service : Site {
    using Site::Site;

    asio::thread_pool pool{poolThreads};
    int port = 0;
    int jobs = 0;
};

QByteArray exposition(const Counts& counts) {
    QString text;
    for (const auto& [name, count] : counts.asKeyValueRange()) {
        const bool gauge = name.startsWith("open_");
        text += QStringLiteral("# TYPE demo_%1 %2\ndemo_%1 %3\n")
                    .arg(gauge ? name : QString(name + "_total"), gauge ? "gauge" : "counter")
                    .arg(count);
    }
    return text.toUtf8();
}

class Session : public std::enable_shared_from_this<Session> {
public:
    Session(tcp::socket socket, Service& service) : m_socket(std::move(socket)), m_service(service) {}

    void read() {
        m_request = {};
        m_reply = {};
        http::async_read(m_socket, m_buffer, m_request,
                         [self = shared_from_this()](const ErrorCode& error, std::size_t) {
                             if (!error) {
                                 self->route();
                             }
                         });
    }

private:
    void route() {
        const auto path = m_request.target().substr(0, m_request.target().find('?'));
        if (path == "/stats") {
            return reply(http::status::ok, toJsonObject(m_service.counts));
        }
        if (path == "/metrics") {
            ++m_service.counts["scrapes"];
            return send(http::status::ok, "text/plain; version=0.0.4", exposition(m_service.counts));
        }
        ++m_service.counts["requests"];
        m_service.budget.pay();
        if (path == "/api/health") {
            reply(http::status::ok, {{"status", "ok"}, {"port", m_service.port}});
        } else if (path == "/events") {
            serveEvents(std::move(m_socket), m_request, m_service);
        } else if (path == "/ws" || path == "/socket/websocket" || path == "/live/websocket") {
            serveSocket(std::move(m_socket), m_request, path != "/ws", m_service);
        } else if (path != "/api/work") {
            servePage(bytesOf(path));
        } else if (m_service.jobs >= queueLength) {
            ++m_service.counts["rejected"];
            reply(http::status::service_unavailable, {{"error", "queue_full"}});
        } else {
            work();
        }
    }

    void work() {
        ++m_service.jobs;
        asio::post(m_service.pool, [self = shared_from_this()] {
            const QByteArray key = deriveKey(self->m_request.body());
            self->m_service.budget.pay();
            asio::post(self->m_socket.get_executor(), [self, key] {
                --self->m_service.jobs;
                self->reply(http::status::ok, {{"key", QString::fromLatin1(key)}});
            });
        });
    }

    void servePage(const QByteArray& path) {
        const auto page = m_service.app.serve(path, m_request.method() == http::verb::post,
                                              bytesOf(m_request[http::field::cookie]), bytesOf(m_request.body()));
        if (!page) {
            return reply(http::status::not_found, {{"error", "not_found"}});
        }
        for (const auto& [name, value] :
             {std::pair{http::field::location, page->location}, {http::field::set_cookie, page->cookie}}) {
            if (!value.isEmpty()) {
                m_reply.set(name, value.constData());
            }
        }
        send(static_cast<http::status>(page->status), "text/html; charset=utf-8", page->html);
    }

    void reply(http::status status, const QJsonObject& body) { send(status, "application/json", compactJson(body)); }

    void send(http::status status, const char* type, const QByteArray& body) {
        m_reply.result(status);
        m_reply.version(m_request.version());
        m_reply.set(http::field::content_type, type);
        m_reply.keep_alive(m_request.keep_alive());
        m_reply.body() = body.toStdString();
        m_reply.prepare_payload();
        if (m_request.method() == http::verb::head) {
            m_reply.body().clear();
        }
        http::async_write(m_socket, m_reply, [self = shared_from_this()](const ErrorCode& error, std::size_t) {
            if (!error && self->m_reply.keep_alive()) {
                self->read();
            }
        });
    }

    tcp::socket m_socket;
    Service& m_service;
    boost::beast::flat_buffer m_buffer;
    Request m_request;
    http::response<http::string_body> m_reply;
};

} // namespace

class ApiServer::State {
public:
    State(std::uint16_t port, CpuBudget& budget)
        : acceptor(io, {asio::ip::address_v4::loopback(), port}), m_service(budget) {
        m_service.port = acceptor.local_endpoint().port();
        accept();
    }

    asio::io_context io{1};
    tcp::acceptor acceptor;

private:
    void accept() {
        acceptor.async_accept([this](ErrorCode error, tcp::socket socket) {
            if (!error) {
                socket.set_option(tcp::no_delay(true), error);
                std::make_shared<Session>(std::move(socket), m_service)->read();
            }
            m_service.budget.pay();
            accept();
        });
    }

    Service m_service;
};

ApiServer::ApiServer(std::uint16_t port, CpuBudget& budget) {
    try {
        m_state = std::make_unique<State>(port, budget);
    } catch (const boost::system::system_error& error) {
        throw Error(Text::tr("Cannot listen on TCP port %1: %2.")
                        .arg(port)
                        .arg(QString::fromStdString(error.code().message())));
    }
}

ApiServer::~ApiServer() = default;

std::uint16_t ApiServer::port() const {
    return m_state->acceptor.local_endpoint().port();
}

void ApiServer::run() {
    m_state->io.run();
}

} // namespace kneepoint::demo
