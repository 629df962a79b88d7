#include "core/load/http/http_plan.h"

#include "core/common/text.h"

namespace kneepoint {
namespace {

/// Released experiment files send such a body with GET, as a search engine's API may want.
bool sendsBodyWithGet(const Settings& settings) {
    return settings.has("body") && !settings.has("method");
}

Settings withMethod(const Settings& settings) {
    return sendsBodyWithGet(settings) ? Settings(settings.json(), {{.key = "method", .fallback = "GET"}}) : settings;
}

} // namespace

HttpPlan::HttpPlan(const Settings& settings)
    : request(withMethod(settings)), expectedBody(settings.text("expect_body"), Escape::None),
      expectedStatuses(settings.integers("expect_status")), byRate(settings.text("mode") == u"rate"),
      maxConnections(settings.integer("max_connections")), timeout(settings.duration("timeout")),
      thinkTime(settings.duration("think_time")), followsRedirects(settings.flag("follow_redirects")),
      freshConnections(settings.flag("fresh_connections")), hosts{request.server().host()},
      keys(request.keys() + expectedBody.keys()), warnings(request.warnings()) {
    if (followsRedirects) {
        hosts << redirectHostsIn(settings);
    }
    if (sendsBodyWithGet(settings)) {
        warnings.append({"body", Text::tr("The `body` is sent with GET; write the `method` that you mean")});
    }
    // Without data, the braces may be meant for the server, as in a template that is uploaded.
    if (!keys.isEmpty() && settings.tables("data").isEmpty()) {
        warnings.append({"url", Text::tr("Nothing gives {{%1}} a value, so it is sent as it is written; add a "
                                         "[[workload.data]] file with that column, or use one of %2")
                                    .arg(std::exchange(keys, {}).first().left(60), builtInPlaceholders())});
    }
}

} // namespace kneepoint
