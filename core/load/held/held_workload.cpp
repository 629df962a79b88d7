#include "core/load/alarm.h"
#include "core/load/held/held_client.h"
#include "core/load/output.h"
#include "core/load/pacing.h"

#include "core/load/leg_counts.h"
#include <deque>
#include <numbers>

namespace kneepoint {
namespace {

// A server that ends every stream at once must not be asked again as fast as the CPU allows.
constexpr Millis shortestCycle = 10ms;

class HeldWorkload final : public Workload {
public:
    HeldWorkload(boost::asio::io_context& io, const WorkerConfig& config, const QStringList& keys,
                 const ClientFactory& makeClient)
        : m_config(config), m_source(config, keys), m_session(config.settings.duration("session")),
          m_serverEnds(config.settings.flag("server_ends")),
          m_reconnects(config.settings.flag("reconnect") && !config.trial),
          m_reconnectAfter(config.settings.duration("reconnect_after")),
          m_pacer(config.settings.integer("connect_rate"), config.worker, config.workers), m_alarm(io) {
        for (int number = config.worker; number < config.level; number += config.workers) {
            Slot& slot = m_slots.emplace_back(*this, io, number);
            slot.client = makeClient(slot, slot.values, slot.phase());
        }
    }

    void prepare(const Callback& ready) override {
        m_ready = ready;
        connectDue(Clock::now(), 0);
        settle();
    }

    [[nodiscard]] std::optional<Joining> joining() const override { return Joining{m_settled, wanted()}; }

    void start(Instant origin) override {
        // Events that arrived while clients were still connecting are counted separately, so that they inflate no rate.
        for (SessionCounts* early : {&m_counts.warmup(), &m_counts.measured(0)}) {
            early->rest.add(counter::earlyEvents, std::exchange(early->events, 0));
            early->bytesReceived = early->bytesSent = 0;
        }
        m_origin = m_accountedUntil = origin;
        std::ranges::for_each_n(m_slots.begin(), wanted(), &Slot::start);
    }

    void replan(const LoadProfile& profile) override { m_profile = profile; }

    void enterLeg(int leg) override {
        m_leg = leg;
        std::ranges::for_each(m_slots, &Slot::carryOver);
    }

    void setLevel(int level, Instant /*due*/) override {
        account(Clock::now());
        const int before = wanted();
        m_level = level;
        for (int index = std::min(before, wanted()); index < std::max(before, wanted()); ++index) {
            m_slots[static_cast<std::size_t>(index)].follow();
        }
    }

    /// All clients drop before any reconnects, as when a load balancer restarts.
    void reconnectAll() override {
        const Instant now = Clock::now();
        std::ranges::for_each_n(m_slots.begin(), wanted(), [now](Slot& slot) { slot.drop(now); });
        std::ranges::for_each_n(m_slots.begin(), wanted(), &Slot::follow);
    }

    void finish(Instant /*cutoff*/, bool hurry, Callback drained) override {
        m_drained = std::move(drained);
        if (hurry) {
            m_alarm.setIn(hurriedDrain, [this] { std::ranges::for_each(m_slots, &Slot::giveUp); });
        }
        if (!std::exchange(m_finishing, true)) {
            std::ranges::for_each(m_slots, &Slot::wrapUp);
        }
        reportIfDrained();
    }

    void collect(Frame& frame) override {
        const Instant now = Clock::now();
        account(now);
        if (frame.phase != Phase::Drain) {
            SessionCounts& counts = frame.phase == Phase::Warmup ? m_counts.warmup() : measured();
            counts.rest.add(counter::clientMillis, m_clientTime / 1ms);
            counts.rest.add(counter::openMillis, m_openTime / 1ms);
            counts.rest.add(counter::downMillis, m_downTime / 1ms);
            // A gap that is still open counts, or a server that fell silent would show none.
            std::optional<Nanos> longest;
            for (const Slot& slot : m_slots) {
                if (const auto last = slot.client->lastHeartbeat()) {
                    longest = std::max(longest, std::optional(now - *last));
                }
            }
            counts.recordSilence(longest);
        }
        m_clientTime = m_openTime = m_downTime = 0ns;
        m_source.collect(frame);
        m_counts.moveTo(frame);
        if (m_serverEnds && frame.phase == Phase::Warmup && frame.end >= m_profile.windowOf(m_leg)) {
            std::ranges::for_each(m_slots, &Slot::enterWindow);
        }
    }

