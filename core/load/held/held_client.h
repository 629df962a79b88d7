#pragma once

#include "core/load/http/request_template.h"
#include "core/load/script/session_counts.h"
#include "core/load/values/value_source.h"
#include "core/load/workload.h"

namespace kneepoint {

/// What a client tells the workload that holds it.
class ClientReport {
public:
    ClientReport() = default;
    Q_DISABLE_COPY_MOVE(ClientReport)
    virtual ~ClientReport() = default;

    /// The server has answered the request that opens the connection, with any status.
    virtual void answered(int status) = 0;
    /// The connection is ready for use. `timed` makes the time that this took a latency.
    virtual void established(bool timed) = 0;
    /// The connection failed before it was established.
    virtual void refused(const Outcome& outcome) = 0;
    /// An established connection ended without our asking. `counted` means that a failed request already records this.
    virtual void dropped(const ConnectionEnd& ending, bool counted) = 0;
    /// The client has closed its connection after `wrapUp`.
    virtual void closed() = 0;

    /// `connectionCounts` belongs to the phase in which this connection is counted, and takes its opening and closing.
    /// `counts` belongs to the current phase.
    virtual SessionCounts& connectionCounts() = 0;
    virtual SessionCounts& counts() = 0;
};

/// A held client keeps an SSE or WebSocket connection open, and the level counts such clients. It makes one connection
/// after another, gives every wait a deadline, and never reports from within `connect` or `begin`.
class HeldClient {
public:
    HeldClient() = default;
    Q_DISABLE_COPY_MOVE(HeldClient)
    virtual ~HeldClient() = default;

    virtual void connect() = 0;
    /// Starts whatever an established client sends. `phase`, from 0 to 1, keeps it out of step with the others.
    virtual void begin(double /*phase*/) {}
    /// Lets an established client finish its exchange and close.
    virtual void wrapUp() = 0;
    /// Drops the connection without a report. If a request was waiting for its answer, returns since when.
    virtual std::optional<Instant> abandon() = 0;

    /// The pause before reconnecting that the server asked for.
    [[nodiscard]] virtual std::optional<Millis> retryDelay() const { return std::nullopt; }
    [[nodiscard]] virtual std::optional<Instant> lastHeartbeat() const { return std::nullopt; }
};

/// `values` are the client's own, and have a new row of data for each connection. `phase` is as for `begin`.
using ClientFactory = std::function<std::unique_ptr<HeldClient>(ClientReport& report, Values& values, double phase)>;

/// Connects the level's clients before the stage starts, and keeps them connected until it ends. `keys` names the
/// placeholder values that the clients need.
std::unique_ptr<Workload> makeHeldWorkload(boost::asio::io_context& io, const WorkerConfig& config,
                                           const QStringList& keys, const ClientFactory& makeClient);

} // namespace kneepoint
