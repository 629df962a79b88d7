#include "core/load/webrtc/webrtc_kind.h"

#include "core/common/text.h"
#include "core/experiment/tls_fields.h"
#include "core/load/media/conference_fields.h"
#include "core/load/media/stream_receiver.h"
#include "core/load/webrtc/webrtc_workload.h"

#include "core/load/webrtc/role.h"
#include <QJsonArray>

namespace kneepoint {
namespace {

using enum FieldType;

// A payload must hold its codec's headers and our stamp.
constexpr int leastAudioKbps = 10;
constexpr int leastVideoKbps = 20;

Fields fields() {
    const Fields first{{.key = "server",
                        .type = Choice,
                        .label = Text::tr("Server"),
                        .example = "livekit",
                        .required = true,
                        .choices = {"livekit", "janus"}}};
    const Fields media{layoutField({"all", "speaker", "3x3", "4x4", "5x5"}),
                       {.key = "everyone_publishes",
                        .type = Boolean,
                        .label = Text::tr("Everyone publishes"),
                        .help = Text::tr("The level counts people who each send, and receive the others."),
                        .fallback = false},
                       {.key = "audio_kbps",
                        .type = Integer,
                        .label = Text::tr("Audio (kbit/s)"),
                        .help = Text::tr("Zero leaves the track out."),
                        .example = "20",
                        .fallback = 20,
                        .maximum = 480,
                        .advanced = true},
                       {.key = "video_kbps",
                        .type = IntegerList,
                        .label = Text::tr("Video layers (kbit/s)"),
                        .help = Text::tr("One to three simulcast layers, lowest first. Zero leaves the track out."),
                        .example = "250, 600, 1700",
                        .fallback = QJsonArray{250, 600, 1700},
                        .maximum = 20'000,
                        .advanced = true},
                       joinRateField(1000, Text::tr("People who start to join each second.")),
                       {.key = "join_timeout",
                        .type = Duration,
                        .label = Text::tr("Join timeout"),
                        .help = Text::tr("For connecting, and for the tracks to arrive."),
                        .example = "10s",
                        .fallback = 10'000,
                        .minimum = 1000,
                        .maximum = 120'000,
                        .advanced = true},
                       {.key = "admin_key",
                        .label = Text::tr("Janus admin key"),
                        .help = Text::tr("If the videoroom needs one to create a room."),
                        .advanced = true}};
    return first + serverFields() + media + RoomShape::peopleFields() + Fields{RoomShape::roomsField()} + tlsFields();
}

QList<Objection> check(const Settings& settings) {
    QList<Objection> objections = checkServer(settings, settings.text("server") == u"livekit");
    const int audio = settings.integer("audio_kbps");
    const QList<int> video = settings.integers("video_kbps");
    const bool noVideo = video == QList{0};
    if (!noVideo && (video.size() > 3 || !std::ranges::is_sorted(video) || video.value(0) < leastVideoKbps)) {
        objections.append(
            {"video_kbps",
             Text::tr("`video_kbps` takes one to three rising bitrates of %1 or more, or [0] for no video")
                 .arg(leastVideoKbps)});
    }
    if (audio < leastAudioKbps && (audio > 0 || noVideo)) {
        objections.append(
            {"audio_kbps", Text::tr("`audio_kbps` must be %1 or more, or zero if there is video").arg(leastAudioKbps)});
    }
    if (settings.flag("everyone_publishes") && settings.integer("publishers") == 1) {
        objections.append({"publishers", Text::tr("a room in which everyone publishes needs two people")});
    }
    if (settings.flag("everyone_publishes") && settings.has("subscribers")) {
        objections.append(
            {"subscribers",
             Text::tr("with `everyone_publishes`, `publishers` is the room's size; remove `subscribers`")});
    }
    return objections;
}

WorkloadTraits traits(const Settings& settings) {
    const int audio = settings.integer("audio_kbps");
    const QList<int> video = settings.integers("video_kbps");
    WorkloadTraits traits = conferenceTraits(settings, longestMediaDrain, audio > 0 && video != QList{0} ? 2 : 1);
    traits.reconnects = true;
    traits.forecast = [=, tracksEach = traits.tracksEach](int level) {
        Forecast forecast{0, 0};
        for (const webrtc::Role& role : webrtc::rolesOf(RoomShape(settings, level), settings.text("layout"))) {
            for (const int layer : role.view) {
                forecast.tracks += tracksEach;
                *forecast.mbitPerSecond += (audio + video.value(layer, video.last())) / 1000.0;
            }
        }
        return forecast;
    };
    return traits;
}

} // namespace

WorkloadKind webRtcKind() {

    return {{"webrtc", Text::tr("WebRTC through LiveKit or Janus"), fields(), check, traits, lightestConference()},
            makeWebRtcWorkload};
}

} // namespace kneepoint
