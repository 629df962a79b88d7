#pragma once

#include "core/load/webrtc/transport/dtls.h"
#include "core/load/webrtc/transport/socket_set.h"
#include "core/load/webrtc/transport/turn_server.h"

namespace boost::asio {
class io_context;
} // namespace boost::asio

namespace kneepoint::webrtc {

/// What all of a worker's connections share.
struct Network {
    boost::asio::io_context& io;
    DtlsIdentity identity;
    std::optional<TurnServer> turn{};
    SocketSet sockets{};
};

} // namespace kneepoint::webrtc
