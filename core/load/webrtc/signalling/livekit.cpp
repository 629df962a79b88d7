#include "core/common/json.h"
#include "core/common/text.h"
#include "core/load/webrtc/signalling/proto.h"
#include "core/load/webrtc/signalling/signalling.h"
#include "core/load/webrtc/transport/sdp.h"

#include <QDateTime>
#include <QMessageAuthenticationCode>

namespace kneepoint::webrtc {
namespace {

// The field numbers of LiveKit's messages.
struct Request {
    enum : std::uint32_t { Offer = 1, Answer, Trickle, AddTrack, Subscription = 6, TrackSetting, Leave, Ping = 16 };
};
struct Response {
    enum : std::uint32_t { Join = 1, Answer, Offer, Trickle, Update, TrackPublished, Leave = 8 };
};
struct Description {
    enum : std::uint32_t { Type = 1, Sdp, Id };
};
struct Trickle {
    enum : std::uint32_t { Candidate = 1, Target };
};
struct AddTrack {
    enum : std::uint32_t { Id = 1, Name, Type, Width, Height, Source = 8, Layers, DisableRed = 13 };
};
struct Layer {
    enum : std::uint32_t { Quality = 1, Width, Height, Bitrate };
};
struct Person {
    enum : std::uint32_t { Identity = 2, Tracks = 4 };
};
struct Track {
    enum : std::uint32_t { Sid = 1, Type };
};
constexpr std::uint32_t othersInJoin = 3;
constexpr std::uint32_t peopleInUpdate = 1;
constexpr std::uint32_t reasonInLeave = 2;
constexpr std::uint32_t subscribeInSubscription = 2;
constexpr std::uint32_t qualityInSetting = 4;
constexpr qint64 camera = 1;
constexpr qint64 microphone = 2;

constexpr Millis pingInterval = 4s;
constexpr std::chrono::seconds tokenLife = 1h;
constexpr QLatin1String identityPrefix("kneepoint-");

QByteArray accessToken(const Conference& conference, const Role& role) {
    const auto encode = [](const QByteArray& bytes) {
        return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
    };
    const QJsonObject grant{{"roomJoin", true},
                            {"room", roomName(conference.seed, role.room)},
                            {"canPublish", role.publishes},
                            {"canSubscribe", !role.view.isEmpty()}};
    const QJsonObject claims{{"iss", conference.apiKey},
                             {"sub", identityPrefix + QString::number(conference.identityOf(role.person))},
                             {"exp", QDateTime::currentSecsSinceEpoch() + qint64{tokenLife.count()}},
                             {"video", grant}};
    const QByteArray body = encode(R"({"alg":"HS256","typ":"JWT"})") + '.' + encode(compactJson(claims));
    return body + '.' +
           encode(QMessageAuthenticationCode::hash(body, conference.apiSecret.toUtf8(), QCryptographicHash::Sha256));
}

class LiveKit final : public Signalling {
public:
    LiveKit(boost::asio::io_context& io, const Conference& conference, const Role& role, Events events)
        : m_conference(conference), m_role(role), m_events(std::move(events)) {
        QByteArray path = conference.server.url.path(QUrl::FullyEncoded).toUtf8();
        path.chop(path.endsWith('/') ? 1 : 0);
        m_socket = std::make_unique<WebSocket>(
            io, conference.server,
            WebSocket::Request{path + "/rtc?protocol=15&auto_subscribe=0",
                               {{"Authorization", "Bearer " + accessToken(conference, role)}},
                               WebSocket::Format::Binary},
            WebSocket::Events{[this] { m_nextPing = Clock::now() + pingInterval; },
                              [this](const QByteArray& bytes) { onMessage(Proto(bytes)); }, failOnEnd(m_events)});
    }

    void publish(const QString& offer) override {
        m_offer = offer;
        if (m_conference.audio) {
            addTrack(TrackKind::Audio, Proto().set(AddTrack::Source, microphone).set(AddTrack::DisableRed, 1));
        }
        if (const QList<VideoLayer>& layers = m_conference.video; !layers.isEmpty()) {
            Proto track;
            track.set(AddTrack::Source, camera)
                .set(AddTrack::Width, layers.last().width)
                .set(AddTrack::Height, layers.last().height);
            for (qsizetype quality = 0; quality < layers.size(); ++quality) {
                const VideoLayer& layer = layers[quality];
                track.set(AddTrack::Layers, Proto()
                                                .set(Layer::Quality, quality)
                                                .set(Layer::Width, layer.width)
                                                .set(Layer::Height, layer.height)
                                                .set(Layer::Bitrate, layer.format.bitsPerSecond));
            }
            addTrack(TrackKind::Video, track);
        }
    }

    void subscribe() override {
        m_stopWaiting = Clock::now() + m_conference.patience;
        m_isOutdated = true;
        subscribeIfDue(Clock::now());
    }

    void answer(const QString& sdp) override {
        send(Request::Answer,
             Proto().set(Description::Type, "answer").set(Description::Sdp, sdp).set(Description::Id, m_offerId));
    }

    void sendCandidate(Side side, const QString& candidate) override {
        const QString json = compactJson({{"candidate", candidate}, {"sdpMid", "0"}, {"sdpMLineIndex", 0}});
        send(Request::Trickle, Proto().set(Trickle::Candidate, json).set(Trickle::Target, static_cast<qint64>(side)));
    }

