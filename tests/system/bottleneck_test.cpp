#include "core/common/error.h"
#include "core/probes/probe.h"
#include "tests/support/confinement.h"
#include "tests/support/experiments.h"
#include "tests/support/loopback.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"
#include <sys/socket.h>

namespace kneepoint::test {
namespace {

class RealBottleneckTest : public QObject {
    Q_OBJECT

    static QString overloadOf(const CountingServer& shop, const QString& path) {
        return experiment(levels("1, 4", "3s") + "warmup = '1s'", httpByConnections(shop.url(path))) +
               probeOf(shop.pid());
    }

private slots:
    void nodesOneThreadIsNamed() {
        const auto shop = CountingServer::node("orders.cjs");
        const QJsonValue run = Workspace().runUndisturbed(overloadOf(*shop, "/hash/40000")).json;
        QCOMPARE(run["bottleneck"]["kind"], "single_thread");
        QCOMPARE(run["bottleneck"]["source"], "server");
        const QJsonValue server = run["stages"][1]["probes"]["server"];
        // The total comes from the process's clock, and the thread's share from the scheduler's account.
        VERIFY_NEAR(server["series"]["busiest_thread_percent"].toDouble(), 100 * server["cpu_cores_mean"].toDouble(),
                    5);
    }

    void aLaneThatWaitsIsNotBlamedOnCpu() {
        const auto shop = CountingServer::node("orders.cjs");
        QCOMPARE(Workspace().runUndisturbed(overloadOf(*shop, "/search")).json["bottleneck"]["kind"], "concurrency");
    }

    void aProcessProbeFollowsItsPortAcrossARestart() {
        const int port = BoundSocket(SOCK_STREAM).port;
        const auto targets = std::make_shared<TargetProcesses>();
        const auto probe = makeProbe("process", Settings(QJsonObject{{"port", port}, {"children", true}}), targets);
        for (int start = 0; start < 2; ++start) {
            QVERIFY_THROWS_EXCEPTION(Error, probe->sample());
            ChildProcess server;
            server.start(companionProgram("kneepoint-demo", "KNEEPOINT_DEMO"), {"--http-port", QString::number(port)});
            QVERIFY(server.waitForReadyRead());
            QVERIFY(probe->sample()[gauge::memoryMib] > 0);
            QCOMPARE(targets->all(), QSet{static_cast<int>(server.processId())});
            server.kill();
            QVERIFY(server.waitForFinished());
        }
    }

    void aProcessProbeSeesItsGroupsQuota() {
        if (!Confinement::isAvailable()) {
            QSKIP("Making a cgroup takes root");
        }
        const Confinement group;
        const auto shop = CountingServer::node("orders.cjs");
        group.add(shop->pid());
        group.limitCpu(0.3);
        const QJsonValue run = Workspace().runUndisturbed(overloadOf(*shop, "/hash/20000")).json;
        QCOMPARE(run["stages"][1]["probes"]["server"]["series"]["cpu_quota_cores"], 0.3);
        QCOMPARE(run["bottleneck"]["kind"], "cpu_quota");
    }
};

KNEEPOINT_SUITE(RealBottleneckTest);

} // namespace
} // namespace kneepoint::test

#include "bottleneck_test.moc"
