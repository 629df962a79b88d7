#include "core/load/webrtc/attendance.h"

namespace kneepoint::webrtc {
namespace {

/// A subscriber only sees a gap when a later packet comes, so a publisher who leaves goes on for a moment.
constexpr Millis lingering = mediaPatience + workerSkew;
constexpr Millis goodbye = 100ms;
constexpr Millis pauseBeforeRejoining = 1s;

} // namespace

Attendance::Attendance(Venue& venue, const WorkerConfig& config, int firstLevel)
    : m_venue(venue), m_config(config), m_shape(shapeAt(firstLevel)),
      m_joinInterval(fromSeconds(config.workers / config.settings.number("join_rate"))) {
    const RoomShape largest = shapeAt(config.level);
    const QList<Role> roles = rolesOf(largest, config.settings.text("layout"));
    for (qsizetype index = config.worker; index < roles.size(); index += config.workers) {
        const Role unseen{roles[index].room, roles[index].person, roles[index].publishes};
        const auto role = roleWithin(unseen, largest, m_shape, config.settings.text("layout"));
        m_seats.push_back({role.value_or(unseen), role.has_value()});
    }
    for (const Step step : {Step::Publish, Step::Subscribe}) {
        for (Seat& seat : m_seats) {
            if (seat.wanted && (step == Step::Publish ? seat.role.publishes : !seat.role.view.isEmpty())) {
                m_turns.emplace_back(step, &seat);
            }
        }
    }
}

/// A ramp starts from nobody, but a meeting needs two.
RoomShape Attendance::shapeAt(int level) const {
    const bool countsPeople = m_config.settings.flag("everyone_publishes") && !m_config.settings.has("publishers");
    return {m_config.settings, countsPeople ? std::max(level, std::min(2, m_config.level)) : level};
}

template <typename Action>
void Attendance::forEachPerson(Action action) {
    for (Seat& seat : m_seats) {
        if (seat.person) {
            action(*seat.person);
        }
    }
    for (Leaver& leaver : m_leavers) {
        action(*leaver.person);
    }
}

bool Attendance::admit(Instant now) {
    const auto allSettled = [this] {
        return std::ranges::all_of(m_seats, [](const Seat& seat) { return !seat.person || seat.person->isSettled(); });
    };
    m_nextTurn = m_nextTurn.value_or(now + m_joinInterval * m_config.worker / m_config.workers);
    for (; !m_turns.empty() && now >= *m_nextTurn; *m_nextTurn += m_joinInterval) {
        const auto [step, seat] = m_turns.front();
        if (step != m_step) {
            if (!allSettled()) {
                return false;
            }
            m_step = step;
            m_nextTurn = now;
        }
        m_turns.pop_front();
        if (!seat->person) {
            seat->person = std::make_unique<Participant>(m_venue, seat->role);
        }
        if (step == Step::Subscribe) {
            seat->person->subscribe();
        }
    }
    return m_turns.empty() && allSettled();
}

Joining Attendance::progress() const {
    const auto isSettled = [](const Seat& seat) { return seat.person && seat.person->isSettled(); };
    return {static_cast<int>(std::ranges::count_if(m_seats, isSettled)),
            static_cast<int>(std::ranges::count(m_seats, true, &Seat::wanted))};
}

void Attendance::start(Instant origin) {
    m_isUnderLoad = true;
    forEachPerson([&](Participant& person) {
        Tally beforeTheStage;
        person.collect(beforeTheStage);
        if (Subscriber* subscriber = person.hasJoined() ? person.subscriber() : nullptr) {
            subscriber->forEachTrack([](TrackReceiver& track) { track.takeHeard(); });
            subscriber->beginTracks(origin, Instant::max());
        }
    });
    tick(origin);
}

void Attendance::setLevel(int level, Instant now) {
    const RoomShape before = std::exchange(m_shape, shapeAt(level));
    for (int publisher = m_shape.publishers; publisher < before.publishers; ++publisher) {
        ++m_venue.conference.departures[publisher];
    }
    const RoomShape largest = shapeAt(m_config.level);
    const QString layout = m_config.settings.text("layout");
    for (Seat& seat : m_seats) {
        const auto role = roleWithin(seat.role, largest, m_shape, layout);
        seat.wanted = role.has_value();
        seat.role.view = role ? role->view : QMap<int, int>();
        if (seat.person && role) {
            seat.person->watch(role->view, now);
        } else if (seat.person) {
            seat.person->prepareToLeave(sharedClock::at(now) - workerSkew);
            m_leavers.push_back({std::move(seat.person), now + lingering});
            // Whoever leaves last may take the room down.
            seat.freeFrom = now + lingering + 2 * goodbye;
        }
        seat.storm = role ? seat.storm : std::nullopt;
    }
}

/// Takes what it has counted, since it is about to be destroyed.
void Attendance::dismiss(Participant& person, Nanos lastCounted) {
    person.prepareToLeave(lastCounted);
    person.collect(m_venue.events);
    if (Subscriber* subscriber = person.subscriber()) {
        subscriber->forEachTrack([&](TrackReceiver& track) { track.settle(lastCounted, m_venue.totals); });
    }
}

void Attendance::reconnectAll(int leg, Instant now) {
    ++m_venue.conference.storms;
    for (Seat& seat : m_seats) {
        if (seat.person) {
            // Packets that are still on their way are lost by our own doing.
            dismiss(*seat.person, sharedClock::at(now) - mediaPatience);
            seat.person.reset();
        }
        seat.storm = seat.wanted ? std::optional(Storm{now, leg}) : std::nullopt;
        m_venue.events.add(counter::stormed, seat.wanted ? 1 : 0);
    }
}

void Attendance::enterLeg() {
    m_venue.events.add(counter::carried, std::ranges::count_if(m_seats, [](const Seat& seat) {
                           return seat.person && seat.person->hasJoined();
                       }));
}

void Attendance::close(Nanos cutoff) {
    m_isUnderLoad = false;
    forEachPerson([&](Participant& person) { person.prepareToLeave(cutoff); });
}

void Attendance::leave() {
    forEachPerson([](Participant& person) { person.leave(); });
}

void Attendance::tickSeat(Seat& seat, Instant now) {
    if (!seat.person && seat.wanted && now >= seat.freeFrom) {
        seat.person = std::make_unique<Participant>(m_venue, seat.role);
        seat.joinIsCounted = false;
    }
    if (!seat.person) {
        return;
    }
    Participant& person = *seat.person;
    if (person.awaitsItsTurn() && (!seat.role.publishes || person.isSettled())) {
        person.subscribe();
    }
    Subscriber* subscriber = person.subscriber();
    if (subscriber != nullptr && !person.hasFailed()) {
        subscriber->beginTracks(now, person.isSettled() ? now - m_venue.joinTimeout : Instant::min());
    }
    if (!person.isSettled()) {
        return;
    }
    if (!std::exchange(seat.joinIsCounted, true)) {
        m_venue.events.add(counter::joins, 1);
        m_venue.events.add(counter::joined, person.hasJoined() ? 1 : 0);
    }
    if (seat.storm && person.hasFailed()) {
        dismiss(person, sharedClock::at(now) - mediaPatience);
        seat.person.reset();
        seat.freeFrom = now + pauseBeforeRejoining;
    } else if (seat.storm && (subscriber == nullptr || subscriber->hasEveryTrack())) {
        m_comebacks[seat.storm->leg].record(now - seat.storm->at);
        seat.storm.reset();
    }
}

bool Attendance::tick(Instant now) {
    forEachPerson([&](Participant& person) { person.tick(now); });
    bool joining = false;
    for (Seat& seat : m_seats) {
        if (m_isUnderLoad) {
            tickSeat(seat, now);
        }
        joining = joining || (seat.person && !seat.person->isSettled());
    }
    for (Leaver& leaver : m_leavers) {
        if (now >= leaver.leavesAt && !std::exchange(leaver.hasLeft, true)) {
            dismiss(*leaver.person, sharedClock::at(now));
            leaver.person->leave();
        }
    }
    m_leavers.remove_if([&](const Leaver& leaver) { return now >= leaver.leavesAt + goodbye; });
    return joining;
}

void Attendance::countAbsence(Seat& seat, Frame& frame, Tally& current) {
    const Subscriber* subscriber = seat.person && seat.person->hasFailed() ? seat.person->subscriber() : nullptr;
    if (subscriber != nullptr) {
        current.add(counter::tracksWanted, subscriber->awaitedTracks());
        if (std::exchange(seat.absenceCountedIn, frame.leg) != frame.leg) {
            frame.measured.add(counter::tracksExpected, subscriber->awaitedTracks());
        }
    }
}

void Attendance::collect(Frame& frame, Nanos settled, Instant now) {
    Tally& current = frame.phase == Phase::Warmup ? frame.warmup : frame.measured;
    forEachPerson([&](Participant& person) {
        person.collect(current);
        if (Subscriber* subscriber = person.subscriber()) {
            subscriber->forEachTrack([&](TrackReceiver& track) {
                track.settle(settled, m_venue.totals);
                if (const bool heard = track.takeHeard(); track.isCounted()) {
                    current.add(counter::tracksWanted, 1);
                    current.add(counter::tracksFlowing, heard ? 1 : 0);
                    current.add(counter::freezes, track.takeFreezes(now));
                }
            });
        }
    });
    for (Seat& seat : m_seats) {
        countAbsence(seat, frame, current);
    }
    m_venue.totals.moveTo(frame);
    for (const auto& [leg, times] : m_comebacks.asKeyValueRange()) {
        (leg < frame.leg ? frame.earlier[leg] : frame.measured).add(histogram::comeback, times);
    }
    m_comebacks.clear();
}

Instant Attendance::lastCounted() {
    Instant last;
    forEachPerson([&](Participant& person) {
        last = person.subscriber() != nullptr ? std::max(last, person.subscriber()->lastCounted()) : last;
    });
    return last;
}

std::optional<Instant> Attendance::stormSince() const {
    const auto waiting = std::ranges::find_if(m_seats, [](const Seat& seat) { return seat.storm.has_value(); });
    return waiting == m_seats.end() ? std::nullopt : std::optional(waiting->storm->at);
}

} // namespace kneepoint::webrtc
