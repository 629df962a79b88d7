#include "core/launch/remote_channel.h"

namespace kneepoint {

RemoteChannel::~RemoteChannel() {
    if (m_link) {
        m_link->releaseChannel(m_channel);
        send(link::Verb::Kill);
    }
}

void RemoteChannel::open() {
    if (!m_link->isOpen()) {
        return emit closed(tr("has no connection: %1").arg(m_link->failure()));
    }
    m_channel = m_link->claimChannel([this](const link::Message& message) {
        if (message.verb == link::Verb::Line) {
            return emit lineRead(message.payload);
        }
        m_link->releaseChannel(std::exchange(m_channel, 0));
        emit closed(QString::fromUtf8(message.payload));
    });
    send(link::Verb::Open);
}

void RemoteChannel::send(link::Verb verb, const QByteArray& payload) {
    if (m_channel != 0) {
        m_link->send({m_channel, verb, payload});
    }
}

} // namespace kneepoint
