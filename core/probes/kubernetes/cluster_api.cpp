#include "core/probes/kubernetes/cluster_api.h"

#include "core/common/child_process.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "core/probes/http_get.h"

namespace kneepoint {

ClusterApi::ClusterApi(const Kubectl& kubectl) {
    std::promise<QString> started;
    m_started = started.get_future();
    m_keeper = std::jthread([kubectl, socket = m_folder.filePath("api"),
                             started = std::move(started)](const std::stop_token& stop) mutable {
        ChildProcess proxy;
        kubectl.start(proxy, {"proxy", "--unix-socket=" + socket, "--reject-methods=POST,PUT,PATCH,DELETE"});
        started.set_value(proxy.waitForReadyRead() ? QString() : Kubectl::failureOf(proxy));
        while (!stop.stop_requested() && proxy.state() == QProcess::Running) {
            proxy.waitForFinished(100);
            proxy.readAllStandardError();
        }
    });
}

QByteArray ClusterApi::get(const QString& path) const {
    if (!m_started.get().isEmpty()) {
        throw Error(m_started.get());
    }
    return HttpGet("http://localhost" + path,
                   {.timeout = 5s, .largestReply = 64 * mebibyte, .unixSocket = m_folder.filePath("api")})
        .fetch();
}

} // namespace kneepoint
