#include "core/load/http/http_workload.h"

#include "core/load/asio.h"
#include "core/load/http/http_options.h"
#include "core/load/http/request_counts.h"
#include "core/load/pacing.h"

#include <deque>

namespace kneepoint {
namespace {

// Without a pause, a closed port would be tried as fast as the CPU allows.
constexpr Millis reconnectPause = 100ms;

/// Decides when requests are sent, times them and counts them.
class HttpWorkload final : public Workload {
public:
    HttpWorkload(asio::io_context& io, const WorkerConfig& config)
        : m_io(io), m_config(config), m_options(config.settings), m_pacer(config.level, config.worker, config.workers),
          m_laneLimit(static_cast<std::size_t>(m_options.byRate ? std::max(1, config.shareOf(m_options.maxConnections))
                                                                : config.shareOf(config.level))) {
        const auto make = m_options.needsCurl() ? makeCurlTransport : makeDirectTransport;
        m_transport = make(io, m_options, [this](std::size_t lane, const Outcome& outcome, Instant now) {
            complete(lane, outcome, now);
        });
    }

    void start(Instant origin) override {
        m_origin = origin;
        m_cutoff = origin + m_config.timing.end();
        sweep();
        if (m_options.byRate) {
            pace();
            return;
        }
        // Users who think start spread over one pause; together they would arrive in waves.
        while (m_lanes.size() < m_laneLimit) {
            const std::size_t lane = addLane();
            const auto user = static_cast<std::int64_t>(lane) * m_config.workers + m_config.worker;
            sendAfter(lane, Nanos(m_options.thinkTime) * user / m_config.level, Clock::now());
        }
    }

    void extend(Millis more) override {
        m_cutoff += more;
        if (m_options.byRate) {
            pace();
        }
    }

    void finish(Instant cutoff, bool hurry, Callback drained) override {
        m_cutoff = std::min(m_cutoff, cutoff);
        if (hurry) {
            m_giveUp = std::min(m_giveUp, Clock::now() + hurriedDrain);
        }
        m_drained = std::move(drained);
        reportIfDrained();
    }

    void collect(Frame& frame) override {
        m_warmup.moveTo(frame.warmup, frame.details);
        m_measured.moveTo(frame.measured, frame.details);
    }

private:
    struct Lane {
        asio::steady_timer pause;
        /// Set while a request is in flight.
        std::optional<Instant> due;
        Instant sent{};
    };

    std::size_t addLane() {
        m_lanes.push_back({asio::steady_timer(m_io), {}});
        return m_lanes.size() - 1;
    }

    RequestCounts& countsFor(Instant due) { return due < m_origin + m_config.timing.warmup ? m_warmup : m_measured; }

    [[nodiscard]] Instant nextDue() const { return m_origin + m_pacer.due(m_nextRequest); }

    void send(std::size_t lane, Instant due, Instant now) {
        m_lanes[lane].sent = now;
        m_lanes[lane].due = due;
        ++m_inFlight;
        m_transport->send(lane, now, countsFor(due).wire());
    }

    void sendAfter(std::size_t lane, Nanos pause, Instant now) {
        if (pause > 0ns) {
            callAt(m_lanes[lane].pause, now + pause, [this, lane] { sendAfter(lane, 0ns, Clock::now()); });
        } else if (now < m_cutoff) {
            send(lane, now, now);
        }
    }

    /// Sends what is due for as long as lanes are free. The rest waits its turn with its clock running.
    /// Sending takes time, so `now` is too early to serve as the moment at which each of them was sent.
    void sendDue(Instant now) {
        for (Instant due = nextDue(); due <= now && due < m_cutoff; due = nextDue()) {
            if (now - due >= m_options.timeout || now >= m_giveUp) {
                countsFor(due).record({.failure = Cause::Unsent}, now - due, {});
            } else if (!m_freeLanes.empty()) {
                send(m_freeLanes.back(), due, Clock::now());
                m_freeLanes.pop_back();
            } else if (m_lanes.size() < m_laneLimit) {
                send(addLane(), due, Clock::now());
            } else {
                m_lastBlocked = now;
                return;
            }
            if (due <= m_lastBlocked) {
                countsFor(due).recordQueued();
            }
            ++m_nextRequest;
        }
    }

    void pace() {
        const Instant now = Clock::now();
        sendDue(now);
        const Instant next = m_origin + m_pacer.due(m_pacer.dueBefore(now - m_origin + 1ns));
        if (next < m_cutoff) {
            callAt(m_paceTimer, next, [this] { pace(); });
        }
    }

    void complete(std::size_t lane, const Outcome& outcome, Instant now) {
        const Instant due = *std::exchange(m_lanes[lane].due, std::nullopt);
        --m_inFlight;
        // A reply that beat the sweep but not the timeout is still a timeout.
        if (!outcome.failure && now - due > m_options.timeout) {
            countsFor(due).record({.failure = Cause::Timeout}, now - due, {});
        } else {
            const bool passed = countsFor(due).record(outcome, now - due, m_options.expectedStatuses);
            traceOutcome(outcome, passed, now - due);
            if (!outcome.failure) {
                countsFor(due).recordExchange(now - m_lanes[lane].sent, m_options.body.size());
            }
        }
        if (m_options.byRate) {
            m_freeLanes.push_back(lane);
            sendDue(now);
        } else {
            const bool neverConnected = outcome.failure && isConnectFailure(*outcome.failure);
            sendAfter(lane, std::max(m_options.thinkTime, neverConnected ? reconnectPause : 0ms), now);
        }
        reportIfDrained();
    }

    /// One timer for every timeout costs far less than one for each request.
    void sweep() {
        const Instant now = Clock::now();
        for (std::size_t lane = 0; lane < m_lanes.size(); ++lane) {
            const auto due = m_lanes[lane].due;
            const bool timedOut = due && now - *due >= m_options.timeout;
            if (timedOut || (due && now >= m_giveUp)) {
                m_transport->abandon(lane);
                complete(lane, {.failure = timedOut ? Cause::Timeout : Cause::Unanswered}, Clock::now());
            }
        }
        if (m_options.byRate) {
            sendDue(now);
        }
        reportIfDrained();
        callAt(m_sweepTimer, now + std::clamp(m_options.timeout / 50, 2ms, 50ms), [this] { sweep(); });
    }

    void reportIfDrained() {
        if (m_drained && m_inFlight == 0 && (!m_options.byRate || nextDue() >= m_cutoff)) {
            std::exchange(m_drained, {})();
        }
    }

    asio::io_context& m_io;
    WorkerConfig m_config;
    HttpOptions m_options;
    Pacer m_pacer;
    std::size_t m_laneLimit;
    std::unique_ptr<Transport> m_transport;
    asio::steady_timer m_paceTimer{m_io};
    asio::steady_timer m_sweepTimer{m_io};
    std::deque<Lane> m_lanes;
    std::vector<std::size_t> m_freeLanes;
    std::size_t m_inFlight = 0;
    std::int64_t m_nextRequest = 0;
    Instant m_origin;
    Instant m_cutoff;
    Instant m_giveUp = Instant::max();
    Instant m_lastBlocked = Instant::min();
    Callback m_drained;
    RequestCounts m_warmup;
    RequestCounts m_measured;
};

} // namespace

std::unique_ptr<Workload> makeHttpWorkload(asio::io_context& io, const WorkerConfig& config) {
    return std::make_unique<HttpWorkload>(io, config);
}

} // namespace kneepoint
