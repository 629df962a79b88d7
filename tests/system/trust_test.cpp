#include "tests/support/disturbance.h"
#include "tests/support/experiments.h"
#include "tests/support/faulty_relay.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonObject>
#include <QThread>

#include <csignal>
#include <list>

namespace kneepoint::test {
namespace {

QStringList flagsOf(const QJsonValue& stage) {
    return stage["flags"].toVariant().toStringList();
}

class TrustTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

private slots:
    void aCpuHogIsNamedAndTheStageCanBeRerun() {
        const Workspace work;
        const QString toml = experiment(levels("200", "3s"), httpByRate(m_nginx.url("/ok"))) + probeOf(m_nginx.pid());
        {
            std::list<ChildProcess> hogs(static_cast<std::size_t>(std::max(1, QThread::idealThreadCount() / 2)));
            for (ChildProcess& hog : hogs) {
                hog.start("timeout", {"60", "sha256sum", "/dev/zero"});
            }
            const QJsonValue stage = work.run(toml).json["stages"][0];
            QVERIFY(flagsOf(stage).contains("contaminated"));
            QCOMPARE(stage["verdict"], "invalid");
            VERIFY_CONTAINS(stage["doubts"][0]["evidence"].toString(), "sha256sum");
        }
        QJsonValue alone;
        const auto rerun = [&] {
            alone = work.command({"rerun", "1", "--json"}).json;
            return distrustOf(alone["stages"].toArray().last());
        };
        QCOMPARE(retryIfDisturbed(rerun), "");
        QCOMPARE(flagsOf(alone["stages"].toArray().last()), QStringList());
        QCOMPARE(alone["capacity_at_least"], 200);
        QCOMPARE(work.command({"rerun", "1"}).status, 2);
    }

    void aStarvedWorkerIsBlamedOnTheGenerator() {
        Workspace work;
        wrapWorker(work, "echo $$ >pid");
        const auto running =
            work.startRun(experiment(levels("200", "3s"), httpByRate(m_nginx.url("/ok"))) + "[limits]\np95_ms = 50");
        awaitProgress(*running, "Stage 1");
        const int worker = work.read("pid").toInt();
        QVERIFY(worker > 0);
        for (int round = 0; round < 10; ++round) {
            kill(worker, SIGSTOP);
            QTest::qSleep(180);
            kill(worker, SIGCONT);
            QTest::qSleep(20);
        }
        const QJsonValue run = finish(*running).json;
        QVERIFY(loadOf(run)["latency_ms"]["p95"].toDouble() > 50);
        QVERIFY(flagsOf(run["stages"][0]).contains("generator_bound"));
        QVERIFY(run["knee"].isNull());
    }

    void aSuspendedProcessIsNoSlowTarget_data() {
        QTest::addColumn<bool>("runnerToo");
        QTest::addColumn<int>("millis");
        QTest::newRow("the worker, once") << false << 1500;
        QTest::newRow("the worker, for good") << false << 6500;
        QTest::newRow("everything") << true << 6500;
    }

    void aSuspendedProcessIsNoSlowTarget() {
        QFETCH(bool, runnerToo);
        QFETCH(int, millis);
        Workspace work;
        wrapWorker(work, "echo $$ >pid");
        const auto running =
            work.startRun(experiment(levels("200", "4s"), httpByRate(m_nginx.url("/ok"))) + "[limits]\np95_ms = 50");
        awaitProgress(*running, "Stage 1");
        const auto signalAll = [&](int signal) {
            for (const qint64 pid : {work.read("pid").toLongLong(), runnerToo ? running->processId() : 0}) {
                QVERIFY(pid == 0 || kill(static_cast<int>(pid), signal) == 0 || signal == SIGCONT);
            }
        };
        signalAll(SIGSTOP);
        QTest::qWait(millis);
        signalAll(SIGCONT);
        const QJsonValue run = finish(*running).json;
        QCOMPARE(run["stages"][0]["verdict"], "invalid");
        QVERIFY(run["knee"].isNull());
        QTRY_VERIFY(!isAlive(work.read("pid")));
    }

    /// The kernel's stamps do not jump along, so here every read of packets is one that spans a jump.
    void aJumpOfTheWallClockChangesNoFigure() {
        Workspace work;
        const FaultyRelay relay([](int, qint64) { return 1; });
        const Nanos before = m_nginx.scheduledTime();
        work.environment.insert("LD_PRELOAD", programPath("libjumping-clock.so"));
        const auto running = work.startRun(experiment(levels("100", "4s"), httpByRate(m_nginx.url("/slow"))) +
                                           "[[workload]]\nkind = 'rtp'\nlevel = 2\nrelay = '" + relay.address() +
                                           "'\n" + probeOf(m_nginx.pid()) + "[hooks]\nafter_run = 'date +%s >then'");
        const QJsonValue run = finish(*running).json;
        VERIFY_NEAR(std::abs(work.read("then").toDouble() - static_cast<double>(QDateTime::currentSecsSinceEpoch())),
                    86'400, 60);
        const QJsonValue stage = run["stages"][0];
        QCOMPARE(loadOf(run)["requests"], 400);
        QCOMPARE(loadOf(run)["failed_percent"], 0);
        VERIFY_NEAR(loadOf(run)["latency_ms"]["p50"].toDouble(), 55, 6);
        QCOMPARE(stage["workloads"]["rtp"]["loss_percent"], 0);
        VERIFY_BETWEEN(stage["workloads"]["rtp"]["latency_ms"]["p75"].toDouble(), 0.01, 22);
        const double scheduled = toSeconds(m_nginx.scheduledTime() - before);
        VERIFY_NEAR(4 * stage["probes"]["server"]["cpu_cores_mean"].toDouble(), scheduled, 0.1 * scheduled);
    }

    void tooFewConnectionsAreTheGeneratorsLimit() {
        const QString overlapping = probeOf(m_nginx.pid()) + probeOf(m_nginx.workerPid()).replace("server", "child");
        const QJsonValue run =
            Workspace()
                .run(experiment(levels("20, 80"), httpByRate(m_nginx.url("/slow")) + "max_connections = 2") +
                     overlapping)
                .json;
        VERIFY_CONTAINS(run["stages"][1]["doubts"].toArray().last()["remedy"].toString(), "max_connections");
        QVERIFY(run["knee"].isNull());
        VERIFY_CONTAINS(warningsOf(run).value(0), "counts it twice");
    }

    void runningOutOfFilesIsTheGeneratorsLimit() {
        Workspace work;
        wrapWorker(work, "ulimit -n 40");
        const QJsonValue run = work.run(experiment(levels("10, 100"), httpByConnections(m_nginx.url("/slow")))).json;
        QVERIFY(flagsOf(run["stages"][1]).contains("generator_bound"));
        VERIFY_CONTAINS(run["stages"][1]["doubts"].toArray().last()["remedy"].toString(), "ulimit");
        QVERIFY(run["knee"].isNull());
    }
};

KNEEPOINT_SUITE(TrustTest);

} // namespace
} // namespace kneepoint::test

#include "trust_test.moc"
