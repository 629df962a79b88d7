#include "core/common/descriptor.h"
#include "core/load/asio.h"
#include "core/load/http/http_options.h"
#include "core/load/http/reply_parser.h"
#include "core/load/http/transport.h"
#include "core/load/output.h"
#include "core/load/server.h"
#include "core/load/socket_poller.h"
#include "core/load/wire_counts.h"

#include <boost/asio/post.hpp>

#include <deque>
#include <netinet/tcp.h>

namespace kneepoint {
namespace {

using enum IoResult::Status;

/// A server that is fast enough to tire the generator mostly repeats itself, and comparing is cheaper than parsing.
struct KnownReply {
    static constexpr std::size_t longest = 1024;

    std::string bytes;
    Outcome outcome;
};

/// What all of a worker's connections have in common.
struct Shared {
    Shared(asio::io_context& io, const HttpOptions& options, Transport::Completion completion,
           SocketPoller::Handler onReady)
        : io(io), completion(std::move(completion)), request(options.requestBytes().toStdString()),
          wantedBody(options.expectedBody.toStdString()), headRequest(options.method == "HEAD"),
          closeAfterEach(options.header("Connection").compare("close", Qt::CaseInsensitive) == 0),
          server(options.url, options.verifyTls, options.caFile), poller(io, std::move(onReady)) {
        if (!options.byRate && options.thinkTime == 0ms) {
            poller.allowLingering();
        }
    }

    asio::io_context& io;
    Transport::Completion completion;
    std::string request;
    std::string wantedBody;
    bool headRequest;
    bool closeAfterEach;
    Server server;
    /// The address that last took a connection.
    std::size_t workingAddress = 0;
    SocketPoller poller;
    /// The last one that came in one piece and left its connection open.
    KnownReply known;
    /// Bytes are parsed as soon as they are read, so one buffer serves every connection.
    std::array<char, std::size_t{64} * 1024> buffer{};
};

class Connection {
public:
    Connection(Shared& shared, std::size_t lane)
        : m_shared(shared), m_lane(lane), m_parser(shared.headRequest, shared.wantedBody) {}

    void send(Instant now, WireCounts& wire) {
        m_wire = &wire;
        if (std::exchange(m_parsing, false)) {
            m_parser.reset();
        }
        m_written = 0;
        trace::addBytes(trace::Sent, m_shared.request);
        if (m_state == State::Idle) {
            writeRequest(now);
        } else if (m_shared.server.addresses.empty()) {
            fail(Cause::Dns, m_shared.server.authority());
        } else {
            m_addressesTried = 0;
            m_address = m_shared.workingAddress;
            m_waitingSince = Clock::now();
            open();
        }
    }

    void close() {
        m_state = State::Closed;
        m_watched = {};
        m_tls.reset();
        m_socket = Descriptor();
    }

    void onReady() {
        switch (m_state) {
        case State::Connecting:
            return connect();
        case State::ShakingHands:
            return shakeHands();
        case State::Writing:
            return writeRequest(Clock::now());
        case State::Reading:
            return readReply();
        case State::Idle:
            // The server may close an idle connection; that is no failure.
            if (read().status != WantRead) {
                close();
            }
            return;
        case State::Closed:
        case State::Failing:
            return;
        }
    }

private:
    enum class State { Closed, Connecting, ShakingHands, Writing, Reading, Idle, Failing };

