#pragma once

#include "tests/support/workspace.h"

namespace kneepoint::test {

/// A real TURN server, for UDP, TCP and TLS. It must be started in a private network; see `enterPrivateNetwork`.
class Coturn {
public:
    static constexpr int port = 3479;
    static constexpr int tlsPort = 5350;
    /// Those from which it relays.
    static constexpr auto relayPorts = "15000-15999";

    Coturn();

    /// The lines of a workload that uses it at that `turn_url`. Its password is `${env:TURN_PASSWORD}`.
    [[nodiscard]] QString keys(const QString& url) const;
    /// By its sockets.
    [[nodiscard]] static qsizetype allocations();

private:
    Workspace m_files;
    ChildProcess m_process;
};

} // namespace kneepoint::test
