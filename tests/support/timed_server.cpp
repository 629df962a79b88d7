#include "tests/support/timed_server.h"

#include <map>
#include <span>
#include <sys/epoll.h>
#include <sys/socket.h>

namespace kneepoint::test {

TimedServer::TimedServer(std::function<Nanos()> delay) : m_delay(std::move(delay)), m_socket(SOCK_STREAM) {
    listen(m_socket.descriptor.get(), SOMAXCONN);
    m_thread = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

std::vector<TimedServer::Exchange> TimedServer::takeRecord() {
    m_thread = {};
    return std::move(m_record);
}

/// It never sleeps, since waking would take a time that its record leaves out.
void TimedServer::serve(const std::stop_token& stop) {
    constexpr std::string_view reply = "HTTP/1.1 204 No Content\r\n\r\n";
    const Descriptor poller(epoll_create1(EPOLL_CLOEXEC));
    const auto watch = [&](int socket) {
        epoll_event event{EPOLLIN, {.fd = socket}};
        epoll_ctl(poller.get(), EPOLL_CTL_ADD, socket, &event);
    };
    watch(m_socket.descriptor.get());
    std::map<int, Descriptor> connections;
    std::multimap<Instant, std::pair<int, Instant>> waiting;
    std::array<epoll_event, 64> events{};
    std::array<char, 4096> request{};
    while (!stop.stop_requested()) {
        const int ready = epoll_wait(poller.get(), events.data(), events.size(), 0);
        for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(std::max(0, ready)))) {
            const int socket = event.data.fd;
            if (const Instant now = Clock::now(); socket == m_socket.descriptor.get()) {
                const int accepted = accept4(socket, nullptr, nullptr, SOCK_CLOEXEC);
                connections.emplace(accepted, accepted);
                watch(accepted);
            } else if (recv(socket, request.data(), request.size(), 0) > 0) {
                waiting.insert({now + m_delay(), {socket, now}});
            } else {
                connections.erase(socket);
            }
        }
        for (; !waiting.empty() && waiting.begin()->first <= Clock::now(); waiting.erase(waiting.begin())) {
            const auto [socket, arrived] = waiting.begin()->second;
            m_record.push_back({arrived, Clock::now() - arrived});
            send(socket, reply.data(), reply.size(), MSG_NOSIGNAL);
        }
    }
}

} // namespace kneepoint::test