    [[nodiscard]] Instant oldestOpenWork() const override {
        Instant oldest = Workload::oldestOpenWork();
        for (const Slot& slot : m_slots) {
            oldest = std::min(oldest, slot.waitsSince().value_or(oldest));
        }
        return oldest;
    }

private:
    /// A slot holds one client for the whole run of the worker, and decides when it connects and reconnects.
    class Slot final : public ClientReport {
    public:
        Slot(HeldWorkload& workload, boost::asio::io_context& io, int number)
            : values(workload.m_source.valuesFor(number)), m_all(workload), m_alarm(io), m_number(number) {}

        /// Multiples of the golden ratio are evenly spread for any number of clients.
        [[nodiscard]] double phase() const { return 1 - std::fmod(m_number * std::numbers::phi, 1.0); }

        void connect() {
            m_began = Clock::now();
            m_status.reset();
            // A connection belongs to the measured window if it is meant to be open during it.
            const Nanos length = m_all.m_origin ? Nanos(m_all.m_session) : firstSession();
            const bool endsEarly = m_all.m_serverEnds || m_all.m_session > 0ms;
            m_inWarmup = endsEarly &&
                         m_began - m_all.m_origin.value_or(m_began) + length < m_all.m_profile.windowOf(m_all.m_leg);
            m_leg = m_all.m_leg;
            enter(State::Connecting, m_down);
            if (m_all.m_source.isExhausted()) {
                return m_alarm.setIn(0ns, [this] { refused({.failure = Cause::OutOfData}); });
            }
            m_all.m_source.draw(values);
            values.beginStep();
            client->connect();
        }

        void start() {
            if (m_state == State::Open) {
                hold(firstSession(), phase());
            } else {
                connectLater();
            }
        }

        /// With `server_ends`, a connection from the warm-up may still be open when the measured window begins. It is
        /// then counted again, as a measured connection.
        void enterWindow() {
            if (std::exchange(m_inWarmup, false) && m_state >= State::Open) {
                SessionCounts& counts = m_all.measured();
                counts.requests.recordUntimed();
                countStatus(counts);
                counts.rest.add(counter::joins, 1);
                counts.rest.add(counter::joined, 1);
                countConnected();
            }
        }

        /// Moves an open connection into the new leg, unless that leg's level is about to close it.
        void carryOver() {
            if (m_state == State::Open && m_number < m_all.m_profile.legs()[m_all.m_leg].highestMeasured()) {
                m_leg = m_all.m_leg;
                m_inWarmup = false;
                m_all.measured().rest.add(counter::carried, 1);
                countConnected();
            }
        }

        /// Connects or disconnects this client to match the current level.
        void follow() {
            if (isWanted() && m_state == State::Idle) {
                m_alarm.cancel();
                connect();
            } else if (!isWanted()) {
                m_storm.reset();
                wrapUp();
                enter(m_state);
            }
        }

        void drop(Instant now) {
            m_storm = {now, m_all.m_leg};
            m_all.measured().rest.add(counter::stormed, 1);
            if (m_state >= State::Open) {
                client->abandon();
                enter(State::Idle, true);
            }
        }

        [[nodiscard]] std::optional<Instant> waitsSince() const {
            if (m_storm) {
                return m_storm->at;
            }
            return m_state == State::Connecting ? std::optional(m_began) : std::nullopt;
        }

        void wrapUp() {
            if (m_state != State::Connecting) {
                m_alarm.cancel();
            }
            if (m_state == State::Open) {
                enter(State::Closing);
                client->wrapUp();
            }
        }

