#include "core/common/program.h"
#include "tests/support/experiments.h"
#include "tests/support/servers.h"

#include <QCoreApplication>
#include <QJsonObject>

#include <cstdio>

namespace kneepoint::test {
namespace {

constexpr int clients = 10'000;
constexpr double allowedMib = 150;

/// The memory of one worker that holds ten thousand connections, as a share of what it is allowed.
bool hold(const char* name, const QString& workload, const CountingServer& server, const QString& counted) {
    const double before = server.stats()[counted].toDouble();
    const QJsonValue run = Workspace().run(experiment(levels(QString::number(clients), "10s"), workload)).json;
    const QJsonValue load = loadOf(run);
    const double mib = run["stages"][0]["probes"]["workers"]["memory_mib_max"].toDouble();
    std::printf(
        "%-10s %.0f open, %.0f at the server, %.0f events/s, %.1f %% failed: %.0f MiB, %.2f of %.0f; %.2f cores\n",
        name, load["open_connections"].toDouble(), server.stats()[counted].toDouble() - before,
        load["throughput"].toDouble(), load["failed_percent"].toDouble(), mib, mib / allowedMib, allowedMib,
        load["generator"]["cpu_cores"].toDouble());
    return load["connected"] == clients && load["drops"] == 0 && mib < allowedMib;
}

int measure() {
    const auto demo = CountingServer::demo();
    const QString echo = "[[workload.message]]\nsend = 'hello'\npause = '2s'";
    const auto table = [](const QString& kind, const QString& url) {
        return QStringLiteral("kind = '%1'\nurl = '%2'\n").arg(kind, url);
    };
    const bool sse = hold("sse", table("sse", demo->url("/events")), *demo, "streams");
    const bool sockets = hold("websocket", table("websocket", demo->url("/ws")) + echo, *demo, "sockets");
    return sse && sockets ? 0 : 1;
}

} // namespace

} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    kneepoint::initialiseProgram();
    return kneepoint::test::measure();
}
