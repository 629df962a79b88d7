#pragma once

#include "core/common/descriptor.h"

namespace kneepoint::test {

/// A socket bound to a free loopback port. Until it listens, a connection to it is refused.
struct BoundSocket {
    /// `type` is SOCK_STREAM or SOCK_DGRAM.
    explicit BoundSocket(int type);

    Descriptor descriptor;
    int port = 0;
};

bool acceptsConnections(int port);

} // namespace kneepoint::test
