#pragma once

#include "core/load/webrtc/transport/bytes.h"

#include <functional>

/// Reports (RFC 3550) and feedback (RFC 4585, RFC 5104). The writers append to a compound packet.
namespace kneepoint::webrtc::rtcp {

struct SenderReport {
    std::uint32_t ssrc;
    std::uint64_t ntpTime;
    std::uint32_t rtpTime;
    std::uint32_t packets;
    std::uint32_t octets;
};

struct ReportBlock {
    std::uint32_t ssrc;
    /// Of 256, since the last report.
    std::uint8_t fractionLost;
    std::uint32_t totalLost;
    std::uint32_t highestSequence;
    std::uint32_t jitter;
    std::uint32_t lastSenderReport;
    std::uint32_t delaySinceSenderReport;
};

void writeSenderReport(Bytes& packet, const SenderReport& report);
void writeReceiverReport(Bytes& packet, const ReportBlock& block);
/// `sequences` are in rising order.
void writeNack(Bytes& packet, std::uint32_t ssrc, std::span<const std::uint16_t> sequences);
void writeKeyframeRequest(Bytes& packet, std::uint32_t ssrc);

/// Any of these may be left empty.
struct Listener {
    std::function<void(std::uint32_t ssrc, std::uint64_t ntpTime)> senderReport{};
    std::function<void(std::uint32_t ssrc, std::uint16_t sequence)> missing{};
    std::function<void(std::uint32_t ssrc)> keyframeWanted{};
};

void read(ByteView compound, const Listener& listener);

} // namespace kneepoint::webrtc::rtcp
