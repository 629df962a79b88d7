#pragma once

#include "core/load/webrtc/transport/ice_agent.h"

namespace kneepoint::webrtc {

/// The header extensions that our offers name.
constexpr std::uint8_t midExtension = 1;
constexpr std::uint8_t ridExtension = 2;
constexpr std::uint8_t opusPayloadType = 111;
constexpr std::uint8_t vp8PayloadType = 96;
/// From the lowest layer up, as LiveKit names them.
constexpr std::array<char, 3> layerRids{'q', 'h', 'f'};

enum class TrackKind { Audio, Video };

/// "audio" or "video": also a track's id in the offer.
QString nameOf(TrackKind kind);

struct OfferedTrack {
    TrackKind kind;
    /// More than one makes it simulcast.
    std::vector<std::uint32_t> ssrcs;
};

/// What we need of the server's offer or answer. All sections share one transport.
struct RemoteDescription {
    struct Section {
        /// The m= line's words.
        QStringList media;
        QString mid;
        /// Of Opus or VP8.
        std::optional<int> payloadType;
        QString codec;
        QStringList feedback;
        bool sends = true;

        [[nodiscard]] bool isRefused() const { return media.value(1) == u"0"; }
    };

    IceCredentials ice;
    bool iceLite = false;
    QString fingerprint;
    QString setup;
    QStringList candidates;
    QList<Section> sections;

    static RemoteDescription parse(const QString& sdp);
};

struct LocalDescription {
    IceCredentials ice;
    QString fingerprint;
    int version = 1;

    /// Sends the tracks; each one's mid is its index.
    [[nodiscard]] QString offer(const QList<OfferedTrack>& tracks) const;
    /// Receives every Opus and VP8 track.
    [[nodiscard]] QString answer(const RemoteDescription& offer) const;
};

} // namespace kneepoint::webrtc
