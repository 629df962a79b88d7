#include "core/load/webrtc/transport/channel.h"
#include "core/load/webrtc/transport/socket_set.h"

namespace kneepoint::webrtc {
namespace {

class UdpChannel final : public Channel {
public:
    UdpChannel(SocketSet& sockets, const SocketAddress& peer) : m_sockets(sockets), m_peer(peer) {}

    void open(const Events& events) override {
        if (const int error = m_socket.open(m_peer); error != 0) {
            return events.failed(causeOfErrno(error), {});
        }
        m_reader = [this, received = events.received] { m_socket.receive(received); };
        m_sockets.add(m_socket.descriptor(), m_reader);
        events.opened();
    }

    [[nodiscard]] QString candidate() const override {
        constexpr std::uint32_t hostPriority = 0x7EFFFFFF;
        const SocketAddress local = m_socket.localAddress();
        return QStringLiteral("udp %1 %2 %3 typ host").arg(hostPriority).arg(local.host()).arg(local.port());
    }

    int send(ByteView packets, std::size_t size) override { return m_socket.sendTrain(packets, size); }
    qint64 takeDrops() override { return m_socket.takeDrops(); }

private:
    SocketSet& m_sockets;
    SocketAddress m_peer;
    UdpSocket m_socket;
    SocketSet::Reader m_reader;
};

} // namespace

std::unique_ptr<Channel> makeUdpChannel(SocketSet& sockets, const SocketAddress& peer) {
    return std::make_unique<UdpChannel>(sockets, peer);
}

} // namespace kneepoint::webrtc
