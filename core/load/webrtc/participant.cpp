#include "core/load/webrtc/participant.h"

#include "core/common/text.h"

namespace kneepoint::webrtc {
namespace {

constexpr Millis reportInterval = 1s;
constexpr Millis housekeepingInterval = 100ms;

} // namespace

Participant::Participant(Venue& venue, Role role)
    : m_venue(venue), m_role(std::move(role)), m_up(venue.network, eventsOf(Side::Publishing)),
      m_down(venue.network, eventsOf(Side::Subscribing)), m_stepBegan(Clock::now()),
      m_nextReport(Clock::now() + reportInterval) {
    if (m_role.publishes) {
        m_publisher.emplace(m_up, venue.sources.at(static_cast<std::size_t>(m_role.person)), venue.conference,
                            m_role.person);
    }
    if (!m_role.view.isEmpty()) {
        m_subscriber.emplace(m_down, m_role, venue.sources, venue.conference.seed, venue.totals);
    }
    m_signalling =
        venue.join(venue.io, venue.conference, m_role,
                   {[this] { onJoined(); }, [this](Side side, const QString& sdp) { onDescribed(side, sdp); },
                    [this](Side side, const QString& candidate) { connection(side).addCandidate(candidate); },
                    [this](Cause cause, const QString& detail) { fail(cause, detail); }});
}

PeerConnection::Events Participant::eventsOf(Side side) {
    const auto gathered = [this, side](const QString& candidate) {
        m_heldCandidates ? m_heldCandidates->append(candidate) : m_signalling->sendCandidate(side, candidate);
    };
    const auto received = [this, side](PacketKind kind, ByteView packet, Instant arrival) {
        if (side == Side::Subscribing) {
            kind == PacketKind::Rtp ? m_subscriber->onRtp(packet, arrival) : m_subscriber->onRtcp(packet, arrival);
        } else if (kind == PacketKind::Rtcp) {
            m_publisher->onRtcp(packet);
        }
    };
    return {gathered, [this, side](Nanos ice, Nanos dtls) { onSecured(side, ice, dtls); }, received,
            [this](Cause cause, const QString& detail) { fail(cause, detail); }};
}

void Participant::onJoined() {
    if (std::exchange(m_signalled, true) || m_failed) {
        return;
    }
    record(histogram::joinSignalling, Clock::now() - *m_stepBegan);
    if (m_publisher) {
        m_signalling->publish(m_up.makeOffer(m_publisher->tracks()));
    } else {
        m_signalling->subscribe();
    }
}

void Participant::subscribe() {
    if (m_failed || !m_subscriber) {
        return;
    }
    m_subscribing = true;
    // One that only subscribes is still joining, and goes on from there.
    if (m_publisher) {
        m_stepBegan = Clock::now();
        m_signalling->subscribe();
    }
}

void Participant::watch(const QMap<int, int>& view, Instant now) {
    if (!m_subscriber || m_role.view == view) {
        return;
    }
    m_role.view = view;
    m_subscriber->follow(view, now);
    if (m_subscribing && m_signalled && !m_failed) {
        m_signalling->subscribe();
    }
}

void Participant::prepareToLeave(Nanos lastCounted) {
    m_leaving = true;
    if (m_subscriber) {
        m_subscriber->forEachTrack([&](TrackReceiver& track) { track.endAt(lastCounted); });
    }
}

void Participant::onDescribed(Side side, const QString& sdp) {
    const RemoteDescription remote = RemoteDescription::parse(sdp);
    if (m_failed) {
        return;
    }
    if (side == Side::Publishing && m_publisher) {
        if (std::ranges::any_of(remote.sections, &RemoteDescription::Section::isRefused)) {
            return fail(Cause::Rejected, Text::tr("the server does not take Opus and VP8"));
        }
        m_up.acceptAnswer(remote);
    } else if (side == Side::Subscribing && m_subscriber) {
        m_subscriber->acceptOffer(remote);
        m_heldCandidates.emplace();
        m_signalling->answer(m_down.makeAnswer(remote));
        const QStringList held = *std::exchange(m_heldCandidates, std::nullopt);
        for (const QString& candidate : held) {
            m_signalling->sendCandidate(side, candidate);
        }
    }
}

void Participant::onSecured(Side side, Nanos ice, Nanos dtls) {
    if (m_failed) {
        return;
    }
    record(histogram::joinIce, ice);
    record(histogram::joinDtls, dtls);
    if (side == Side::Publishing) {
        m_publisher->startSending(m_venue.sender);
        endStep(Clock::now());
    }
}

void Participant::tick(Instant now) {
    if (m_subscriber) {
        m_subscriber->requestRepairs(now);
    }
    if (now < m_nextHousekeeping || m_failed) {
        return;
    }
    m_nextHousekeeping = now + housekeepingInterval;
    m_signalling->tick(now);
    m_up.tick(now);
    m_down.tick(now);
    if (m_stepBegan) {
        checkStep(now);
    }
    if (now >= m_nextReport) {
        m_nextReport = now + reportInterval;
        if (m_publisher) {
            m_publisher->sendReports(now);
        }
        if (m_subscriber) {
            m_subscriber->sendReports(now);
        }
    }
}

/// A subscriber that is connected has joined, even if tracks stay away: those count as missing.
void Participant::checkStep(Instant now) {
    const bool late = now - *m_stepBegan >= m_venue.joinTimeout;
    if (m_subscribing && m_down.isSecured() && (late || m_subscriber->hasEverything())) {
        if (const auto first = m_subscriber->firstPacket()) {
            record(histogram::joinFirstPacket, *first - *m_stepBegan);
            endStep(*first);
        }
        m_stepBegan.reset();
    } else if (late && !m_signalled) {
        fail(Cause::Signalling, Text::tr("no answer within `join_timeout`"));
    } else if (late) {
        (m_subscribing ? m_down : m_up).giveUp();
    }
}

void Participant::endStep(Instant when) {
    m_joinTime += when - *std::exchange(m_stepBegan, std::nullopt);
    if (m_subscribing || !m_subscriber) {
        record(histogram::join, m_joinTime);
    }
}

void Participant::record(const char* histogram, Nanos time) {
    m_venue.events.histograms[histogram].record(time);
}

void Participant::fail(Cause cause, const QString& detail) {
    m_stepBegan.reset();
    if (!std::exchange(m_failed, true) && !m_leaving) {
        ++m_venue.events.failures[causeName(cause)];
        m_venue.details[causeName(cause)] = detail;
    }
}

void Participant::collect(Tally& tally) {
    tally.add(counter::packetsSent, m_publisher ? m_publisher->takePacketsSent() : 0);
    tally.add(counter::socketDrops, m_down.takeDrops());
}

} // namespace kneepoint::webrtc
