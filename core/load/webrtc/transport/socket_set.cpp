#include "core/load/webrtc/transport/socket_set.h"

#include <sys/epoll.h>
#include <vector>

namespace kneepoint::webrtc {

SocketSet::SocketSet() : m_epoll(epoll_create1(EPOLL_CLOEXEC)) {}

void SocketSet::add(int socket, Reader& reader) {
    epoll_event event{EPOLLIN, {&reader}};
    epoll_ctl(m_epoll.get(), EPOLL_CTL_ADD, socket, &event);
    ++m_added;
}

void SocketSet::readAll() {
    thread_local std::vector<epoll_event> events;
    events.resize(m_added + 1);
    const int count = epoll_wait(m_epoll.get(), events.data(), static_cast<int>(events.size()), 0);
    for (int index = 0; index < count; ++index) {
        (*static_cast<Reader*>(events[static_cast<std::size_t>(index)].data.ptr))();
    }
}

} // namespace kneepoint::webrtc
