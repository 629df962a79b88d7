#include "core/load/webrtc/transport/sdp.h"

#include <QRegularExpression>

namespace kneepoint::webrtc {
namespace {

using Section = RemoteDescription::Section;

QStringList supportedFeedback(bool likeBrowser) {
    const QStringList repair{"nack", "nack pli", "ccm fir"};
    return likeBrowser ? repair + QStringList{estimateFeedback, transportFeedback} : repair;
}

QString extensionLine(int id, const QString& uri) {
    return QStringLiteral("a=extmap:%1 %2").arg(id).arg(uri);
}

void readSectionAttribute(Section& section, const QString& name, const QString& value) {
    const QString format = value.section(' ', 0, 0);
    const QString rest = value.section(' ', 1).trimmed();
    if (name == u"mid") {
        section.mid = value;
    } else if (name == u"inactive" || name == u"recvonly") {
        section.sends = false;
    } else if (name == u"rtpmap" && !section.payloadType &&
               (rest.startsWith("opus/", Qt::CaseInsensitive) || rest.startsWith("VP8/", Qt::CaseInsensitive))) {
        section.payloadType = format.toInt();
        section.codec = rest;
    } else if (name == u"rtcp-fb" && (format == u"*" || format.toInt() == section.payloadType)) {
        section.feedback << rest;
    } else if (name == u"extmap") {
        section.extensions[rest.section(' ', 0, 0)] = format.section('/', 0, 0).toInt();
    }
}

QStringList transportLines(const LocalDescription& local, const QString& mid, const QString& setup) {
    return {"c=IN IP4 0.0.0.0",
            "a=mid:" + mid,
            "a=ice-ufrag:" + local.ice.fragment,
            "a=ice-pwd:" + local.ice.password,
            "a=ice-options:trickle",
            "a=fingerprint:" + local.fingerprint,
            "a=setup:" + setup};
}

QStringList codecLines(int payloadType, const QString& codec, const QStringList& feedback) {
    QStringList lines{"a=rtcp-mux", "a=rtcp-rsize", QStringLiteral("a=rtpmap:%1 %2").arg(payloadType).arg(codec)};
    for (const QString& kind : feedback) {
        lines << QStringLiteral("a=rtcp-fb:%1 %2").arg(payloadType).arg(kind);
    }
    return lines;
}

QStringList sourceLines(const OfferedTrack& track) {
    const QString msid = "kneepoint " + trackKindName(track.kind);
    QStringList lines{"a=sendonly", "a=msid:" + msid,
                      extensionLine(midExtension, "urn:ietf:params:rtp-hdrext:sdes:mid")};
    if (track.ssrcs.size() == 1) {
        const QString source = QStringLiteral("a=ssrc:%1 ").arg(track.ssrcs.front());
        return lines << source + "cname:kneepoint" << source + "msid:" + msid;
    }
    lines << extensionLine(ridExtension, "urn:ietf:params:rtp-hdrext:sdes:rtp-stream-id");
    QStringList rids;
    for (const char rid : std::span(layerRids).first(track.ssrcs.size())) {
        rids << QChar(rid);
        lines << "a=rid:" + rids.last() + " send";
    }
    return lines << "a=simulcast:send " + rids.join(';');
}

QStringList receivingLines(const Section& section, bool likeBrowser) {
    QStringList feedback = section.feedback;
    feedback.removeIf(
        [supported = supportedFeedback(likeBrowser)](const QString& kind) { return !supported.contains(kind); });
    QStringList lines = codecLines(section.payloadType.value_or(0), section.codec, feedback);
    for (const QString uri : {sendTimeUri, transportSequenceUri}) {
        if (likeBrowser && section.extensions.contains(uri)) {
            lines << extensionLine(section.extensions[uri], uri);
        }
    }
    return lines << (section.sends ? "a=recvonly" : "a=inactive");
}

QString assemble(const LocalDescription& local, const QStringList& mids, const QStringList& sections) {
    const QStringList session{"v=0", QStringLiteral("o=- 1 %1 IN IP4 127.0.0.1").arg(local.version), "s=-", "t=0 0",
                              "a=group:BUNDLE " + mids.join(' ')};
    return (session + sections).join("\r\n") + "\r\n";
}

} // namespace

RemoteDescription RemoteDescription::parse(const QString& sdp) {
    static const QRegularExpression lineBreaks(R"([\r\n]+)");
    RemoteDescription description;
    for (const QString& line : sdp.split(lineBreaks, Qt::SkipEmptyParts)) {
        const QString name = line.startsWith("a=") ? line.mid(2).section(':', 0, 0) : QString();
        const QString value = line.section(':', 1).trimmed();
        if (line.startsWith("m=")) {
            description.sections.emplace_back().media = line.mid(2).split(' ');
        } else if (name == u"ice-ufrag" || name == u"ice-pwd") {
            (name == u"ice-pwd" ? description.ice.password : description.ice.fragment) = value.toUtf8();
        } else if (name == u"fingerprint" || name == u"setup") {
            (name == u"setup" ? description.setup : description.fingerprint) = value;
        } else if (name == u"ice-lite") {
            description.iceLite = true;
        } else if (name == u"candidate") {
            description.candidates << line.mid(2);
        } else if (!description.sections.isEmpty()) {
            readSectionAttribute(description.sections.last(), name, value);
        }
    }
    return description;
}

QString LocalDescription::offer(const QList<OfferedTrack>& tracks) const {
    QStringList mids;
    QStringList lines;
    for (const OfferedTrack& track : tracks) {
        const bool audio = track.kind == TrackKind::Audio;
        const int payloadType = audio ? opusPayloadType : vp8PayloadType;
        mids << QString::number(mids.size());
        lines << QStringLiteral("m=%1 9 UDP/TLS/RTP/SAVPF %2").arg(audio ? "audio" : "video").arg(payloadType)
              << transportLines(*this, mids.last(), "actpass")
              << codecLines(payloadType, audio ? "opus/48000/2" : "VP8/90000",
                            audio ? QStringList{"nack"} : supportedFeedback(likeBrowser))
              << sourceLines(track);
        if (likeBrowser) {
            lines << (audio ? extensionLine(audioLevelExtension, "urn:ietf:params:rtp-hdrext:ssrc-audio-level")
                            : extensionLine(transportSequenceExtension, transportSequenceUri));
        }
    }
    return assemble(*this, mids, lines);
}

QString LocalDescription::answer(const RemoteDescription& offer) const {
    QStringList mids;
    QStringList lines;
    for (const Section& section : offer.sections) {
        // LiveKit's first offer has only a data channel, and refusing it would leave nothing to connect.
        const bool data = section.media.value(0) == u"application";
        const bool accepted = !section.isRefused() && (data || section.payloadType);
        lines << QStringLiteral("m=%1 %2 %3 %4")
                     .arg(section.media.value(0), accepted ? "9" : "0", section.media.value(2),
                          section.payloadType ? QString::number(*section.payloadType) : section.media.value(3))
              << transportLines(*this, section.mid, "active");
        if (accepted) {
            mids << section.mid;
            lines << (data ? QStringList{"a=sctp-port:5000"} : receivingLines(section, likeBrowser));
        }
    }
    return assemble(*this, mids, lines);
}

} // namespace kneepoint::webrtc
