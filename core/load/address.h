#pragma once

#include <QUrl>

#include <optional>
#include <sys/socket.h>
#include <vector>

namespace kneepoint {

struct SocketAddress {
    sockaddr_storage storage{};
    socklen_t length = 0;

    [[nodiscard]] const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }
    [[nodiscard]] int family() const { return storage.ss_family; }
    [[nodiscard]] QString host() const;
    [[nodiscard]] int port() const;
    /// Both, as a URL has them.
    [[nodiscard]] QString text() const;
};

/// Blocks, so it belongs before the load starts. Empty when the name is unknown.
std::vector<SocketAddress> resolveHost(const QString& host, int port);

/// The same for the host and port of an http, https, ws or wss address.
std::vector<SocketAddress> resolveServer(const QUrl& url);
bool usesTls(const QUrl& url);

/// Takes an IP address only, and asks no name server.
std::optional<SocketAddress> parseAddress(const QString& host, int port);

} // namespace kneepoint
