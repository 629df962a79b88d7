#pragma once

#include "core/load/webrtc/media/track_kind.h"
#include "core/load/webrtc/transport/ice_agent.h"
#include <QMap>

namespace kneepoint::webrtc {

/// The header extensions that our offers name.
constexpr std::uint8_t midExtension = 1;
constexpr std::uint8_t ridExtension = 2;
constexpr std::uint8_t audioLevelExtension = 3;
constexpr std::uint8_t transportSequenceExtension = 4;
constexpr std::uint8_t opusPayloadType = 111;
constexpr std::uint8_t vp8PayloadType = 96;
/// From the lowest layer up, as LiveKit names them.
constexpr std::array<char, 3> layerRids{'q', 'h', 'f'};

constexpr auto sendTimeUri = "http://www.webrtc.org/experiments/rtp-hdrext/abs-send-time";
constexpr auto transportSequenceUri = "http://www.ietf.org/id/draft-holmer-rmcat-transport-wide-cc-extensions-01";
constexpr auto estimateFeedback = "goog-remb";
constexpr auto transportFeedback = "transport-cc";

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
        /// The header extensions by their URIs.
        QMap<QString, int> extensions;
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
    /// It names the extensions and the feedback of congestion control, and audio levels.
    bool likeBrowser = false;
    int version = 1;

    /// Sends the tracks; each one's mid is its index.
    [[nodiscard]] QString offer(const QList<OfferedTrack>& tracks) const;
    /// Receives every Opus and VP8 track.
    [[nodiscard]] QString answer(const RemoteDescription& offer) const;
};

} // namespace kneepoint::webrtc
