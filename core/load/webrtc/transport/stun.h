#pragma once

#include "core/load/address.h"
#include "core/load/webrtc/transport/bytes.h"

#include <QByteArray>

#include <array>
#include <optional>

/// The part of STUN (RFC 8489) that ICE uses.
namespace kneepoint::webrtc::stun {

enum class Type : std::uint16_t { BindingRequest = 0x0001, BindingSuccess = 0x0101 };

enum class Attribute : std::uint16_t {
    Username = 0x0006,
    Integrity = 0x0008,
    MappedAddress = 0x0020,
    Priority = 0x0024,
    UseCandidate = 0x0025,
    Fingerprint = 0x8028,
    Controlled = 0x8029,
    Controlling = 0x802A,
};

using Transaction = std::array<std::uint8_t, 12>;

class Writer {
public:
    Writer(Type type, const Transaction& transaction);

    void add(Attribute attribute, ByteView value);
    void addMappedAddress(const SocketAddress& address);
    /// Adds the integrity code and the fingerprint.
    Bytes seal(const QByteArray& password);

private:
    Bytes m_bytes;
};

/// Refers to the packet's bytes.
class Message {
public:
    static std::optional<Message> read(ByteView packet);

    [[nodiscard]] Type type() const { return static_cast<Type>(get<std::uint16_t>(m_packet, 0)); }
    [[nodiscard]] Transaction transaction() const;
    [[nodiscard]] std::optional<ByteView> find(Attribute attribute) const;
    [[nodiscard]] bool isSealedWith(const QByteArray& password) const;

private:
    explicit Message(ByteView packet) : m_packet(packet) {}

    ByteView m_packet;
};

} // namespace kneepoint::webrtc::stun
