#pragma once

#include "core/load/webrtc/transport/dtls.h"
#include "core/load/webrtc/transport/sdp.h"
#include "core/metrics/causes.h"

namespace kneepoint::webrtc {

/// What all of a worker's connections share.
struct Network {
    SocketSet sockets;
    DtlsIdentity identity;
};

/// One bundled WebRTC transport: SDP, then ICE, then DTLS, then SRTP.
class PeerConnection {
public:
    struct Events {
        std::function<void(const QString& candidate)> gathered;
        /// With the time that ICE took, and then DTLS.
        std::function<void(Nanos ice, Nanos dtls)> secured;
        std::function<void(PacketKind, ByteView packet, Instant arrival)> received;
        std::function<void(Cause, const QString& detail)> failed;
    };

    PeerConnection(Network& network, Events events);
    Q_DISABLE_COPY_MOVE(PeerConnection)

    QString makeOffer(const QList<OfferedTrack>& tracks);
    void acceptAnswer(const RemoteDescription& answer);
    /// A later offer changes the tracks but not the transport.
    QString makeAnswer(const RemoteDescription& offer);
    void addCandidate(const QString& candidate) { m_ice.addCandidate(candidate); }
    void tick(Instant now);

    /// Encrypts in place, so that the same bytes can be sent again with `resend`. A frame's packets, which must be of
    /// one size, leave together.
    void sendRtp(Bytes& packet, bool endsFrame);
    void sendRtcp(Bytes packet);
    void resend(ByteView packet) { transmit(packet, packet.size()); }

    [[nodiscard]] bool isSecured() const { return m_srtp.has_value(); }
    /// Reports through `failed` where the connection is stuck.
    void giveUp();
    qint64 takeDrops() { return m_ice.takeDrops(); }

private:
    void connect(const RemoteDescription& remote, bool offered, DtlsSession::Role role);
    void onPacket(std::span<std::uint8_t> packet, Instant arrival);
    void advanceDtls(ByteView packet);
    void transmit(ByteView packets, std::size_t size);

    Network& m_network;
    Events m_events;
    IceAgent m_ice;
    LocalDescription m_local;
    std::optional<DtlsSession> m_dtls;
    std::optional<Srtp> m_srtp;
    Bytes m_frame;
    Instant m_described;
    Instant m_connected;
};

} // namespace kneepoint::webrtc
