#include "tests/support/faulty_relay.h"

#include <QByteArray>
#include <QMap>

#include <netinet/in.h>

namespace kneepoint::test {

FaultyRelay::FaultyRelay(Policy policy) : m_policy(std::move(policy)), m_socket(SOCK_DGRAM) {
    const timeval patience{0, 50'000};
    const int buffer = 8 << 20;
    setsockopt(m_socket.descriptor.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(m_socket.descriptor.get(), SOL_SOCKET, SO_RCVBUF, &buffer, sizeof buffer);
    m_thread = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

QString FaultyRelay::address() const {
    return QStringLiteral("127.0.0.1:%1").arg(m_socket.port);
}

void FaultyRelay::serve(const std::stop_token& stop) {
    QMap<std::uint16_t, sockaddr_in> subscribers;
    std::array<char, 2048> buffer{};
    while (!stop.stop_requested()) {
        sockaddr_in from{};
        socklen_t length = sizeof from;
        const auto size = recvfrom(m_socket.descriptor.get(), buffer.data(), buffer.size(), 0,
                                   reinterpret_cast<sockaddr*>(&from), &length);
        QByteArray packet(buffer.data(), std::max<qsizetype>(size, 0));
        const auto sendTo = [&](const sockaddr_in& to) {
            sendto(m_socket.descriptor.get(), packet.data(), static_cast<std::size_t>(packet.size()), 0,
                   reinterpret_cast<const sockaddr*>(&to), sizeof to);
        };
        if (size == 12 && packet.endsWith("JOIN")) {
            subscribers[from.sin_port] = from;
            packet.replace(8, 4, "HERE");
            sendTo(from);
        } else if (size == 12) {
            subscribers.remove(from.sin_port);
        } else if (size > 12) {
            for (const sockaddr_in& subscriber : std::as_const(subscribers)) {
                const int copies = m_policy(packet[11], m_offered++);
                m_dropped += copies == 0 ? 1 : 0;
                m_duplicated += std::max(0, copies - 1);
                for (int copy = 0; copy < copies; ++copy) {
                    sendTo(subscriber);
                }
            }
        }
    }
}

} // namespace kneepoint::test
