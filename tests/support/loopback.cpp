#include "tests/support/loopback.h"

#include "core/common/error.h"

#include <netinet/in.h>

namespace kneepoint::test {
namespace {

sockaddr_in loopbackAt(int port) {
    return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
}

} // namespace

BoundSocket::BoundSocket(int type) : descriptor(socket(AF_INET, type | SOCK_CLOEXEC, 0)) {
    sockaddr_in address = loopbackAt(0);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(descriptor.get(), generic, size) != 0 || getsockname(descriptor.get(), generic, &size) != 0) {
        throw Error("No loopback port is free.");
    }
    port = ntohs(address.sin_port);
}

bool acceptsConnections(int port) {
    const sockaddr_in address = loopbackAt(port);
    const Descriptor client(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    return connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

} // namespace kneepoint::test
