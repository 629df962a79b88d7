#include "core/load/http/http_options.h"

#include "core/common/program.h"

#include <QRegularExpression>

namespace kneepoint {

HttpOptions::HttpOptions(const Settings& settings)
    : url(settings.text("url")), method(settings.text("method").toUpper().toUtf8()),
      headers(settings.textMap("headers")), body(settings.text("body").toUtf8()),
      byRate(settings.text("mode") == u"rate"), maxConnections(settings.integer("max_connections")),
      timeout(settings.duration("timeout")), thinkTime(settings.duration("think_time")),
      expectedStatuses(settings.integers("expect_status")), expectedBody(settings.text("expect_body").toUtf8()),
      verifyTls(settings.flag("verify_tls")), caFile(settings.text("ca_file")),
      http2(settings.text("http_version") == u"2"), proxy(settings.text("proxy")),
      followRedirects(settings.flag("follow_redirects")) {
    static const QRegularExpression separators(R"([\s,;]+)");
    redirectHosts = settings.text("redirect_hosts").toLower().split(separators, Qt::SkipEmptyParts) << url.host();

    const auto addDefault = [this](const QString& name, const QString& value) {
        if (!hasHeader(name)) {
            headers[name] = value;
        }
    };
    addDefault("User-Agent", "kneepoint/" + programVersion());
    addDefault("Accept", "*/*");
    if (!url.userInfo().isEmpty()) {
        addDefault("Authorization", "Basic " + (url.userName() + ':' + url.password()).toUtf8().toBase64());
    }
    url = url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFragment);
    if (url.path().isEmpty()) {
        url.setPath("/");
    }
}

bool HttpOptions::sendsBody() const {
    return !body.isEmpty() || method == "POST" || method == "PUT" || method == "PATCH";
}

bool HttpOptions::hasHeader(const QString& name) const {
    return headers.keys().contains(name, Qt::CaseInsensitive);
}

QString HttpOptions::header(const QString& name) const {
    for (const auto& [spelling, value] : headers.asKeyValueRange()) {
        if (spelling.compare(name, Qt::CaseInsensitive) == 0) {
            return value;
        }
    }
    return {};
}

void HttpOptions::setHeader(const QString& name, const QString& value) {
    removeHeader(name);
    headers[name] = value;
}

void HttpOptions::removeHeader(const QString& name) {
    headers.removeIf([&](const auto& entry) { return entry.key().compare(name, Qt::CaseInsensitive) == 0; });
}

QByteArray HttpOptions::requestBytes() const {
    QByteArray bytes = method + ' ' + url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority) + " HTTP/1.1\r\n";
    if (!hasHeader("Host")) {
        bytes += "Host: " + url.authority(QUrl::FullyEncoded).toLatin1() + "\r\n";
    }
    for (const auto& [name, value] : headers.asKeyValueRange()) {
        bytes += name.toUtf8() + ": " + value.toUtf8() + "\r\n";
    }
    if (sendsBody()) {
        bytes += "Content-Length: " + QByteArray::number(body.size()) + "\r\n";
    }
    return bytes + "\r\n" + body;
}

} // namespace kneepoint
