#pragma once

#include "core/experiment/field.h"

#include <QUrl>

namespace kneepoint {

/// The settings of an `http` workload, typed.
struct HttpOptions {
    explicit HttpOptions(const Settings& settings);

    [[nodiscard]] bool isTls() const { return url.scheme() == u"https"; }
    [[nodiscard]] bool needsCurl() const { return http2 || followRedirects || !proxy.isEmpty(); }
    [[nodiscard]] bool sendsBody() const;
    [[nodiscard]] bool hasHeader(const QString& name) const;
    [[nodiscard]] QString header(const QString& name) const;
    /// Replaces one of that name in any letter case.
    void setHeader(const QString& name, const QString& value);
    void removeHeader(const QString& name);

    /// The whole HTTP/1.1 request.
    [[nodiscard]] QByteArray requestBytes() const;

    QUrl url;
    QByteArray method;
    /// The user's headers and our defaults; the transport adds Host and Content-Length.
    QMap<QString, QString> headers;
    QByteArray body;
    bool byRate;
    int maxConnections;
    Millis timeout;
    Millis thinkTime;
    QList<int> expectedStatuses;
    QByteArray expectedBody;
    bool verifyTls;
    QString caFile;
    bool http2;
    QString proxy;
    bool followRedirects;
    /// Where a redirect may lead: the URL's own host and those that the user listed.
    QStringList redirectHosts;
};

} // namespace kneepoint
