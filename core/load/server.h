#pragma once

#include "core/load/address.h"
#include "core/load/route.h"
#include "core/load/tls.h"
#include "core/metrics/causes.h"
#include "core/metrics/series_key.h"

#include <map>

namespace kneepoint {

/// What all connections to one server share. Making it resolves the name, which blocks.
class Server {
public:
    /// `url` starts with ws, wss, http or https.
    Server(const QUrl& url, const Route& route);

    [[nodiscard]] QString authority() const { return url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded); }

    QUrl url;
    std::optional<TlsContext> tls;

private:
    friend class AddressChoice;

    struct Address {
        SocketAddress socket;
        SeriesKey key;
        bool hasAccepted = false;
        Instant shunnedUntil{};
    };

    /// Connections learn which addresses work, and the server that they stand for stays the same.
    mutable std::vector<Address> m_addresses;
    mutable std::size_t m_turn = 0;
    Millis m_patience;
};

/// One new connection's way through a server's addresses. Connections start at each address in turn, and pass over
/// those that have just failed.
class AddressChoice {
public:
    explicit AddressChoice(const Server& server);

    /// False once there is none left to try, and `failure` then says why.
    [[nodiscard]] bool hasAddress() const { return m_tried < m_server->m_addresses.size(); }
    [[nodiscard]] Cause failure() const { return m_failure; }
    [[nodiscard]] const SocketAddress& address() const { return current().socket; }
    /// Where requests on this connection are counted; null unless the server has several addresses.
    [[nodiscard]] const SeriesKey* key() const;
    /// How long to wait before trying the next. An address that has worked is waited for, because its silence is the
    /// target's overload.
    [[nodiscard]] std::optional<Millis> patience() const;

    void noteAccepted() { current().hasAccepted = true; }
    void moveOn(Cause why);

private:
    [[nodiscard]] Server::Address& current() const {
        return m_server->m_addresses[(m_first + m_tried) % m_server->m_addresses.size()];
    }

    const Server* m_server;
    std::size_t m_first = 0;
    std::size_t m_tried = 0;
    Cause m_failure = Cause::Dns;
};

/// A workload's servers, by their scheme, host and port.
class Servers {
public:
    explicit Servers(const Settings& settings) : route(settings) {}

    /// Blocks the first time, so the origins that are known are asked for before the load starts.
    const Server& at(const std::string& origin) {
        const auto known = m_servers.find(origin);
        return known != m_servers.end()
                   ? known->second
                   : m_servers.try_emplace(origin, QUrl(QString::fromStdString(origin)), route).first->second;
    }

    Route route;

private:
    std::map<std::string, Server> m_servers;
};

/// The path and query, as a request line has them.
inline QByteArray targetOf(const QUrl& url) {
    const QByteArray target = url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::RemoveFragment);
    return target.startsWith('/') ? target : QByteArray('/' + target);
}

} // namespace kneepoint
