#pragma once

#include "app/demo/cpu_budget.h"

#include <QtGlobal>

#include <memory>

namespace kneepoint::demo {

/// An RTP fan-out on loopback. Like an SFU it encrypts every copy under its subscriber's key, and when it falls
/// behind its queue fills: latency rises first, then packets are dropped.
class Relay {
public:
    /// Port 0 takes any free one. Throws Error when the port is taken.
    Relay(std::uint16_t port, CpuBudget& budget);
    Q_DISABLE_COPY_MOVE(Relay)
    ~Relay();

    [[nodiscard]] std::uint16_t port() const;
    [[noreturn]] void run();

private:
    class State;
    std::unique_ptr<State> m_state;
};

} // namespace kneepoint::demo
