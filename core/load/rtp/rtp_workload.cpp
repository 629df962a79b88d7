#include "core/load/rtp/rtp_workload.h"

#include "core/load/asio.h"
#include "core/load/media/media_sender.h"
#include "core/load/media/room_shape.h"
#include "core/load/media/stream_receiver.h"
#include "core/load/media/udp_socket.h"
#include "core/load/rtp/relay_protocol.h"
#include "core/metrics/causes.h"

#include <deque>

namespace kneepoint {
namespace {

// The kernel stamps arrivals, so reading in batches costs no accuracy and far less CPU than waking for each packet.
constexpr Millis shortestPoll = 5ms;
constexpr Millis longestPoll = 20ms;
// A quarter of what a socket's default buffer holds.
constexpr int packetsPerPoll = 48;
constexpr Millis joinRetry = 100ms;
constexpr Millis joinTimeout = 3s;
constexpr Millis joinRefresh = 2s;
// Workers are told to stop at slightly different moments, so the last packets may never have been sent.
constexpr Millis stopSkew = 100ms;

class RtpWorkload final : public Workload {
public:
    RtpWorkload(asio::io_context& io, const WorkerConfig& config)
        : m_config(config), m_shape(config.settings, config.level), m_room(static_cast<std::uint16_t>(config.seed)),
          m_relay(relayAddress(config.settings)), m_sendTimer(io), m_pollTimer(io) {
        m_addresses = resolveHost(m_relay.host(QUrl::FullyEncoded), m_relay.port());
        // UDP gives no sign of which address is served, and IPv4 nearly always is.
        std::ranges::stable_partition(m_addresses,
                                      [](const SocketAddress& address) { return address.family() == AF_INET; });
        planStreams();
        int packetsPerSecond = 1;
        for (const StreamPlan& plan : m_plans) {
            packetsPerSecond += plan.packetsPerSecond();
        }
        m_pollInterval = std::clamp(packetsPerPoll * 1000ms / packetsPerSecond, shortestPoll, longestPoll);
        for (int count = config.shareOf(m_shape.subscribers); count > 0; --count) {
            Subscriber& subscriber = m_subscribers.emplace_back();
            subscriber.failure = open(subscriber.socket);
            for (const StreamPlan& plan : m_plans) {
                subscriber.streams.emplace_back(plan, config.timing.warmup);
            }
        }
    }

    void prepare(const Callback& ready) override { join(Clock::now(), ready); }

    void start(Instant origin) override {
        m_origin = origin;
        m_cutoff = m_config.timing.end();
        const auto subscribers = static_cast<qint64>(m_subscribers.size());
        const qint64 joined = std::ranges::count(m_subscribers, true, &Subscriber::joined);
        m_events.add(counter::joins, subscribers);
        m_events.add(counter::joined, joined);
        m_events.add(counter::tracksExpected, subscribers * static_cast<qint64>(m_plans.size()));
        // If nobody was let in, whatever is at that address is not a relay and gets no media.
        if (joined > 0 || subscribers == 0) {
            addPublishers();
        }
        publish();
        poll();
    }

    void extend(Millis more) override {
        m_cutoff += more;
        publish();
    }

    void finish(Instant cutoff, bool hurry, Callback drained) override {
        m_sender.sendDueBefore(std::min(m_cutoff, cutoff - m_origin));
        m_sendTimer.cancel();
        if (cutoff - m_origin < m_cutoff) {
            m_cutoff = cutoff - m_origin - stopSkew;
        }
        const Instant now = Clock::now();
        m_lastHeard = now;
        m_giveUp = std::min(m_giveUp, now + (hurry ? hurriedDrain : longestMediaDrain));
        m_drained = std::move(drained);
    }

    void collect(Frame& frame) override {
        receive();
        const Nanos elapsed = Clock::now() - m_origin;
        const Nanos settled = frame.last ? m_cutoff : std::min(m_cutoff, elapsed - mediaPatience);
        Tally& current = frame.phase == Phase::Warmup ? frame.warmup : frame.measured;
        for (Subscriber& subscriber : m_subscribers) {
            for (StreamReceiver& stream : subscriber.streams) {
                stream.settle(settled, m_totals);
            }
            current.add(counter::socketDrops, subscriber.socket.takeDrops());
        }
        current.add(counter::packetsSent, std::exchange(m_packetsSent, 0));
        m_totals.warmup.moveTo(frame.warmup);
        m_totals.measured.moveTo(frame.measured);
        for (const QString& cause : m_events.failures.keys()) {
            frame.details[cause] = m_relay.authority();
        }
        frame.measured.merge(std::exchange(m_events, {}));
    }

private:
    struct Subscriber {
        UdpSocket socket;
        std::vector<StreamReceiver> streams;
        bool joined = false;
        std::optional<Cause> failure;
    };

    void planStreams() {
        const int publishers = m_shape.publishers;
        for (int publisher = 0; publisher < publishers; ++publisher) {
            for (const MediaFormat& format : {MediaFormat::audio(m_config.settings.integer("audio_kbps") * 1000),
                                              MediaFormat::video(m_config.settings.integer("video_kbps") * 1000)}) {
                if (format.bitsPerSecond > 0) {
                    m_plans.emplace_back(format, relay::ssrcOf(m_room, m_plans.size()),
                                         static_cast<double>(publisher) / publishers);
                }
            }
        }
    }

    std::optional<Cause> open(UdpSocket& socket) {
        if (m_addresses.empty()) {
            return Cause::Dns;
        }
        const int error = socket.open(m_addresses.front());
        return error == 0 ? std::nullopt : std::optional(causeOfErrno(error));
    }