        void giveUp() {
            const std::optional<Instant> asked = m_state == State::Idle ? std::nullopt : client->abandon();
            if (const auto since = m_state == State::Connecting ? m_began : asked) {
                m_all.measured().requests.record({.failure = Cause::Unanswered}, Clock::now() - *since);
            }
            if (m_state == State::Connecting) {
                countStatus(m_all.measured());
            }
            enter(State::Idle, m_down);
            m_all.reportIfDrained();
        }

        void answered(int status) override { m_status = status; }

        void established(bool timed) override {
            SessionCounts& counts = connectionCounts();
            const Nanos took = Clock::now() - m_began;
            if (timed) {
                counts.requests.record({.status = 200}, took);
            } else {
                counts.requests.recordUntimed();
            }
            countStatus(counts);
            traceOutcome({}, true, took);
            counts.rest.add(counter::joins, 1);
            counts.rest.add(counter::joined, 1);
            counts.rest.add(counter::reconnects, m_down && m_wasOpen ? 1 : 0);
            if (const auto storm = std::exchange(m_storm, std::nullopt)) {
                m_all.m_counts.measured(storm->leg).times[histogram::comeback].record(Clock::now() - storm->at);
            }
            m_wasOpen = true;
            enter(State::Open);
            if (m_leg != m_all.m_leg) {
                carryOver();
            } else if (!m_inWarmup) {
                countConnected();
            }
            if (m_all.m_finishing || !isWanted()) {
                return wrapUp();
            }
            if (m_all.m_origin) {
                hold(m_all.m_session, 0);
            }
            settle();
        }

        void refused(const Outcome& outcome) override {
            connectionCounts().requests.record(outcome, Clock::now() - m_began);
            countStatus(connectionCounts());
            connectionCounts().rest.add(counter::joins, 1);
            traceOutcome(outcome, false, {});
            rest(true);
        }

        void dropped(const ConnectionEnd& ending, bool counted) override {
            const bool expected = ending.orderly && m_all.m_serverEnds && !counted;
            SessionCounts& counts = connectionCounts();
            counts.recordClose(ending.closeCode);
            if (!expected) {
                counts.rest.add(counter::drops, 1);
                traceOutcome(outcomeOf(ending), false, {});
            }
            if (!expected && !counted) {
                counts.recordFailure(ending);
            }
            rest(!expected);
        }

        void closed() override { rest(false); }

        SessionCounts& connectionCounts() override {
            return m_inWarmup ? m_all.m_counts.warmup() : m_all.m_counts.measured(m_leg);
        }
        SessionCounts& counts() override { return m_all.countsNow(); }

        Values values;
        std::unique_ptr<HeldClient> client;

    private:
        enum class State { Idle, Connecting, Open, Closing };

        /// A storm is the moment at which a profile makes all clients drop and reconnect.
        struct Storm {
            Instant at;
            int leg;
        };

        [[nodiscard]] bool isWanted() const { return m_number < m_all.m_level; }

        void countConnected() {
            m_all.measured().rest.add(counter::connected, std::exchange(m_countedIn, m_leg) == m_leg ? 0 : 1);
        }

        /// First sessions are shortened by different amounts, so that the clients do not all reconnect together.
        [[nodiscard]] Nanos firstSession() const { return Nanos(m_all.m_session) * (m_number + 1) / m_all.m_level; }

        /// The status is counted together with the attempt to connect, so that both are in the same phase.
        void countStatus(SessionCounts& counts) const {
            if (m_status) {
                counts.requests.wire().recordStatus(*m_status);
            }
        }

        void hold(Nanos length, double phase) {
            client->begin(phase);
            if (m_all.m_session > 0ms) {
                m_alarm.setIn(length, [this] { wrapUp(); });
            }
        }

        void rest(bool failed) {
            m_alarm.cancel();
            enter(State::Idle, failed && isWanted());
            if (m_all.m_origin && !m_all.m_finishing && isWanted()) {
                connectLater();
            }
            settle();
            m_all.reportIfDrained();
        }

