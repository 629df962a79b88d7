#include "core/load/webrtc/webrtc_workload.h"

#include "core/load/asio.h"
#include "core/load/webrtc/participant.h"

namespace kneepoint {
namespace webrtc {
namespace {

// Handshakes wait for our answers, so sockets are read more often while people join.
constexpr Millis joiningPoll = 2ms;
constexpr Millis steadyPoll = 20ms;
// Waking for every frame would cost more than sending it.
using SendTick = std::chrono::duration<std::int64_t, std::ratio<2, 1000>>;
constexpr Millis timeToLeave = 100ms;

Conference conferenceOf(const WorkerConfig& config) {
    const Settings& settings = config.settings;
    return {{QUrl(settings.text("url")), Route(settings)},
            settings.text("api_key"),
            settings.text("api_secret"),
            settings.text("admin_key"),
            config.seed,
            settings.integer("audio_kbps") > 0,
            videoLayersOf(settings.integers("video_kbps")),
            settings.duration("join_timeout") * 2 / 3};
}

/// Brings publishers in, then subscribers, and measures once all have their tracks.
class WebRtcWorkload final : public Workload {
public:
    WebRtcWorkload(asio::io_context& io, const WorkerConfig& config)
        : m_config(config),
          m_venue{io, conferenceOf(config), config.settings.text("server") == u"janus" ? joinJanus : joinLiveKit,
                  config.settings.duration("join_timeout")},
          m_pollTimer(io), m_sendTimer(io) {
        const RoomShape shape(config.settings, config.level);
        for (int publisher = 0; publisher < shape.publishers; ++publisher) {
            m_venue.sources.emplace_back(config.settings.integer("audio_kbps"), m_venue.conference.video, publisher,
                                         static_cast<double>(publisher) / shape.publishers);
        }
        const QList<Role> roles = rolesOf(shape, config.settings.text("layout"));
        for (qsizetype index = config.worker; index < roles.size(); index += config.workers) {
            m_roles << roles[index];
        }
        for (const Step step : {Step::Publish, Step::Subscribe}) {
            for (qsizetype role = 0; role < m_roles.size(); ++role) {
                if (step == Step::Publish ? m_roles[role].publishes : !m_roles[role].view.isEmpty()) {
                    m_turns.emplace_back(step, role);
                }
            }
        }
        m_joinInterval = fromSeconds(config.workers / config.settings.number("join_rate"));
    }

    void prepare(const Callback& ready) override {
        m_ready = ready;
        m_nextTurn = Clock::now() + m_joinInterval * m_config.worker / m_config.workers;
        poll();
    }

    [[nodiscard]] std::optional<Joining> joining() const override {
        const auto settled = std::ranges::count_if(m_people, &Participant::isSettled);
        return Joining{static_cast<int>(settled), static_cast<int>(m_roles.size())};
    }

    void start(Instant origin) override {
        const Nanos from = sharedClock::at(origin);
        m_cutoff = from + m_config.timing.end();
        for (const Role& role : std::as_const(m_roles)) {
            m_tracksWanted += role.view.size() * m_venue.conference.tracksEach();
        }
        m_venue.events.add(counter::tracksExpected, m_tracksWanted);
        for (Participant& person : m_people) {
            m_venue.events.add(counter::joins, 1);
            m_venue.events.add(counter::joined, person.hasJoined() ? 1 : 0);
            Tally beforeTheStage;
            person.collect(beforeTheStage);
            if (person.hasJoined() && person.subscriber() != nullptr) {
                m_measured << person.subscriber();
            }
        }
        forEachTrack([&](TrackReceiver& track) { track.begin(from, from + m_config.timing.warmup, m_cutoff); });
    }

    void extend(Millis more) override {
        m_cutoff += more;
        forEachTrack([&](TrackReceiver& track) { track.extendTo(m_cutoff); });
    }

    /// Publishers go on meanwhile, since a subscriber only sees a gap when a later packet comes.
    void finish(Instant cutoff, bool hurry, Callback drained) override {
        m_cutoff = std::min(m_cutoff, sharedClock::at(cutoff));
        forEachTrack([&](TrackReceiver& track) { track.endAt(m_cutoff); });
        m_venue.closing = true;
        m_giveUp = std::min(m_giveUp, Clock::now() + (hurry ? hurriedDrain : longestMediaDrain) - timeToLeave);
        m_drained = std::move(drained);
    }

