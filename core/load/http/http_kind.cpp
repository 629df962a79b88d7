#include "core/load/http/http_kind.h"

#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/experiment/tls_fields.h"
#include "core/load/http/http_options.h"
#include "core/load/http/http_workload.h"
#include "core/load/http/request_checks.h"

namespace kneepoint {
namespace {

using enum FieldType;

constexpr int mostConnections = 250'000;
constexpr double tenMinutes = 600'000;

Fields requestFields() {
    return {{.key = "url", .label = Text::tr("URL"), .example = "http://127.0.0.1:8080/api/health", .required = true},
            {.key = "mode",
             .type = Choice,
             .label = Text::tr("Level counts"),
             .help = Text::tr("connections: each waits for its reply before it sends again. rate: requests a second "
                              "on a fixed schedule, however slow the server."),
             .fallback = "connections",
             .choices = {"connections", "rate"}},
            {.key = "method", .label = Text::tr("Method"), .example = "POST", .fallback = "GET"},
            {.key = "headers",
             .type = TextMap,
             .label = Text::tr("Headers"),
             .help = Text::tr("One a line. Take secrets from the environment, so that they are never stored."),
             .example = "Authorization: Bearer ${env:API_KEY}",
             .advanced = true},
            {.key = "body", .type = LongText, .label = Text::tr("Body"), .advanced = true},
            {.key = "timeout",
             .type = Duration,
             .label = Text::tr("Timeout"),
             .help = Text::tr("From when a request is due until the last byte of its reply."),
             .example = "10s",
             .fallback = 10'000,
             .minimum = 10,
             .maximum = tenMinutes,
             .advanced = true},
            {.key = "think_time",
             .type = Duration,
             .label = Text::tr("Think time"),
             .help = Text::tr("A pause after each reply, when the level counts connections."),
             .example = "100ms",
             .fallback = 0,
             .maximum = tenMinutes,
             .advanced = true},
            {.key = "expect_status",
             .type = IntegerList,
             .label = Text::tr("Expected status"),
             .help = Text::tr("Any other status fails the check. Without this, every 2xx succeeds."),
             .example = "200, 201",
             .minimum = 200,
             .maximum = 599,
             .advanced = true},
            {.key = "expect_body",
             .label = Text::tr("Body contains"),
             .help = Text::tr("A reply without this text fails the check."),
             .advanced = true}};
}

Fields connectionFields() {
    return {{.key = "max_connections",
             .type = Integer,
             .label = Text::tr("Most connections"),
             .help = Text::tr("With a rate, requests beyond this many wait, and the wait counts as latency."),
             .example = "1000",
             .fallback = 1000,
             .minimum = 1,
             .maximum = mostConnections,
             .advanced = true},
            {.key = "http_version",
             .type = Choice,
             .label = Text::tr("HTTP version"),
             .fallback = "1.1",
             .choices = {"1.1", "2"},
             .advanced = true},
            {.key = "proxy", .label = Text::tr("Proxy"), .example = "http://127.0.0.1:3128", .advanced = true},
            {.key = "follow_redirects",
             .type = Boolean,
             .label = Text::tr("Follow redirects"),
             .help = Text::tr("A chain of up to 10 counts as one request."),
             .fallback = false,
             .advanced = true},
            {.key = "redirect_hosts",
             .label = Text::tr("Redirect hosts"),
             .help = Text::tr("Other hosts that a redirect may lead to, between commas."),
             .advanced = true}};
}

QList<Objection> check(const Settings& settings) {
    const HttpOptions options(settings);
    Objections require;
    require(hasScheme(QUrl(settings.text("url")), {"http", "https"}), "url",
            Text::tr("`url` must start with http:// or https:// and name a host and a valid port"));
    checkRequest(options, require);
    checkProxy(options.proxy, require);
    require(!options.http2 || options.isTls() || !options.followRedirects, "follow_redirects",
            Text::tr("redirects cannot be followed over HTTP/2 without TLS; give the final `url`"));
    require(!options.byRate || options.thinkTime == 0ms, "think_time",
            Text::tr("`think_time` has no meaning with mode = \"rate\"; remove one of them"));
    require(options.expectedBody.isEmpty() || !options.hasHeader("Accept-Encoding"), "expect_body",
            Text::tr("`expect_body` cannot see into a compressed reply; remove it or the Accept-Encoding header"));
    return require.found;
}

WorkloadTraits traits(const Settings& settings) {
    const HttpOptions options(settings);
    QStringList hosts = options.followRedirects ? options.redirectHosts : QStringList{options.url.host()};
    if (!options.proxy.isEmpty()) {
        hosts << QUrl(options.proxy).host();
    }
    return {.levelUnit = options.byRate ? LevelUnit::Rate : LevelUnit::Connections,
            .workUnit = WorkUnit::Requests,
            .highestLevel = options.byRate ? highestLevel : mostConnections,
            .hosts = hosts,
            .longestDrain = options.timeout,
            .thinkTime = options.thinkTime};
}

} // namespace

Field httpField(const QString& key) {
    static const Fields all = requestFields() + connectionFields();
    return *std::ranges::find(all, key, &Field::key);
}

Field methodByBodyField() {
    return {.key = "method",
            .label = Text::tr("Method"),
            .help = Text::tr("POST if there is a body, and otherwise GET."),
            .example = "PUT",
            .advanced = true};
}

WorkloadKind httpKind() {
    const QJsonObject oneRequest{{"mode", "rate"}, {"think_time", QJsonValue()}};
    return {{"http", Text::tr("HTTP requests"), requestFields() + connectionFields() + tlsFields(), check, traits,
             oneRequest},
            makeHttpWorkload};
}

} // namespace kneepoint
