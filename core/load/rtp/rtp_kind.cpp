#include "core/load/rtp/rtp_kind.h"

#include "core/common/text.h"
#include "core/load/media/room_shape.h"
#include "core/load/media/stream_receiver.h"
#include "core/load/rtp/rtp_workload.h"

namespace kneepoint {
namespace {

Fields fields() {
    const auto bitrate = [](const QString& key, const QString& label, int fallback, double maximum) {
        return Field{.key = key,
                     .type = FieldType::Integer,
                     .label = label,
                     .help = Text::tr("Payload of each publisher's track. Zero leaves the track out."),
                     .example = QString::number(fallback),
                     .fallback = fallback,
                     .maximum = maximum};
    };
    return Fields{{.key = "relay",
                   .label = Text::tr("Relay"),
                   .help = Text::tr("The UDP host and port of a relay such as kneepoint-demo's."),
                   .example = "127.0.0.1:5004",
                   .required = true},
                  bitrate("audio_kbps", Text::tr("Audio (kbit/s)"), 20, 480),
                  bitrate("video_kbps", Text::tr("Video (kbit/s)"), 300, 20'000)} +
           RoomShape::peopleFields();
}

QList<Objection> check(const Settings& settings) {
    QList<Objection> objections;
    const QUrl relay = relayAddress(settings);
    if (relay.scheme() != u"udp" || relay.host().isEmpty() || relay.port() < 1) {
        objections.append({"relay", Text::tr("`relay` must be a host and a port, such as \"127.0.0.1:5004\"")});
    }
    if (settings.integer("audio_kbps") + settings.integer("video_kbps") == 0) {
        objections.append({"video_kbps", Text::tr("`audio_kbps` and `video_kbps` cannot both be zero")});
    }
    return objections;
}

WorkloadTraits traits(const Settings& settings) {
    const int tracksEach = settings.integer("audio_kbps") > 0 && settings.integer("video_kbps") > 0 ? 2 : 1;
    const auto forecast = [settings, tracksEach](int level) {
        const RoomShape shape(settings, level);
        const double views = 1.0 * shape.publishers * shape.subscribers;
        return Forecast{views * tracksEach,
                        views * (settings.integer("audio_kbps") + settings.integer("video_kbps")) / 1000};
    };
    return {.levelUnit = RoomShape::levelUnit(settings),
            .workUnit = WorkUnit::Tracks,
            .highestLevel = RoomShape::largestRoom,
            .hosts = {relayAddress(settings).host()},
            .longestDrain = longestMediaDrain,
            .tracksEach = tracksEach,
            .forecast = forecast};
}

} // namespace

WorkloadKind rtpKind() {
    return {{"rtp", Text::tr("RTP media through a relay"), fields(), check, traits}, makeRtpWorkload};
}

} // namespace kneepoint
