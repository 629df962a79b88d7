#pragma once

#include "core/load/media/room_shape.h"
#include "core/load/webrtc/cast.h"
#include "core/load/webrtc/signalling/ready_tokens.h"
#include "core/load/websocket/web_socket.h"

namespace kneepoint::webrtc {

/// Each participant has up to two connections. We offer the first, and the server offers the second.
enum class Side { Publishing, Subscribing };

/// What every participant of a stage shares.
struct Conference {
    Server server;
    QString apiKey;
    QString apiSecret;
    QString adminKey;
    QString janusToken;
    /// By room and person. Empty if we sign our own.
    QList<QByteArrayList> readyTokens;
    /// Makes this stage's rooms its own.
    std::uint32_t seed;
    bool likeBrowsers;
    Cast cast;
    /// How long a subscriber waits for publishers that are not there yet, before it takes those that are.
    Millis patience;
    /// How often each place has been left, and how often everyone has dropped. Every worker counts these alike.
    QMap<Place, int> departures{};
    int storms = 0;

    /// The number by which the server knows a person. It is new after each return, since the server may still list
    /// the old one.
    [[nodiscard]] qint64 identityOf(Place place) const {
        return place.second + qint64{RoomShape::mostPeople} * (departures.value(place) + storms);
    }
    static int personOf(qint64 identity) { return static_cast<int>(identity % RoomShape::mostPeople); }
    /// Empty unless that is the identity which one of the role's publishers has now.
    [[nodiscard]] std::optional<int> publisherInView(const Role& role, qint64 identity) const {
        const int person = personOf(identity);
        return role.view.contains(person) && identity == identityOf({role.room, person}) ? std::optional(person)
                                                                                         : std::nullopt;
    }
};

/// How one participant talks to one kind of server. It must not be destroyed from within one of its events.
class Signalling {
public:
    struct Events {
        std::function<void()> joined;
        /// An answer on the publishing side, an offer on the subscribing side.
        std::function<void(Side, const QString& sdp)> described;
        std::function<void(Side, const QString& candidate)> candidate;
        /// Nobody watches more than that many of the track's layers.
        std::function<void(TrackKind, std::size_t count)> layersWanted;
        std::function<void(Cause, const QString& detail)> failed;
    };

    /// What becomes of the room when its first person leaves.
    enum class Room { GoesOn, Ends };

    Signalling() = default;
    Q_DISABLE_COPY_MOVE(Signalling)
    virtual ~Signalling() = default;

    virtual void publish(const QString& offer) = 0;
    /// Asks for the tracks and layers of the role's view, and again whenever that has changed.
    virtual void subscribe() = 0;
    virtual void answer(const QString& sdp) = 0;
    virtual void sendCandidate(Side side, const QString& candidate) = 0;
    /// For keep-alives and retries; about ten times a second.
    virtual void tick(Instant now) = 0;
    virtual void leave(Room room) = 0;
};

/// However an open socket ends, the participant is cut off.
inline auto failOnEnd(const Signalling::Events& events) {
    return [failed = events.failed](const ConnectionEnd& ending) {
        failed(ending.closeCode != 0 ? Cause::Disconnected : ending.cause, ending.detail);
    };
}

/// Each starts to join at once. `conference` and `role` must outlive it.
using Join = std::unique_ptr<Signalling>(boost::asio::io_context&, const Conference&, const Role&,
                                         const Signalling::Events&);
Join joinJanus;
Join joinLiveKit;

} // namespace kneepoint::webrtc
