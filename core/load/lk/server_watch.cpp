#include "core/load/lk/server_watch.h"

#include <array>
#include <poll.h>

namespace kneepoint {

bool ServerWatch::hasGone(Instant now) {
    if (!m_socket.isOpen() && now >= m_nextAttempt && !m_addresses.empty() && !m_gone) {
        const SocketAddress& address = m_addresses[m_current % m_addresses.size()];
        m_nextAttempt = now + 1s;
        m_socket = Descriptor(socket(address.family(), SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        std::ignore = connect(m_socket.get(), address.get(), address.length);
    }
    pollfd state{m_socket.get(), POLLOUT | POLLRDHUP, 0};
    poll(&state, 1, 0);
    if ((state.revents & (POLLERR | POLLHUP | POLLRDHUP)) != 0) {
        // A proxy may close an idle connection, so only a failure to connect again counts.
        m_gone = m_everConnected && !std::exchange(m_connected, false);
        m_current += m_everConnected ? 0 : 1;
        m_socket = Descriptor();
        m_asked.reset();
    } else if ((state.revents & POLLOUT) != 0) {
        m_connected = m_everConnected = true;
        if (m_plain) {
            ask(now);
        }
    }
    return m_gone;
}

void ServerWatch::ask(Instant now) {
    constexpr std::string_view request = "HEAD / HTTP/1.1\r\nHost: kneepoint\r\n\r\n";
    std::array<char, 4096> reply{};
    if (recv(m_socket.get(), reply.data(), reply.size(), 0) > 0) {
        m_asked.reset();
    }
    if (!m_asked && now >= m_nextQuestion) {
        m_asked = now;
        m_nextQuestion = now + 1s;
        send(m_socket.get(), request.data(), request.size(), 0);
    }
    m_gone = m_gone || now - m_asked.value_or(now) > 5s;
}

} // namespace kneepoint
