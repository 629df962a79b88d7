#pragma once

#include "app/demo/cpu_budget.h"

#include <QtGlobal>

#include <memory>

namespace kneepoint::demo {

/// An HTTP API on loopback. `/api/work` derives a key on a small pool of threads; requests wait in a bounded queue
/// and get 503 when it is full. `/api/health` answers at once, and `/stats` and `/metrics` give the server's own
/// counts. It also serves the pages, streams and sockets of a small site.
class ApiServer {
public:
    /// Port 0 takes any free one. Throws Error when the port is taken.
    ApiServer(std::uint16_t port, CpuBudget& budget);
    Q_DISABLE_COPY_MOVE(ApiServer)
    ~ApiServer();

    [[nodiscard]] std::uint16_t port() const;
    void run();

private:
    class State;
    std::unique_ptr<State> m_state;
};

} // namespace kneepoint::demo
