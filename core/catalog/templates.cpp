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
        {"http-spike.toml", Text::tr("Spike"), Text::tr("Three times the load at once. How fast does it recover?")},
        {"http-ramp.toml", Text::tr("Ramp to breaking point"),
         Text::tr("A rate that rises until the target degrades.")},
        {"http-soak.toml", Text::tr("Soak"), Text::tr("An hour at one rate, to show leaks and drift.")},
        {"api-study.toml", Text::tr("HTTP API study"), Text::tr("Each endpoint in turn, and one only with its key.")},
        {"demo-journey.toml", Text::tr("User journeys"), Text::tr("Log in with a token, then a weighted mix.")},
        {"orders-study.toml", Text::tr("Orders study"),
         Text::tr("A mix with varied data, an upload and a token that expires.")},
        {"demo-sse.toml", Text::tr("Server-sent events"), Text::tr("Held streams, with checks for leaks.")},
        {"demo-websocket.toml", Text::tr("WebSocket"), Text::tr("More and more clients that send and wait.")},
        {"demo-storm.toml", Text::tr("Reconnect storm"), Text::tr("Every client drops at once, and comes back.")},
        {"phoenix-study.toml", Text::tr("Phoenix study"), Text::tr("Pages, channels and LiveView users together.")},
        {"demo-k6.toml", Text::tr("k6 script"), Text::tr("A script that you already have, in stages.")},
        {"demo-command.toml", Text::tr("Your own program"), Text::tr("A load worker in a page of Python.")},
        {"livekit-study.toml", Text::tr("LiveKit SFU study"),
         Text::tr("Rooms from 5×5 to 30×30, with live loss and latency.")},
        {"livekit-lk.toml", Text::tr("LiveKit with lk"),
         Text::tr("The same study, driven by LiveKit's own load tester.")},
        {"livekit-meetings.toml", Text::tr("Many meetings"),
         Text::tr("More and more LiveKit calls, meetings and webinars, some on poor networks.")},
        {"janus-videoroom.toml", Text::tr("Janus videoroom"),
         Text::tr("Growing rooms of simulcast video through Janus.")}};
    return all;
}

} // namespace kneepoint
