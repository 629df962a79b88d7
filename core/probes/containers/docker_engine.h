#pragma once

#include "core/probes/containers/usage_meter.h"
#include "core/probes/http_get.h"

#include <QJsonDocument>

#include <thread>

namespace kneepoint {

/// The Engine API of Docker or Podman. It only reads.
class DockerEngine {
public:
    /// An empty `host` means DOCKER_HOST, or else the first of the usual sockets that exists. Throws Error.
    explicit DockerEngine(QString host);

    /// Blocks for a second at most. Throws Error.
    [[nodiscard]] QJsonDocument get(const QString& path) const;

    /// Blocks and throws as `get` does.
    [[nodiscard]] bool isPodman() const;

    /// Calls `onObject` on a thread of its own for each line of an endless reply, and then `onEnd`.
    [[nodiscard]] std::jthread follow(const QString& path, std::function<void(const QJsonObject&)> onObject,
                                      std::function<void()> onEnd) const;

private:
    QString m_host;
    QString m_base;
    HttpGet::Options m_options;
};

/// The counters in one object of a container's stats. A container that is not running reports zeros, and gives nothing.
std::optional<Usage> usageInStats(const QJsonObject& stats);

} // namespace kneepoint
