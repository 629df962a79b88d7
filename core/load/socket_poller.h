#pragma once

#include <QtGlobal>

#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
} // namespace boost::asio

namespace kneepoint {

struct Readiness {
    bool read = false;
    bool write = false;

    bool operator==(const Readiness&) const = default;
};

/// Level-triggered readiness of many sockets, which Asio watches as one descriptor. Waiting on each through Asio
/// would cost an extra system call for every request, and libcurl needs level-triggered events.
class SocketPoller {
public:
    /// May be called when the socket turns out not to be ready. An error or a hang-up shows as readable.
    using Handler = std::function<void(std::size_t token, Readiness)>;

    SocketPoller(boost::asio::io_context& io, Handler handler);
    Q_DISABLE_COPY_MOVE(SocketPoller)
    ~SocketPoller();

    /// Lets it wait on its sockets directly while they are busy, which spares two system calls for each batch. Timers
    /// can then be 2 ms late, so it is not for load that follows a schedule.
    void allowLingering();

    void watch(int socket, std::size_t token, Readiness wanted);

    /// Closing a socket also does this.
    void forget(int socket);

private:
    struct State;
    void await();
    /// False if no socket became ready in time.
    bool dispatch(int timeoutMs);

    std::unique_ptr<State> m_state;
};

} // namespace kneepoint
