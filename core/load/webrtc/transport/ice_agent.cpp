#include "core/load/webrtc/transport/ice_agent.h"

#include <QRandomGenerator>

namespace kneepoint::webrtc {
namespace {

constexpr std::size_t mostPaths = 8;
constexpr Millis checkInterval = 200ms;
constexpr Millis consentInterval = 2500ms;
constexpr Millis unusedPathLife = 10s;
constexpr std::uint32_t hostPriority = 0x7EFFFFFF;
constexpr std::uint32_t reflexivePriority = 0x6EFFFFFF;

Bytes randomBytes(std::size_t count) {
    Bytes bytes(count);
    std::ranges::generate(bytes, [] { return static_cast<std::uint8_t>(QRandomGenerator::global()->generate()); });
    return bytes;
}

QByteArray randomWord(std::size_t bytes) {
    return QByteArrayView(randomBytes(bytes)).toByteArray().toHex();
}

} // namespace

IceAgent::IceAgent(SocketSet& sockets, Events events)
    : m_sockets(sockets), m_events(std::move(events)), m_local{randomWord(6), randomWord(16)},
      m_tieBreaker(randomBytes(8)) {}

void IceAgent::start(IceCredentials remote, bool controlling) {
    m_remote = std::move(remote);
    m_controlling = controlling;
    for (const QString& candidate : std::exchange(m_early, {})) {
        addCandidate(candidate);
    }
}

void IceAgent::addCandidate(const QString& candidate) {
    if (!m_remote) {
        m_early << candidate;
        return;
    }
    enum Part { Component = 1, Protocol = 2, Host = 4, Port = 5 };
    const QStringList parts = candidate.split(' ');
    const auto remote = parseAddress(parts.value(Host), parts.value(Port).toInt());
    const QString name = parts.value(Host) + ':' + parts.value(Port);
    if (!remote || parts.value(Component) != u"1" || parts.value(Protocol).toLower() != u"udp" ||
        m_paths.size() >= mostPaths || isConnected() || tried().contains(name)) {
        return;
    }
    Path& path = m_paths.emplace_back(Path{name, *remote, {}, {}, Clock::now()});
    if (const int error = path.socket.open(*remote); error != 0) {
        m_socketError = error;
        return;
    }
    path.reader = [this, &path] {
        path.socket.receive(
            [this, &path](std::span<std::uint8_t> packet, Instant arrival) { onPacket(path, packet, arrival); });
    };
    m_sockets.add(path.socket.descriptor(), path.reader);
    const SocketAddress local = path.socket.localAddress();
    m_events.gathered(QStringLiteral("candidate:%1 1 udp %2 %3 %4 typ host")
                          .arg(m_paths.size())
                          .arg(hostPriority)
                          .arg(local.host())
                          .arg(local.port()));
    check(path);
}

void IceAgent::check(Path& path) {
    stun::Transaction transaction{};
    std::ranges::copy(randomBytes(transaction.size()), transaction.begin());
    stun::Writer request(stun::Type::BindingRequest, transaction);
    const QByteArray user = m_remote->fragment + ':' + m_local.fragment;
    request.add(stun::Attribute::Username, Bytes(user.begin(), user.end()));
    Bytes priority;
    put<std::uint32_t>(priority, reflexivePriority);
    request.add(stun::Attribute::Priority, priority);
    request.add(m_controlling ? stun::Attribute::Controlling : stun::Attribute::Controlled, m_tieBreaker);
    if (m_controlling && path.nominated) {
        request.add(stun::Attribute::UseCandidate, {});
    }
    path.socket.send(request.seal(m_remote->password));
}

void IceAgent::onPacket(Path& path, std::span<std::uint8_t> packet, Instant arrival) {
    path.lastHeard = arrival;
    // The first byte tells STUN from DTLS and RTP (RFC 7983).
    if (!packet.empty() && packet[0] > 3) {
        if (path.trusted) {
            select(path, arrival);
            m_events.received(packet, arrival);
        }
        return;
    }
    const auto message = stun::Message::read(packet);
    if (message && message->type() == stun::Type::BindingRequest && message->isSealedWith(m_local.password)) {
        stun::Writer reply(stun::Type::BindingSuccess, message->transaction());
        reply.addMappedAddress(path.remote);
        path.socket.send(reply.seal(m_local.password));
        path.trusted = true;
        path.nominated = path.nominated || message->find(stun::Attribute::UseCandidate);
        if (!path.answered) {
            check(path);
        }
    } else if (message && message->type() == stun::Type::BindingSuccess && message->isSealedWith(m_remote->password)) {
        path.trusted = path.answered = true;
        // The first path to answer is nominated, and no other.
        if (m_controlling && std::ranges::none_of(m_paths, &Path::nominated)) {
            path.nominated = true;
            return check(path);
        }
    }
    if (path.answered && path.nominated && !isConnected()) {
        select(path, arrival);
    }
}

/// The server may move to another path that was checked, and we follow its packets.
void IceAgent::select(Path& path, Instant arrival) {
    if (std::exchange(m_selected, &path) == nullptr) {
        m_events.connected(arrival);
    }
}

void IceAgent::tick(Instant now) {
    if (now < m_nextCheck) {
        return;
    }
    m_nextCheck = now + (isConnected() ? consentInterval : checkInterval);
    m_paths.remove_if([&](const Path& path) {
        return isConnected() && &path != m_selected && now - path.lastHeard > unusedPathLife;
    });
    for (Path& path : m_paths) {
        if (!isConnected() || &path == m_selected) {
            check(path);
        }
    }
}

int IceAgent::send(ByteView packets, std::size_t size) {
    return isConnected() ? m_selected->socket.sendTrain(packets, size) : 0;
}

QStringList IceAgent::tried() const {
    QStringList names;
    std::ranges::transform(m_paths, std::back_inserter(names), &Path::name);
    return names;
}

qint64 IceAgent::takeDrops() {
    return isConnected() ? m_selected->socket.takeDrops() : 0;
}

} // namespace kneepoint::webrtc
