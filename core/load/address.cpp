#include "core/load/address.h"

#include <cstring>
#include <netdb.h>

namespace kneepoint {

std::vector<SocketAddress> resolveHost(const QString& host, int port) {
    addrinfo hints{};
    // Any one type will do: without it each address is listed once for every type.
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    std::vector<SocketAddress> addresses;
    if (getaddrinfo(qUtf8Printable(host), QByteArray::number(port).constData(), &hints, &found) != 0) {
        return addresses;
    }
    for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next) {
        SocketAddress& address = addresses.emplace_back();
        address.length = entry->ai_addrlen;
        std::memcpy(&address.storage, entry->ai_addr, entry->ai_addrlen);
    }
    freeaddrinfo(found);
    return addresses;
}

} // namespace kneepoint
