#include "core/load/http/http_kind.h"

#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/experiment/tls_fields.h"
#include "core/load/http/http_fields.h"
#include "core/load/http/http_options.h"
#include "core/load/http/http_workload.h"
#include "core/load/http/request_checks.h"

namespace kneepoint {
namespace {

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
            .highestLevel = options.byRate ? highestLevel : mostHttpConnections,
            .hosts = hosts,
            .longestDrain = options.timeout,
            .thinkTime = options.thinkTime,
            .families = Family::Requests};
}

} // namespace

WorkloadKind httpKind() {
    const QJsonObject oneRequest{{"mode", "rate"}, {"think_time", QJsonValue()}};
    return {{"http", Text::tr("HTTP requests"), httpFields() + tlsFields(), check, traits, oneRequest},
            makeHttpWorkload};
}

} // namespace kneepoint
