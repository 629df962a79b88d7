#include "core/load/held/sse_kind.h"

#include "core/common/text.h"
#include "core/load/held/held_fields.h"
#include "core/load/held/sse_client.h"
#include "core/load/http/http_fields.h"

namespace kneepoint {
namespace {

using enum FieldType;

Fields sseFields() {
    const Fields own{
        {.key = "url",
         .label = Text::tr("URL"),
         .example = "http://127.0.0.1:8080/events",
         .required = true,
         .group = FieldGroup::RequestLine},
        {.key = "event",
         .label = Text::tr("First event"),
         .help = Text::tr("Latency is the time to an event of this name. Without it, to any event."),
         .example = "connected"},
        {.key = "heartbeat_within",
         .type = Duration,
         .label = Text::tr("Heartbeat within"),
         .help = Text::tr("A stream that is silent for this long counts as dropped."),
         .example = "25s",
         .minimum = 10,
         .maximum = 86'400'000},
        {.key = "heartbeat_event",
         .label = Text::tr("Heartbeat event"),
         .help =
             Text::tr("Only an event of this name is a heartbeat. Without it, any comment or event ends a silence."),
         .example = "ping",
         .advanced = true},
        {.key = "wait_for",
         .type = Choice,
         .label = Text::tr("Connected after"),
         .help = Text::tr("event: the first event. headers: for a stream that may stay quiet."),
         .fallback = "event",
         .choices = {"event", "headers"},
         .advanced = true},
        methodByBodyField()};
    return own + BodyTemplate::fields() + heldFields();
}

void checkSse(const Settings& settings, Objections& require) {
    const RequestTemplate request = sseRequest(settings);

    request.check({"http", "https"}, require);
    require(!request.hasHeader("Accept-Encoding"), "headers",
            Text::tr("remove Accept-Encoding from `headers`; a compressed stream cannot be read"));
    require(!settings.has("event") || settings.text("wait_for") == u"event", "event",
            Text::tr("`event` has no meaning with wait_for = \"headers\"; remove one of them"));
    checkHeld(settings, request, request.keys(), require);
}

WorkloadTraits sseTraits(const Settings& settings) {
    const RequestTemplate request = sseRequest(settings);
    WorkloadTraits traits = heldTraits(settings, request, request.keys(), 1);
    traits.caveats = {KindCaveat::PacedByServer};
    return traits;
}

} // namespace

WorkloadKind sseKind() {
    return {{"sse", Text::tr("Server-sent events"), sseFields(), checkWith(checkSse), sseTraits, lightestHeld()},
            [](boost::asio::io_context& io, const WorkerConfig& config) {
                return makeHeldWorkload(io, config, sseRequest(config.settings).keys(),
                                        sseClients(io, config.settings));
            }};
}

} // namespace kneepoint
