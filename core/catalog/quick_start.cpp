#include "core/catalog/quick_start.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/experiment/hosts.h"
#include "core/probes/listener.h"
#include <QJsonArray>
#include <QUrl>

namespace kneepoint {

Document experimentForAddress(const QString& typed) {
    const QString address = typed.contains("://") ? typed.trimmed() : QString("http://" + typed.trimmed());
    const QUrl url(address);
    if (!url.isValid() || url.host().isEmpty() || !QStringList{"http", "https", "ws", "wss"}.contains(url.scheme())) {
        throw InputError(
            Text::tr("Type an address such as http://127.0.0.1:8080/api/health or ws://127.0.0.1:4000/socket."));
    }
    if (!url.userInfo().isEmpty()) {
        throw InputError(
            Text::tr("This address holds a credential, which would be stored. Use “From curl or HAR…” instead."));
    }
    const bool socket = url.scheme().startsWith("ws");
    QJsonObject workload{{"kind", socket ? "websocket" : "http"}, {"url", QString(address).replace("${", "$${")}};
    if (!socket) {
        workload["mode"] = "rate";
        workload["arrivals"] = "poisson";
    }
    Document document;
    document.setValue({section::top, -1, "name"}, QString(url.authority() + url.path()).remove('$').left(100));
    QJsonObject stages{{"warmup", "1s"}, {"duration", "5s"}};
    if (socket) {
        stages["levels"] = QJsonArray{10, 25, 50, 100, 250, 500, 1000, 2500};
        stages["stop_when_degraded"] = true;
    } else {
        stages["search.from"] = 10;
        stages["search.to"] = 100'000;
        stages["search.precision_percent"] = 5;
    }
    document.setTable({section::stages}, stages);
    document.setTable({section::workload, 0}, workload);
    const int port = url.port(url.scheme().endsWith("ps") || url.scheme() == u"wss" ? 443 : 80);
    if (isLoopback(url.host()) && !listenersOn(port).isEmpty()) {
        document.setTable({section::probe, 0}, {{"name", "server"}, {"kind", "process"}, {"port", port}});
    }
    document.setTable({section::limits}, {{"p95_ms", 500}, {"error_percent", 1}});
    return document;
}

} // namespace kneepoint
