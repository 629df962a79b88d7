#pragma once

#include <QString>

#include <sys/socket.h>
#include <vector>

namespace kneepoint {

struct SocketAddress {
    sockaddr_storage storage{};
    socklen_t length = 0;

    [[nodiscard]] const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }
    [[nodiscard]] int family() const { return storage.ss_family; }
};

/// Blocks, so it belongs before the load starts. Empty when the name is unknown.
std::vector<SocketAddress> resolveHost(const QString& host, int port);

} // namespace kneepoint