    void tick(Instant now) override {
        if (now >= m_nextPing) {
            m_nextPing = now + pingInterval;
            send(Request::Ping, Proto().set(1, QDateTime::currentMSecsSinceEpoch()));
        }
        subscribeIfDue(now);
    }

    void leave() override { send(Request::Leave, {}); }

private:
    struct Published {
        int identity = 0;
        bool isVideo = false;
    };

    void send(std::uint32_t request, const Proto& body) { m_socket->send(Proto().set(request, body).bytes()); }

    void addTrack(TrackKind kind, Proto track) {
        ++m_tracksUnconfirmed;
        send(Request::AddTrack, track.set(AddTrack::Id, nameOf(kind))
                                    .set(AddTrack::Name, nameOf(kind))
                                    .set(AddTrack::Type, static_cast<qint64>(kind)));
    }

    void notePeople(const QList<Proto>& people) {
        for (const Proto& person : people) {
            const QString identity = person.text(Person::Identity);
            const int number = identity.startsWith(identityPrefix) ? identity.mid(identityPrefix.size()).toInt() : -1;
            for (const Proto& track : number >= 0 ? person.all(Person::Tracks) : QList<Proto>()) {
                m_published[track.text(Track::Sid)] = {number, track.number(Track::Type) ==
                                                                   static_cast<qint64>(TrackKind::Video)};
                m_isOutdated = true;
            }
        }
        subscribeIfDue(Clock::now());
    }

    void findTracksInView() {
        m_tracks.clear();
        for (const auto& [sid, track] : m_published.asKeyValueRange()) {
            if (const auto person = m_conference.personOf(track.identity); person && m_role.view.contains(*person)) {
                m_tracks[sid] = track.isVideo ? std::optional(m_role.view[*person]) : std::nullopt;
            }
        }
        m_subscribed.removeIf([this](const QString& sid) { return !m_tracks.contains(sid); });
    }

    /// The first time it waits for all of them if it can, since each change of tracks costs a negotiation.
    void subscribeIfDue(Instant now) {
        if (m_stopWaiting && std::exchange(m_isOutdated, false)) {
            findTracksInView();
        }
        const qsizetype wanted = m_role.view.size() * m_conference.tracksEach();
        if (!m_stopWaiting || m_tracks.size() == m_subscribed.size() ||
            (m_subscribed.isEmpty() && m_tracks.size() < wanted && now < *m_stopWaiting)) {
            return;
        }
        Proto subscription;
        for (const auto& [sid, layer] : m_tracks.asKeyValueRange()) {
            if (m_subscribed.contains(sid)) {
                continue;
            }
            m_subscribed << sid;
            subscription.set(Track::Sid, sid);
            if (layer) {
                send(Request::TrackSetting, Proto().set(Track::Sid, sid).set(qualityInSetting, *layer));
            }
        }
        send(Request::Subscription, subscription.set(subscribeInSubscription, 1));
    }

    void onMessage(const Proto& message) {
        if (message.has(Response::Join)) {
            notePeople(message[Response::Join].all(othersInJoin));
            m_events.joined();
        } else if (message.has(Response::Update)) {
            notePeople(message[Response::Update].all(peopleInUpdate));
        } else if (message.has(Response::TrackPublished) && --m_tracksUnconfirmed == 0) {
            send(Request::Offer,
                 Proto().set(Description::Type, "offer").set(Description::Sdp, m_offer).set(Description::Id, 1));
        } else if (message.has(Response::Answer)) {
            m_events.described(Side::Publishing, message[Response::Answer].text(Description::Sdp));
        } else if (message.has(Response::Offer)) {
            m_offerId = message[Response::Offer].number(Description::Id);
            m_events.described(Side::Subscribing, message[Response::Offer].text(Description::Sdp));
        } else if (message.has(Response::Trickle)) {
            const Proto trickle = message[Response::Trickle];
            m_events.candidate(trickle.number(Trickle::Target) == 0 ? Side::Publishing : Side::Subscribing,
                               QJsonDocument::fromJson(trickle[Trickle::Candidate].bytes())["candidate"].toString());
        } else if (message.has(Response::Leave)) {
            m_events.failed(Cause::Disconnected, Text::tr("LiveKit sent the participant away, with reason %1")
                                                     .arg(message[Response::Leave].number(reasonInLeave)));
        }
    }

    const Conference& m_conference;
    const Role& m_role;
    Events m_events;
    std::unique_ptr<WebSocket> m_socket;
    QString m_offer;
    int m_tracksUnconfirmed = 0;
    qint64 m_offerId = 0;
    QMap<QString, Published> m_published;
    bool m_isOutdated = false;
    /// The tracks in view that have been published, with the layer wanted of each video.
    QMap<QString, std::optional<int>> m_tracks;
    QSet<QString> m_subscribed;
    std::optional<Instant> m_stopWaiting;
    Instant m_nextPing = Instant::max();
};

} // namespace

std::unique_ptr<Signalling> joinLiveKit(boost::asio::io_context& io, const Conference& conference, const Role& role,
                                        const Signalling::Events& events) {
    return std::make_unique<LiveKit>(io, conference, role, events);
}

} // namespace kneepoint::webrtc
