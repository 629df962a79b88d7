#pragma once

#include "core/load/objections.h"

namespace kneepoint {

/// `resolve` and the keys of TLS, for every kind that connects as an HTTP client.
Fields routeFields();

/// How a workload reaches its servers.
struct Route {
    explicit Route(const Settings& settings);

    [[nodiscard]] bool needsCurl() const { return http2 || !proxy.isEmpty(); }
    /// The machines that get the load which is addressed to these hosts.
    [[nodiscard]] QStringList machinesBehind(const QStringList& hosts) const;
    /// `hosts` are those that the workload addresses.
    void check(const QStringList& hosts, Objections& require) const;

    bool verifyTls;
    QString caFile;
    QString clientCertificate;
    QString clientKey;
    bool resumesTls;
    /// For a host, the hosts and optional ports to connect to instead.
    QMap<QString, QList<QUrl>> pinned;
    bool http2;
    QString proxy;
    Millis timeout;
};

} // namespace kneepoint
