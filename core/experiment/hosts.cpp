#include "core/experiment/hosts.h"

#include "core/experiment/experiment.h"

#include <QUrl>
#include <arpa/inet.h>

namespace kneepoint {

bool isLoopback(const QString& host) {
    const QByteArray name = normalHost(host).toUtf8();
    in_addr v4{};
    in6_addr v6{};
    if (inet_pton(AF_INET, name.constData(), &v4) == 1) {
        return ntohl(v4.s_addr) >> 24U == IN_LOOPBACKNET;
    }
    return inet_pton(AF_INET6, name.constData(), &v6) == 1 ? IN6_IS_ADDR_LOOPBACK(&v6) : name == "localhost";
}

QString normalHost(const QString& host) {
    return host.trimmed().toLower().remove('[').remove(']');
}

bool isHttpAddress(const QString& url) {
    const QUrl parsed(url);
    return !parsed.host().isEmpty() && (parsed.scheme() == u"http" || parsed.scheme() == u"https");
}

bool usesTls(const QUrl& url) {
    return url.scheme() == u"https" || url.scheme() == u"wss";
}

int portOf(const QUrl& url) {
    return url.port(defaultPortOf(url));
}

int defaultPortOf(const QUrl& url) {
    return usesTls(url) ? 443 : 80;
}

QStringList remoteHosts(const Experiment& experiment) {
    const auto typed = std::ranges::find(experiment.overrides, Override::Source::On, &Override::source);
    const QStringList chosenSites = typed == experiment.overrides.end() ? QStringList() : typed->value.split(", ");
    QStringList hosts;
    for (const WorkloadSpec& workload : experiment.workloads) {
        // For a remote worker, loopback is that worker's machine, so the machine needs consent unless `--on` named it.
        for (const Site& site :
             std::ranges::any_of(workload.traits.hosts, isLoopback) ? workload.sites : QList<Site>()) {
            if (!site.isLocal() && !isLoopback(site.name) && !chosenSites.contains(site.text())) {
                hosts << normalHost(site.name);
            }
        }
        for (const QString& host : workload.traits.hosts) {
            if (!isLoopback(host)) {
                hosts << normalHost(host);
            }
        }
    }
    hosts.removeDuplicates();
    return hosts;
}

} // namespace kneepoint