    void open() {
        close();
        const int family = m_shared.server.addresses[m_address].family();
        m_socket = Descriptor(socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        if (!m_socket.isOpen()) {
            return tryNextAddress(errno);
        }
        const int on = 1;
        setsockopt(m_socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        connect();
    }

    /// Called again, connect(2) tells how the first call is going.
    void connect() {
        const SocketAddress& address = m_shared.server.addresses[m_address];
        const int error = ::connect(m_socket.get(), address.get(), address.length) == 0 ? 0 : errno;
        if (error == EINPROGRESS || error == EALREADY) {
            waitIfBlocked({WantWrite}, State::Connecting);
            return;
        }
        if (error != 0 && error != EISCONN) {
            return tryNextAddress(error);
        }
        m_shared.workingAddress = m_address;
        endWait(m_wire->tcpConnect, Clock::now());
        if (m_shared.server.tls) {
            m_tls.emplace(*m_shared.server.tls, m_socket.get());
            shakeHands();
        } else {
            writeRequest(m_waitingSince);
        }
    }

    void tryNextAddress(int error) {
        // A refusal says more than what a switched-off address family reports.
        if (m_addressesTried == 0 || error == ECONNREFUSED) {
            m_connectError = error;
        }
        if (++m_addressesTried == m_shared.server.addresses.size()) {
            return fail(causeOfErrno(m_connectError), m_shared.server.authority());
        }
        m_address = (m_address + 1) % m_shared.server.addresses.size();
        open();
    }

    void shakeHands() {
        const IoResult result = m_tls->handshake();
        if (result.status == Done) {
            endWait(m_wire->tlsHandshake, Clock::now());
            writeRequest(m_waitingSince);
        } else if (!waitIfBlocked(result, State::ShakingHands)) {
            fail(Cause::Tls, m_tls->failure());
        }
    }

    void endWait(Histogram& waits, Instant now) { waits.record(now - std::exchange(m_waitingSince, now)); }

    /// The wait for the reply begins with the write that takes the end of the request.
    void writeRequest(Instant now) {
        m_waitingSince = now;
        while (m_written < m_shared.request.size()) {
            const IoResult result = write(std::span(m_shared.request).subspan(m_written));
            if (waitIfBlocked(result, State::Writing)) {
                return;
            }
            if (result.status != Done) {
                // A server may refuse a large body and close; its reply is then still there to read.
                break;
            }
            m_written += result.bytes;
            if (m_written < m_shared.request.size()) {
                m_waitingSince = Clock::now();
            }
        }
        waitIfBlocked({WantRead}, State::Reading);
    }

    /// Reads once for each readiness event, so that an endless body cannot starve the other connections.
    void readReply() {
        do {
            const IoResult result = read();
            if (waitIfBlocked(result, State::Reading)) {
                return;
            }
            if (result.status == Failed) {
                return fail(result.error == 0 ? Cause::Closed : causeOfErrno(result.error), {});
            }
            const std::string_view bytes(m_shared.buffer.data(), result.bytes);
            trace::addBytes(trace::Received, bytes);
            const bool firstPiece = !m_parsing && !bytes.empty();
            // Most replies come in one piece, and then this is the only reading of the clock for their request.
            const Instant now = Clock::now();
            if (firstPiece) {
                endWait(m_wire->firstByte, now);
            }
            if (firstPiece && bytes == m_shared.known.bytes) {
                return complete(m_shared.known.outcome, true, now);
            }
            m_parsing = true;
            if (const auto outcome = result.status == Closed ? m_parser.finish() : m_parser.feed(bytes)) {
                if (firstPiece && m_parser.reusable() && bytes.size() <= KnownReply::longest) {
                    m_shared.known.bytes = bytes;
                    m_shared.known.outcome = *outcome;
                }
                return complete(*outcome, m_parser.reusable(), now);
            }
        } while (m_tls && m_tls->hasPending());
    }

    bool waitIfBlocked(const IoResult& result, State state) {
        const Readiness wanted{.read = result.status == WantRead, .write = result.status == WantWrite};
        if (wanted == Readiness{}) {
            return false;
        }
        m_state = state;
        if (std::exchange(m_watched, wanted) != wanted) {
            m_shared.poller.watch(m_socket.get(), m_lane, wanted);
        }
        return true;
    }

    IoResult read() { return m_tls ? m_tls->read(m_shared.buffer) : readPlain(m_socket.get(), m_shared.buffer); }

    IoResult write(std::span<const char> bytes) {
        return m_tls ? m_tls->write(bytes) : writePlain(m_socket.get(), bytes);
    }

    void complete(const Outcome& outcome, bool reusable, Instant now) {
        if (!outcome.failure) {
            m_wire->recordStatus(outcome.status);
        }
        if (reusable && !m_shared.closeAfterEach) {
            waitIfBlocked({WantRead}, State::Idle);
        } else {
            close();
            now = Clock::now();
        }
        m_shared.completion(m_lane, outcome, now);
    }

    void fail(Cause cause, const QString& detail) {
        close();
        m_state = State::Failing;
        m_failure = {.failure = cause, .detail = detail};
        asio::post(m_shared.io, [this] {
            if (m_state == State::Failing) {
                complete(std::exchange(m_failure, {}), false, Clock::now());
            }
        });
    }

    Shared& m_shared;
    std::size_t m_lane;
    State m_state = State::Closed;
    WireCounts* m_wire = nullptr;
    /// For the connection, the handshake or the reply, whichever is next.
    Instant m_waitingSince;
    Descriptor m_socket;
    Readiness m_watched;
    std::optional<TlsSession> m_tls;
    ReplyParser m_parser;
    bool m_parsing = false;
    std::size_t m_written = 0;
    std::size_t m_address = 0;
    std::size_t m_addressesTried = 0;
    int m_connectError = 0;
    Outcome m_failure;
};

class DirectTransport final : public Transport {
public:
    DirectTransport(asio::io_context& io, const HttpOptions& options, Completion completion)
        : m_shared(io, options, std::move(completion),
                   [this](std::size_t lane, Readiness) { m_connections[lane].onReady(); }) {}

    void send(std::size_t lane, Instant now, WireCounts& wire) override {
        while (lane >= m_connections.size()) {
            m_connections.emplace_back(m_shared, m_connections.size());
        }
        m_connections[lane].send(now, wire);
    }

    void abandon(std::size_t lane) override { m_connections[lane].close(); }

private:
    Shared m_shared;
    std::deque<Connection> m_connections;
};

} // namespace

std::unique_ptr<Transport> makeDirectTransport(asio::io_context& io, const HttpOptions& options,
                                               Transport::Completion completion) {
    return std::make_unique<DirectTransport>(io, options, std::move(completion));
}

} // namespace kneepoint