    void collect(Frame& frame) override {
        m_venue.network.sockets.readAll();
        const Instant now = Clock::now();
        const Nanos settled = frame.last ? m_cutoff : std::min(m_cutoff, sharedClock::at(now) - mediaPatience);
        Tally& current = frame.phase == Phase::Warmup ? frame.warmup : frame.measured;
        forEachTrack([&](TrackReceiver& track) {
            track.settle(settled, m_venue.totals);
            current.add(counter::tracksFlowing, track.takeHeard() ? 1 : 0);
            current.add(counter::freezes, frame.phase == Phase::Drain ? 0 : track.takeFreezes(now));
        });
        for (Participant& person : m_people) {
            person.collect(current);
        }
        current.add(counter::tracksWanted, m_tracksWanted);
        m_venue.totals.warmup.moveTo(frame.warmup);
        m_venue.totals.measured.moveTo(frame.measured);
        frame.measured.merge(std::exchange(m_venue.events, {}));
        frame.details = std::exchange(m_venue.details, {});
        frame.lossBasis = LossBasis::RepairablePackets;
    }

private:
    enum class Step { Publish, Subscribe };

    template <typename Action>
    void forEachTrack(Action action) {
        for (Subscriber* subscriber : std::as_const(m_measured)) {
            subscriber->forEachTrack(action);
        }
    }

    void poll() {
        m_venue.network.sockets.readAll();
        const Instant now = Clock::now();
        for (Participant& person : m_people) {
            person.tick(now);
        }
        if (m_ready) {
            admit(now);
            publish();
        }
        if (m_drained && isDrained(now)) {
            std::ranges::for_each(m_people, &Participant::leave);
            return callAt(m_pollTimer, now + timeToLeave, m_drained);
        }
        callAt(m_pollTimer, std::chrono::floor<SendTick>(now) + (m_ready ? joiningPoll : steadyPoll),
               [this] { poll(); });
    }

    void admit(Instant now) {
        const auto allSettled = [this] { return std::ranges::all_of(m_people, &Participant::isSettled); };
        for (; !m_turns.empty() && now >= m_nextTurn; m_nextTurn += m_joinInterval) {
            const auto [step, role] = m_turns.front();
            if (step != m_step) {
                if (!allSettled()) {
                    return;
                }
                m_step = step;
                m_nextTurn = now;
            }
            m_turns.pop_front();
            if (role == std::ssize(m_people)) {
                m_people.emplace_back(m_venue, m_roles[role]);
            }
            if (step == Step::Subscribe) {
                m_people[static_cast<std::size_t>(role)].subscribe();
            }
        }
        if (m_turns.empty() && allSettled()) {
            std::exchange(m_ready, {})();
        }
    }

    void publish() {
        if (const auto next = m_venue.sender.sendDueBefore(sharedClock::at(Clock::now()) + 1ns)) {
            callAt(m_sendTimer, std::chrono::ceil<SendTick>(sharedClock::instantOf(*next)), [this] { publish(); });
        }
    }

    [[nodiscard]] bool isDrained(Instant now) const {
        const auto quiet = [&](const Subscriber* subscriber) {
            return now - subscriber->lastCounted() >= mediaPatience;
        };
        return now >= m_giveUp ||
               (sharedClock::at(now) >= m_cutoff + mediaPatience && std::ranges::all_of(m_measured, quiet));
    }

    WorkerConfig m_config;
    Venue m_venue;
    asio::steady_timer m_pollTimer;
    asio::steady_timer m_sendTimer;
    QList<Role> m_roles;
    /// In the order of their roles.
    std::deque<Participant> m_people;
    QList<Subscriber*> m_measured;
    std::deque<std::pair<Step, qsizetype>> m_turns;
    Step m_step = Step::Publish;
    Nanos m_joinInterval{0};
    Instant m_nextTurn;
    Nanos m_cutoff{0};
    qint64 m_tracksWanted = 0;
    Instant m_giveUp = Instant::max();
    Callback m_ready;
    Callback m_drained;
};

} // namespace
} // namespace webrtc

std::unique_ptr<Workload> makeWebRtcWorkload(asio::io_context& io, const WorkerConfig& config) {
    return std::make_unique<webrtc::WebRtcWorkload>(io, config);
}

} // namespace kneepoint
