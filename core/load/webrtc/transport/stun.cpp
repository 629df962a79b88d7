#include "core/load/webrtc/transport/stun.h"

#include <QMessageAuthenticationCode>

#include <boost/crc.hpp>

#include <netinet/in.h>

namespace kneepoint::webrtc::stun {
namespace {

constexpr std::uint32_t cookie = 0x2112A442;
constexpr std::uint32_t fingerprintMask = 0x5354554E;
constexpr std::size_t headerSize = 20;
constexpr std::size_t integritySize = 24;
constexpr std::size_t fingerprintSize = 8;

/// Both checks cover a header whose length already counts the attribute that will hold them.
void announce(Bytes& message, std::size_t comingBytes) {
    qToBigEndian(static_cast<std::uint16_t>(message.size() - headerSize + comingBytes), &message[2]);
}

Bytes integrityOf(Bytes message, const QByteArray& password) {
    announce(message, integritySize);
    const QByteArray code =
        QMessageAuthenticationCode::hash(QByteArrayView(message).toByteArray(), password, QCryptographicHash::Sha1);
    return {code.begin(), code.end()};
}

} // namespace

Writer::Writer(Type type, const Transaction& transaction) {
    put<std::uint16_t>(m_bytes, type);
    put<std::uint16_t>(m_bytes, 0);
    put<std::uint32_t>(m_bytes, cookie);
    std::ranges::copy(transaction, std::back_inserter(m_bytes));
}

void Writer::add(Attribute attribute, ByteView value) {
    put<std::uint16_t>(m_bytes, attribute);
    put<std::uint16_t>(m_bytes, value.size());
    std::ranges::copy(value, std::back_inserter(m_bytes));
    m_bytes.resize((m_bytes.size() + 3) / 4 * 4);
}

void Writer::addMappedAddress(const SocketAddress& address) {
    const bool six = address.family() == AF_INET6;
    const auto* start = reinterpret_cast<const std::uint8_t*>(address.get());
    const ByteView host = six ? ByteView(start + offsetof(sockaddr_in6, sin6_addr), 16)
                              : ByteView(start + offsetof(sockaddr_in, sin_addr), 4);
    Bytes value;
    put<std::uint16_t>(value, six ? 2 : 1);
    put<std::uint16_t>(value, static_cast<std::uint32_t>(address.port()) ^ (cookie >> 16U));
    for (std::size_t index = 0; index < host.size(); ++index) {
        // The mask is the cookie, followed by the transaction.
        put<std::uint8_t>(value, host[index] ^ m_bytes[4 + index]);
    }
    add(Attribute::MappedAddress, value);
}

Bytes Writer::seal(const QByteArray& password) {
    add(Attribute::Integrity, integrityOf(m_bytes, password));
    announce(m_bytes, fingerprintSize);
    boost::crc_32_type crc;
    crc.process_bytes(m_bytes.data(), m_bytes.size());
    Bytes fingerprint;
    put<std::uint32_t>(fingerprint, crc.checksum() ^ fingerprintMask);
    add(Attribute::Fingerprint, fingerprint);
    return m_bytes;
}

std::optional<Message> Message::read(ByteView packet) {
    const bool valid =
        get<std::uint32_t>(packet, 4) == cookie && headerSize + get<std::uint16_t>(packet, 2) == packet.size();
    return valid ? std::optional(Message(packet)) : std::nullopt;
}

Transaction Message::transaction() const {
    Transaction transaction{};
    std::ranges::copy(m_packet.subspan(8, transaction.size()), transaction.begin());
    return transaction;
}

std::optional<ByteView> Message::find(Attribute attribute) const {
    for (std::size_t offset = headerSize; offset + 4 <= m_packet.size();) {
        const std::size_t length = get<std::uint16_t>(m_packet, offset + 2);
        if (get<std::uint16_t>(m_packet, offset) == static_cast<std::uint16_t>(attribute) &&
            offset + 4 + length <= m_packet.size()) {
            return m_packet.subspan(offset + 4, length);
        }
        offset += 4 + (length + 3) / 4 * 4;
    }
    return std::nullopt;
}

bool Message::isSealedWith(const QByteArray& password) const {
    const auto code = find(Attribute::Integrity);
    return code && std::ranges::equal(*code, integrityOf({m_packet.data(), code->data() - 4}, password));
}

} // namespace kneepoint::webrtc::stun