    void addPublishers() {
        const int publishers = m_shape.publishers;
        const std::size_t tracks = m_plans.size() / static_cast<std::size_t>(publishers);
        for (int publisher = m_config.worker; publisher < publishers; publisher += m_config.workers) {
            UdpSocket& socket = m_publishers.emplace_back();
            if (const auto failure = open(socket)) {
                ++m_events.failures[causeName(*failure)];
                continue;
            }
            for (const StreamPlan& plan :
                 std::span(m_plans).subspan(static_cast<std::size_t>(publisher) * tracks, tracks)) {
                m_sender.add(plan, 0ns, [this, &socket, &plan](std::int64_t packet) {
                    plan.header(packet, Clock::now()).write(m_packet);
                    if (const int error =
                            socket.send(std::span(m_packet).first(RtpHeader::size + plan.payloadSize(packet)));
                        error != 0) {
                        ++m_events.failures[causeName(causeOfErrno(error))];
                    } else {
                        ++m_packetsSent;
                    }
                });
            }
        }
    }

    void tell(Subscriber& subscriber, relay::Verb verb) {
        const int error = subscriber.socket.send(relay::Control{verb, m_room}.bytes());
        if (error != 0 && !subscriber.joined) {
            subscriber.failure = causeOfErrno(error);
        }
    }

    void join(Instant began, const Callback& ready) {
        receive();
        const Instant now = Clock::now();
        const auto waiting = [](const Subscriber& subscriber) { return !subscriber.joined && !subscriber.failure; };
        if (now - began < joinTimeout && std::ranges::any_of(m_subscribers, waiting)) {
            if (now - m_lastJoin >= joinRetry) {
                m_lastJoin = now;
                for (Subscriber& subscriber : m_subscribers) {
                    if (waiting(subscriber)) {
                        tell(subscriber, relay::Verb::Join);
                    }
                }
            }
            callAt(m_pollTimer, now + shortestPoll, [this, began, ready] { join(began, ready); });
            return;
        }
        for (const Subscriber& subscriber : m_subscribers) {
            if (!subscriber.joined) {
                ++m_events.failures[causeName(subscriber.failure.value_or(Cause::Timeout))];
            }
        }
        ready();
    }

    void tellJoined(relay::Verb verb) {
        for (Subscriber& subscriber : m_subscribers) {
            if (subscriber.joined) {
                tell(subscriber, verb);
            }
        }
    }

    /// Waking costs more than sending, so whatever is due within one millisecond is done together.
    [[nodiscard]] Instant onTheMillisecond(Nanos offset) const { return m_origin + std::chrono::ceil<Millis>(offset); }

    void publish() {
        const auto next = m_sender.sendDueBefore(std::min(m_cutoff, Clock::now() - m_origin + 1ns));
        if (next && *next < m_cutoff) {
            callAt(m_sendTimer, onTheMillisecond(*next), [this] { publish(); });
        }
    }

    void receive() {
        for (Subscriber& subscriber : m_subscribers) {
            if (!subscriber.socket.isOpen()) {
                continue;
            }
            const int error = subscriber.socket.receive(
                [this, &subscriber](std::span<const std::uint8_t> packet, Instant arrival) {
                    onPacket(subscriber, packet, arrival);
                },
                RtpHeader::size);
            if (error != 0) {
                subscriber.failure = causeOfErrno(error);
            }
        }
    }

    void onPacket(Subscriber& subscriber, std::span<const std::uint8_t> packet, Instant arrival) {
        if (const auto header = RtpHeader::read(packet)) {
            const std::size_t stream = relay::streamOf(header->ssrc);
            if (relay::roomOf(header->ssrc) == m_room && stream < subscriber.streams.size()) {
                subscriber.streams[stream].arrive(*header, packet.size() - RtpHeader::size, arrival, m_totals);
                m_lastHeard = std::max(m_lastHeard, arrival);
            }
        } else if (const auto control = relay::Control::read(packet); control && control->verb == relay::Verb::Joined) {
            subscriber.joined = true;
        }
    }

    void poll() {
        receive();
        const Instant now = Clock::now();
        if (m_drained && (now - m_lastHeard >= mediaPatience || now >= m_giveUp)) {
            tellJoined(relay::Verb::Leave);
            m_drained();
            return;
        }
        if (now - m_lastJoin >= joinRefresh) {
            m_lastJoin = now;
            tellJoined(relay::Verb::Join);
        }
        callAt(m_pollTimer, onTheMillisecond(now - m_origin + m_pollInterval), [this] { poll(); });
    }

    WorkerConfig m_config;
    RoomShape m_shape;
    std::uint16_t m_room;
    QUrl m_relay;
    asio::steady_timer m_sendTimer;
    asio::steady_timer m_pollTimer;
    Millis m_pollInterval = shortestPoll;
    std::vector<SocketAddress> m_addresses;
    std::vector<StreamPlan> m_plans;
    std::deque<UdpSocket> m_publishers;
    std::deque<Subscriber> m_subscribers;
    MediaSender m_sender;
    std::array<std::uint8_t, RtpHeader::size + StreamPlan::largestPayload> m_packet{};
    MediaTotals m_totals;
    /// Joins and failures, which count for the stage whenever they occur.
    Tally m_events;
    qint64 m_packetsSent = 0;
    Instant m_origin;
    Nanos m_cutoff{0};
    Instant m_lastJoin;
    Instant m_lastHeard;
    Instant m_giveUp = Instant::max();
    Callback m_drained;
};

} // namespace

QUrl relayAddress(const Settings& settings) {
    const QString relay = settings.text("relay");
    return {relay.contains("://") ? relay : QString("udp://" + relay)};
}

std::unique_ptr<Workload> makeRtpWorkload(asio::io_context& io, const WorkerConfig& config) {
    return std::make_unique<RtpWorkload>(io, config);
}

} // namespace kneepoint
