#include "core/load/http/http_kind.h"

#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/experiment/tls_fields.h"
#include "core/load/http/http_options.h"
#include "core/load/http/http_workload.h"

#include <QRegularExpression>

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

bool isToken(const QString& text) {
    static const QRegularExpression token(QRegularExpression::anchoredPattern(R"([A-Za-z0-9!#$%&'*+.^_`|~-]+)"));
    return token.match(text).hasMatch();
}

bool hasScheme(const QUrl& url, const QStringList& schemes) {
    return url.isValid() && !url.host().isEmpty() && url.port() != 0 && schemes.contains(url.scheme());
}

QList<Objection> check(const Settings& settings) {
    static const QRegularExpression lineBreak(R"([\r\n\x00])");
    const HttpOptions options(settings);
    QList<Objection> objections;
    const auto require = [&](bool holds, const QString& key, const QString& message) {
        if (!holds) {
            objections.append({key, message});
        }
    };
    require(hasScheme(QUrl(settings.text("url")), {"http", "https"}), "url",
            Text::tr("`url` must start with http:// or https:// and name a host and a valid port"));
    require(isToken(options.method), "method", Text::tr("`method` must be one word, such as GET or POST"));
    require(options.method != "HEAD" || options.body.isEmpty(), "body", Text::tr("a HEAD request has no `body`"));
    require(options.proxy.isEmpty() || hasScheme(QUrl(options.proxy), {"http", "https", "socks5", "socks5h"}), "proxy",
            Text::tr("`proxy` must start with http://, https://, socks5:// or socks5h:// and name a host"));
    require(!options.http2 || options.isTls() || !options.followRedirects, "follow_redirects",
            Text::tr("redirects cannot be followed over HTTP/2 without TLS; give the final `url`"));
    require(!options.byRate || options.thinkTime == 0ms, "think_time",
            Text::tr("`think_time` has no meaning with mode = \"rate\"; remove one of them"));
    require(
        !options.hasHeader("Content-Length") && !options.hasHeader("Transfer-Encoding"), "headers",
        Text::tr("remove Content-Length and Transfer-Encoding from `headers`; the length is worked out from `body`"));
    require(options.expectedBody.isEmpty() || !options.hasHeader("Accept-Encoding"), "expect_body",
            Text::tr("`expect_body` cannot see into a compressed reply; remove it or the Accept-Encoding header"));
    for (const auto& [name, value] : options.headers.asKeyValueRange()) {
        require(isToken(name), "headers", Text::tr("a header's name must be one word, without spaces or a colon"));
        require(!value.contains(lineBreak), "headers", Text::tr("header `%1` holds a line break").arg(name));
    }
    return objections;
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

WorkloadKind httpKind() {
    const QJsonObject oneRequest{{"mode", "rate"}, {"think_time", QJsonValue()}};
    return {{"http", Text::tr("HTTP requests"), requestFields() + connectionFields() + tlsFields(), check, traits,
             oneRequest},
            makeHttpWorkload};
}

} // namespace kneepoint
