#pragma once

#include "core/load/media/udp_socket.h"
#include "core/load/webrtc/transport/socket_set.h"
#include "core/load/webrtc/transport/stun.h"

#include <QStringList>

#include <list>

namespace kneepoint::webrtc {

struct IceCredentials {
    QByteArray fragment;
    QByteArray password;
};

/// ICE (RFC 8445) for the client of a media server: one connected socket for each of the server's UDP candidates.
/// The server learns our public address from our checks, so no STUN server is ever needed or contacted.
/// A general agent such as libnice would hide the sockets, and with them kernel timestamps, drop counts and batching.
class IceAgent {
public:
    struct Events {
        /// An SDP candidate attribute to pass on to the server.
        std::function<void(const QString&)> gathered;
        std::function<void(Instant)> connected;
        /// Whatever is not STUN.
        UdpSocket::Handler received;
    };

    /// `sockets` must outlive the agent.
    IceAgent(SocketSet& sockets, Events events);

    [[nodiscard]] const IceCredentials& credentials() const { return m_local; }
    void start(IceCredentials remote, bool controlling);
    /// Takes an SDP candidate attribute, before or after `start`.
    void addCandidate(const QString& candidate);
    /// Repeats checks, and later keeps the server's consent fresh.
    void tick(Instant now);
    /// Sends packets of `size` bytes each, laid end to end. Returns an errno, or zero.
    int send(ByteView packets, std::size_t size);

    [[nodiscard]] bool isConnected() const { return m_selected != nullptr; }
    /// The errno of a socket that could not be opened, or zero.
    [[nodiscard]] int socketError() const { return m_socketError; }
    /// The addresses that were tried.
    [[nodiscard]] QStringList tried() const;
    qint64 takeDrops();

private:
    struct Path {
        QString name;
        SocketAddress remote;
        UdpSocket socket;
        SocketSet::Reader reader;
        Instant lastHeard;
        /// The server has shown the password on it, in a check or an answer.
        bool trusted = false;
        bool answered = false;
        bool nominated = false;
    };

    void check(Path& path);
    void onPacket(Path& path, std::span<std::uint8_t> packet, Instant arrival);
    void select(Path& path, Instant arrival);

    SocketSet& m_sockets;
    Events m_events;
    IceCredentials m_local;
    std::optional<IceCredentials> m_remote;
    bool m_controlling = false;
    Bytes m_tieBreaker;
    QStringList m_early;
    std::list<Path> m_paths;
    Path* m_selected = nullptr;
    Instant m_nextCheck;
    int m_socketError = 0;
};

} // namespace kneepoint::webrtc