        void connectLater() {
            if (m_down ? m_all.m_reconnects : !m_all.m_config.trial) {
                const Millis pause = m_down ? client->retryDelay().value_or(m_all.m_reconnectAfter) : 0ms;
                m_alarm.set(std::max(Clock::now() + pause, m_began + shortestCycle), [this] {
                    if (Clock::now() < *m_all.m_origin + m_all.m_profile.end()) {
                        connect();
                    }
                });
            }
        }

        void settle() {
            if (!std::exchange(m_settled, true)) {
                ++m_all.m_settled;
                m_all.settle();
            }
        }

        void enter(State state, bool down = false) {
            m_all.account(Clock::now());
            const auto change = [](bool from, bool to) { return (to ? 1 : 0) - (from ? 1 : 0); };
            m_all.m_open += change(m_state >= State::Open, state >= State::Open);
            m_all.m_busy += change(m_state != State::Idle, state != State::Idle);
            m_all.m_down += change(m_down, down);
            m_state = state;
            m_down = down;
        }

        HeldWorkload& m_all;
        Alarm m_alarm;
        int m_number;
        State m_state = State::Idle;
        Instant m_began;
        std::optional<int> m_status;
        /// The client is down from a failure until its connection is established again.
        bool m_down = false;
        bool m_wasOpen = false;
        /// `m_leg` is the leg that the connection belongs to. `m_countedIn` is the last leg that counted it as
        /// connected.
        int m_leg = 0;
        int m_countedIn = -1;
        /// This is set from a reconnect storm until the client's connection is established again.
        std::optional<Storm> m_storm;
        bool m_settled = false;
        bool m_inWarmup = false;
    };

    /// How many of this worker's clients the level asks for.
    [[nodiscard]] int wanted() const { return m_config.shareOf(m_level); }
    SessionCounts& measured() { return m_counts.measured(m_leg); }

    void connectDue(Instant since, std::size_t next) {
        const auto count = static_cast<std::size_t>(wanted());
        const auto due = [&] { return since + m_pacer.due(static_cast<std::int64_t>(next)); };
        for (const Instant now = Clock::now(); next < count && due() <= now; ++next) {
            m_slots[next].connect();
        }
        if (next < count) {
            m_alarm.set(due(), [this, since, next] { connectDue(since, next); });
        }
    }

    void settle() {
        if (m_ready && m_settled == wanted()) {
            std::exchange(m_ready, {})();
        }
    }

    SessionCounts& countsNow() { return m_counts.at(m_origin ? Clock::now() - *m_origin : 0ns); }

    void account(Instant now) {
        const Nanos span = m_origin ? now - std::exchange(m_accountedUntil, now) : 0ns;
        m_clientTime += span * wanted();
        m_openTime += span * m_open;
        m_downTime += span * m_down;
    }

    void reportIfDrained() {
        if (m_drained && m_busy == 0) {
            m_alarm.setIn(0ns, std::exchange(m_drained, {}));
        }
    }

    WorkerConfig m_config;
    LoadProfile m_profile = m_config.load();
    int m_level = m_profile.firstLevel();
    int m_leg = 0;
    ValueSource m_source;
    Millis m_session;
    bool m_serverEnds;
    bool m_reconnects;
    Millis m_reconnectAfter;
    Pacer m_pacer;
    Alarm m_alarm;
    std::deque<Slot> m_slots;
    int m_settled = 0;
    int m_open = 0;
    int m_busy = 0;
    int m_down = 0;
    std::optional<Instant> m_origin;
    Instant m_accountedUntil;
    Nanos m_clientTime{0};
    Nanos m_openTime{0};
    Nanos m_downTime{0};
    bool m_finishing = false;
    Callback m_ready;
    Callback m_drained;
    LegCounts<SessionCounts> m_counts{m_profile};
};

} // namespace

std::unique_ptr<Workload> makeHeldWorkload(boost::asio::io_context& io, const WorkerConfig& config,
                                           const QStringList& keys, const ClientFactory& makeClient) {
    return std::make_unique<HeldWorkload>(io, config, keys, makeClient);
}

} // namespace kneepoint
