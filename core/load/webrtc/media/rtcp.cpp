#include "core/load/webrtc/media/rtcp.h"

namespace kneepoint::webrtc::rtcp {
namespace {

enum Type : std::uint8_t { Sender = 200, Receiver = 201, TransportFeedback = 205, PayloadFeedback = 206 };
enum Format : std::uint8_t { Nack = 1, PictureLoss = 1, FullIntra = 4 };

/// A subscriber sends no media, so any source number will do for its reports.
constexpr std::uint32_t reporter = 1;
constexpr std::size_t feedbackStart = 12;

void append(Bytes& packet, Type type, std::size_t count, const std::vector<std::uint32_t>& words) {
    put<std::uint8_t>(packet, 0x80U | count);
    put<std::uint8_t>(packet, type);
    put<std::uint16_t>(packet, words.size());
    for (const std::uint32_t word : words) {
        put<std::uint32_t>(packet, word);
    }
}

void readNack(ByteView packet, const Listener& listener) {
    for (std::size_t offset = feedbackStart; offset + 4 <= packet.size(); offset += 4) {
        // The first sequence number, and a bit for each of the 16 after it.
        const unsigned mask = get<std::uint16_t>(packet, offset + 2) * 2U + 1;
        for (unsigned bit = 0; bit <= 16; ++bit) {
            if ((mask >> bit & 1U) != 0) {
                listener.missing(get<std::uint32_t>(packet, 8),
                                 static_cast<std::uint16_t>(get<std::uint16_t>(packet, offset) + bit));
            }
        }
    }
}

} // namespace

void writeSenderReport(Bytes& packet, const SenderReport& report) {
    append(packet, Sender, 0,
           {report.ssrc, static_cast<std::uint32_t>(report.ntpTime >> 32U), static_cast<std::uint32_t>(report.ntpTime),
            report.rtpTime, report.packets, report.octets});
}

void writeReceiverReport(Bytes& packet, const ReportBlock& block) {
    append(packet, Receiver, 1,
           {reporter, block.ssrc, std::uint32_t{block.fractionLost} << 24U | std::min(block.totalLost, 0x7FFFFFU),
            block.highestSequence, block.jitter, block.lastSenderReport, block.delaySinceSenderReport});
}

void writeNack(Bytes& packet, std::uint32_t ssrc, std::span<const std::uint16_t> sequences) {
    std::vector words{reporter, ssrc};
    for (const std::uint16_t sequence : sequences) {
        const auto distance = static_cast<std::uint16_t>(sequence - (words.back() >> 16U));
        if (words.size() > 2 && distance >= 1 && distance <= 16) {
            words.back() |= 1U << (distance - 1U);
        } else {
            words.push_back(std::uint32_t{sequence} << 16U);
        }
    }
    append(packet, TransportFeedback, Nack, words);
}

void writeKeyframeRequest(Bytes& packet, std::uint32_t ssrc) {
    append(packet, PayloadFeedback, PictureLoss, {reporter, ssrc});
}

void read(ByteView compound, const Listener& listener) {
    while (compound.size() >= 4) {
        const ByteView packet =
            compound.first(std::min(compound.size(), 4 + std::size_t{4} * get<std::uint16_t>(compound, 2)));
        compound = compound.subspan(packet.size());
        const unsigned format = packet[0] & 0x1FU;
        if (packet[1] == Sender && listener.senderReport) {
            listener.senderReport(get<std::uint32_t>(packet, 4), get<quint64>(packet, 8));
        } else if (packet[1] == TransportFeedback && format == Nack && listener.missing) {
            readNack(packet, listener);
        } else if (packet[1] == PayloadFeedback && (format == PictureLoss || format == FullIntra) &&
                   listener.keyframeWanted) {
            listener.keyframeWanted(get<std::uint32_t>(packet, format == FullIntra ? feedbackStart : 8));
        }
    }
}

} // namespace kneepoint::webrtc::rtcp
