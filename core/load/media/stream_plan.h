#pragma once

#include "core/load/media/rtp_packet.h"
#include "core/load/pacing.h"

namespace kneepoint {

struct MediaFormat {
    std::uint8_t payloadType;
    int clockRate;
    int framesPerSecond;
    /// Of payload alone.
    int bitsPerSecond;

    static constexpr MediaFormat audio(int bitsPerSecond) { return {111, 48'000, 50, bitsPerSecond}; }
    static constexpr MediaFormat video(int bitsPerSecond, int framesPerSecond = 30) {
        return {96, 90'000, framesPerSecond, bitsPerSecond};
    }
};

/// The people of a room speak one after another. In silence Opus sends only a small packet now and then.
struct SpeakingTurns {
    static constexpr std::int64_t framesInTurn = 200;
    static constexpr std::int64_t framesBetweenSilent = 10;
    static constexpr std::size_t silentPayload = 28;

    int speakers = 1;
    int place = 0;
};

/// What its publisher's network does to a stream. Which packets it loses follows from their numbers, so that every
/// subscriber knows them.
struct Uplink {
    double lossShare = 0;
    Millis delay{0};
};

/// Every packet of one synthetic stream, as arithmetic. A receiver that holds the same plan knows what it should
/// have had, which is how it sees a lost tail or a stream that never arrives.
class StreamPlan {
public:
    static constexpr int largestPayload = 1200;

    /// `phase`, from 0 up to 1, delays the stream by that part of a frame.
    StreamPlan(MediaFormat format, std::uint32_t ssrc, double phase, Uplink uplink = {}, SpeakingTurns turns = {});

    [[nodiscard]] const MediaFormat& format() const { return m_format; }
    [[nodiscard]] const Uplink& uplink() const { return m_uplink; }
    [[nodiscard]] int packetsPerFrame() const { return m_packetsPerFrame; }
    [[nodiscard]] int packetsPerSecond() const { return m_packetsPerFrame * m_format.framesPerSecond; }
    [[nodiscard]] std::uint16_t firstSequence() const;

    /// A frame's packets are all due at once, as they leave an encoder.
    [[nodiscard]] Nanos due(std::int64_t packet) const { return m_delay + m_frames.due(frameOf(packet)); }
    [[nodiscard]] std::int64_t dueBefore(Nanos offset) const;
    [[nodiscard]] bool isSilent(std::int64_t packet) const;
    [[nodiscard]] bool isLostOnUplink(std::int64_t packet) const;

    [[nodiscard]] RtpHeader header(std::int64_t packet, Instant sentAt) const;
    [[nodiscard]] std::size_t payloadSize(std::int64_t packet) const;

private:
    /// Counts the frames that silence leaves out too.
    [[nodiscard]] std::int64_t frameOf(std::int64_t packet) const;
    [[nodiscard]] std::int64_t framesInRound() const { return m_speakers * SpeakingTurns::framesInTurn; }
    [[nodiscard]] std::int64_t sentInRound() const;

    MediaFormat m_format;
    std::uint32_t m_ssrc;
    Pacer m_frames;
    Nanos m_delay;
    int m_packetsPerFrame;
    Uplink m_uplink;
    int m_speakers;
};

} // namespace kneepoint
