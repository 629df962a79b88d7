#pragma once

#include "core/common/descriptor.h"
#include "core/common/time.h"
#include "core/load/address.h"

namespace kneepoint {

/// Holds one idle connection to a server, to notice if it goes away. lk does not: a subscriber that is cut off still
/// shows no error and no loss.
class ServerWatch {
public:
    explicit ServerWatch(std::vector<SocketAddress> addresses) : m_addresses(std::move(addresses)) {}

    /// Never blocks. True once a server that had answered no longer does.
    bool hasGone(Instant now);

private:
    std::vector<SocketAddress> m_addresses;
    std::size_t m_current = 0;
    Descriptor m_socket;
    Instant m_nextAttempt;
    bool m_everConnected = false;
    bool m_connected = false;
    bool m_gone = false;
};

} // namespace kneepoint
