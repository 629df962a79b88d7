#pragma once

#include "core/load/address.h"
#include "core/load/tls.h"

#include <QUrl>

#include <optional>

namespace kneepoint {

/// What all connections to one server share. Making it resolves the name, which blocks.
struct Server {
    /// `url` starts with ws, wss, http or https.
    Server(const QUrl& url, bool verifyTls, const QString& caFile) : url(url), addresses(resolveServer(url)) {
        if (usesTls(url)) {
            tls.emplace(url.host(QUrl::FullyEncoded).toUtf8(), verifyTls, caFile);
        }
    }

    [[nodiscard]] QString authority() const { return url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded); }

    QUrl url;
    std::vector<SocketAddress> addresses;
    std::optional<TlsContext> tls;
};

/// The path and query, as a request line has them.
inline QByteArray targetOf(const QUrl& url) {
    const QByteArray target = url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::RemoveFragment);
    return target.startsWith('/') ? target : QByteArray('/' + target);
}

} // namespace kneepoint
