#pragma once

#include "core/experiment/worker_config.h"
#include "core/load/webrtc/participant.h"

#include "core/load/webrtc/turnover.h"
#include <list>
#include <set>

namespace kneepoint::webrtc {

/// Brings a worker's participants into their rooms and out again, as the level and their stay ask.
class Attendance {
public:
    /// Both must outlive it.
    Attendance(Venue& venue, const WorkerConfig& config, int firstLevel);

    /// Before the load: brings publishers in at the join rate, and then subscribers. True once all are settled.
    bool admit(Instant now);
    [[nodiscard]] Joining progress() const;
    void start(Instant origin);

    /// Under load, people join as soon as the level has a place for them.
    void setLevel(int level, Instant now);
    void reconnectAll(int leg, Instant now);
    void enterLeg();
    /// Nobody joins any more, and no later packet counts.
    void close(Nanos cutoff);
    void leave();

    /// Returns whether anyone is joining.
    bool tick(Instant now);
    /// Counts as missing whatever was due before `settled` and has not come.
    void collect(Frame& frame, Nanos settled, Instant now);
    /// When the last packet that counts came.
    [[nodiscard]] Instant lastCounted() const;
    [[nodiscard]] std::optional<Instant> stormSince() const;

private:
    enum class Step { Publish, Subscribe };

    struct Storm {
        Instant at;
        int leg;
    };

    /// A place in a room, which the level may leave empty.
    struct Seat {
        Role role;
        TrackSet tracks;
        bool wanted = false;
        std::unique_ptr<Participant> person{};
        bool joinIsCounted = false;
        /// The last leg that counted its tracks, whether somebody had them or failed to join.
        int countedIn = -1;
        Instant freeFrom{};
        /// From a storm until it has all its tracks again.
        std::optional<Storm> storm{};
    };

    struct Leaver {
        std::unique_ptr<Participant> person;
        Instant leavesAt;
        Signalling::Room room;
        bool hasLeft = false;
    };

    [[nodiscard]] QList<RoomPlan> roomsAtLevel(int level) const;
    /// Without those who have just left, and whose successors have yet to come.
    [[nodiscard]] Role presentPartOf(Role role) const;
    void seatPerson(Seat& seat);
    void sendOff(Seat& seat, Instant now, Signalling::Room room);
    void turnOver(Instant now);
    void showRoomAnew(int room, Instant now);
    void tickSeat(Seat& seat, Instant now);
    void dismiss(Seat& seat, Instant now);
    void countAbsence(Seat& seat, Frame& frame, Tally& current);
    template <typename Action>
    void forEachPerson(Action action);

    Venue& m_venue;
    const WorkerConfig& m_config;
    const Cast& m_cast = m_venue.conference.cast;
    QList<RoomPlan> m_rooms;
    std::deque<Seat> m_seats;
    std::optional<Turnover> m_turnover;
    std::set<Place> m_vacant;
    std::list<Leaver> m_leavers;
    std::deque<std::pair<Step, Seat*>> m_turns;
    Step m_step = Step::Publish;
    Nanos m_joinInterval;
    std::optional<Instant> m_nextTurn;
    bool m_isUnderLoad = false;
    /// By the leg of their storm.
    QMap<int, Histogram> m_comebacks;
};

} // namespace kneepoint::webrtc
