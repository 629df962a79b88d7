#include "core/probes/containers/docker_engine.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/common/text.h"

#include <QDateTime>
#include <QDir>

namespace kneepoint {
namespace {

QString usualHost() {
    const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR", "/run");
    const QStringList sockets{"/var/run/docker.sock", runtime + "/docker.sock",
                              QDir::homePath() + "/.docker/desktop/docker.sock", runtime + "/podman/podman.sock",
                              "/run/podman/podman.sock"};
    const auto found = std::ranges::find_if(sockets, [](const QString& path) { return QFile::exists(path); });
    return "unix://" + (found == sockets.end() ? sockets.first() : *found);
}

} // namespace

DockerEngine::DockerEngine(QString host)
    : m_host(std::move(host)), m_options{.timeout = 900ms, .largestReply = 16 * mebibyte} {
    for (const QString& fallback : {qEnvironmentVariable("DOCKER_HOST"), usualHost()}) {
        m_host = m_host.isEmpty() ? fallback : m_host;
    }
    const QString address = m_host.section("://", -1);
    if (m_host.startsWith("unix://") || m_host.startsWith('/')) {
        m_base = "http://localhost";
        m_options.unixSocket = address;
    } else if (!m_host.startsWith("tcp://")) {
        throw Error(Text::tr(
            "the Docker host must start with unix:// or tcp://; forward the socket of an ssh:// one with ssh -L"));
    } else if (qEnvironmentVariableIsEmpty("DOCKER_TLS_VERIFY")) {
        m_base = "http://" + address;
    } else {
        const QString folder = qEnvironmentVariable("DOCKER_CERT_PATH", QDir::homePath() + "/.docker");
        m_base = "https://" + address;
        m_options.caFile = folder + "/ca.pem";
        m_options.certificateFile = folder + "/cert.pem";
        m_options.keyFile = folder + "/key.pem";
    }
}

QJsonDocument DockerEngine::get(const QString& path) const {
    try {
        return QJsonDocument::fromJson(HttpGet(m_base + path, m_options).fetch());
    } catch (const Error& error) {
        const QFileInfo socket(m_options.unixSocket);
        throw Error(socket.exists() && !socket.isWritable()
                        ? Text::tr("this user may not use %1; join the group that owns it").arg(m_host)
                        : Text::tr("Docker at %1: %2").arg(m_host, error.message()));
    }
}

bool DockerEngine::isPodman() const {
    return get("/version").toJson().contains("Podman");
}

std::jthread DockerEngine::follow(const QString& path, std::function<void(const QJsonObject&)> onObject,
                                  std::function<void()> onEnd) const {
    return std::jthread([get = HttpGet(m_base + path, m_options), onObject = std::move(onObject),
                         onEnd = std::move(onEnd)](const std::stop_token& stop) mutable {
        get.followLines([&](const QByteArray& line) { onObject(QJsonDocument::fromJson(line).object()); }, stop);
        onEnd();
    });
}

std::optional<Usage> usageInStats(const QJsonObject& stats) {
    const QJsonValue cpu = stats["cpu_stats"];
    const QJsonValue memory = stats["memory_stats"];
    const double cpuNanos = cpu["cpu_usage"]["total_usage"].toDouble();
    if (cpuNanos <= 0) {
        return std::nullopt;
    }
    Usage usage{.taken = Clock::now(),
                .clockSeconds =
                    static_cast<double>(
                        QDateTime::fromString(stats["read"].toString(), Qt::ISODateWithMs).toMSecsSinceEpoch()) /
                    1000,
                .cpuSeconds = cpuNanos / 1e9,
                .periods = numberIn(cpu["throttling_data"]["periods"]),
                .throttledPeriods = numberIn(cpu["throttling_data"]["throttled_periods"]),
                .pids = numberIn(stats["pids_stats"]["current"])};
    const auto inactive = numberIn(memory["stats"]["total_inactive_file"]);
    usage.memoryBytes =
        memoryInUse(numberIn(memory["usage"]), inactive ? inactive : numberIn(memory["stats"]["inactive_file"]));
    for (const QJsonValue network : stats["networks"].toObject()) {
        usage.networkIn = usage.networkIn.value_or(0) + network["rx_bytes"].toDouble();
        usage.networkOut = usage.networkOut.value_or(0) + network["tx_bytes"].toDouble();
    }
    if (const QJsonValue blocks = stats["blkio_stats"]["io_service_bytes_recursive"]; blocks.isArray()) {
        usage.blockRead = usage.blockWritten = 0;
        for (const QJsonValue entry : blocks.toArray()) {
            const QString operation = entry["op"].toString().toLower();
            *usage.blockRead += operation == u"read" ? entry["value"].toDouble() : 0;
            *usage.blockWritten += operation == u"write" ? entry["value"].toDouble() : 0;
        }
    }
    return usage;
}

} // namespace kneepoint
