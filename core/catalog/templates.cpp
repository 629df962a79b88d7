#include "core/catalog/templates.h"

#include "core/common/files.h"
#include "core/common/text.h"

namespace kneepoint {

Document Template::document() const {
    return Document::parse(readTextFile(":/templates/" + file, mebibyte));
}

const QList<Template>& templates() {
    static const QList<Template> all{
        {"demo-relay.toml", Text::tr("Media relay demo"), Text::tr("Growing rooms of RTP through the bundled relay.")},
        {"demo-api.toml", Text::tr("HTTP API demo"), Text::tr("A rising request rate against the bundled API.")},
        {"http-connections.toml", Text::tr("HTTP by connections"),
         Text::tr("Where does more concurrency stop paying?")},
        {"http-search.toml", Text::tr("HTTP capacity search"),
         Text::tr("The highest rate that keeps within your limits.")},
        {"livekit-study.toml", Text::tr("LiveKit SFU study"),
         Text::tr("Rooms from 5×5 to 30×30, with live loss and latency.")},
        {"livekit-lk.toml", Text::tr("LiveKit with lk"),
         Text::tr("The same study, driven by LiveKit's own load tester.")},
        {"livekit-meetings.toml", Text::tr("Many meetings"),
         Text::tr("More and more LiveKit rooms of five who all talk.")},
        {"janus-videoroom.toml", Text::tr("Janus videoroom"),
         Text::tr("Growing rooms of simulcast video through Janus.")}};
    return all;
}

} // namespace kneepoint
