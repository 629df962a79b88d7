#include "core/load/http/request_checks.h"

#include "core/common/text.h"

#include <QRegularExpression>

namespace kneepoint {
namespace {

bool isToken(const QString& text) {
    static const QRegularExpression token(QRegularExpression::anchoredPattern(R"([A-Za-z0-9!#$%&'*+.^_`|~-]+)"));
    return token.match(text).hasMatch();
}

} // namespace

bool hasScheme(const QUrl& url, const QStringList& schemes) {
    return url.isValid() && !url.host().isEmpty() && url.port() != 0 && schemes.contains(url.scheme());
}

void checkProxy(const QString& proxy, Objections& require) {
    require(proxy.isEmpty() || hasScheme(QUrl(proxy), {"http", "https", "socks5", "socks5h"}), "proxy",
            Text::tr("`proxy` must start with http://, https://, socks5:// or socks5h:// and name a host"));
}

void checkRequest(const HttpOptions& options, Objections& require) {
    static const QRegularExpression lineBreak(R"([\r\n\x00])");
    require(isToken(options.method), "method", Text::tr("`method` must be one word, such as GET or POST"));
    require(options.method != "HEAD" || options.body.isEmpty(), "body", Text::tr("a HEAD request has no `body`"));
    require(
        !options.hasHeader("Content-Length") && !options.hasHeader("Transfer-Encoding"), "headers",
        Text::tr("remove Content-Length and Transfer-Encoding from `headers`; the length is worked out from `body`"));
    for (const auto& [name, value] : options.headers.asKeyValueRange()) {
        require(isToken(name), "headers", Text::tr("a header's name must be one word, without spaces or a colon"));
        require(!value.contains(lineBreak), "headers", Text::tr("header `%1` holds a line break").arg(name));
    }
}

} // namespace kneepoint
