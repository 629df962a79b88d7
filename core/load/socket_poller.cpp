#include "core/load/socket_poller.h"

#include "core/load/asio.h"

#include <boost/asio/posix/stream_descriptor.hpp>

#include <span>
#include <sys/epoll.h>

namespace kneepoint {

struct SocketPoller::State {
    State(asio::io_context& io, Handler handler) : set(io, epoll_create1(EPOLL_CLOEXEC)), handler(std::move(handler)) {}

    asio::posix::stream_descriptor set;
    Handler handler;
    std::array<epoll_event, 256> events{};
    bool mayLinger = false;
    Instant lastLeft;
};

SocketPoller::SocketPoller(asio::io_context& io, Handler handler)
    : m_state(std::make_unique<State>(io, std::move(handler))) {
    await();
}

SocketPoller::~SocketPoller() = default;

void SocketPoller::allowLingering() {
    m_state->mayLinger = true;
}

void SocketPoller::watch(int socket, std::size_t token, Readiness wanted) {
    epoll_event event{};
    event.data.u64 = token;
    event.events = (wanted.read ? EPOLLIN : 0U) | (wanted.write ? EPOLLOUT : 0U);
    if (epoll_ctl(m_state->set.native_handle(), EPOLL_CTL_MOD, socket, &event) != 0) {
        epoll_ctl(m_state->set.native_handle(), EPOLL_CTL_ADD, socket, &event);
    }
}

void SocketPoller::forget(int socket) {
    epoll_ctl(m_state->set.native_handle(), EPOLL_CTL_DEL, socket, nullptr);
}

void SocketPoller::await() {
    m_state->set.async_wait(asio::posix::descriptor_base::wait_read, [this](const ErrorCode& cancelled) {
        if (cancelled) {
            return;
        }
        constexpr Nanos shortLull = 100us;
        const Instant woken = Clock::now();
        const bool lingers = m_state->mayLinger && woken - m_state->lastLeft < shortLull;
        for (bool busy = dispatch(0) && lingers; busy;) {
            busy = dispatch(1) && Clock::now() - woken < 1ms;
        }
        m_state->lastLeft = Clock::now();
        await();
    });
}

bool SocketPoller::dispatch(int timeoutMs) {
    auto& events = m_state->events;
    const int count =
        epoll_wait(m_state->set.native_handle(), events.data(), static_cast<int>(events.size()), timeoutMs);
    for (const epoll_event& event : std::span(events.data(), static_cast<std::size_t>(std::max(count, 0)))) {
        m_state->handler(event.data.u64, {.read = (event.events & (EPOLLIN | EPOLLHUP | EPOLLERR)) != 0,
                                          .write = (event.events & EPOLLOUT) != 0});
    }
    return count > 0;
}

} // namespace kneepoint
