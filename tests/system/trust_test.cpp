#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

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
        // The machine itself may spoil a stage too.
        for (int attempt = 0; attempt < 3 && !alone["capacity_at_least"].isDouble(); ++attempt) {
            alone = work.command({"rerun", "1", "--json"}).json;
        }
        QCOMPARE(flagsOf(alone["stages"].toArray().last()), QStringList());
        QCOMPARE(alone["capacity_at_least"], 200);
        QCOMPARE(work.command({"rerun", "1"}).status, 2);
    }

    void aStarvedWorkerIsBlamedOnTheGenerator() {
        Workspace work;
        work.environment.insert("KNEEPOINT_WORKER",
                                work.script("worker", "echo $$ >pid; exec '" + programPath("kneepoint-worker") + "'"));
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

    void tooFewConnectionsAreTheGeneratorsLimit() {
        const QString overlapping = probeOf(m_nginx.pid()) + probeOf(m_nginx.workerPid()).replace("server", "child");
        const QJsonValue run =
            Workspace()
                .run(experiment(levels("20, 80"), httpByRate(m_nginx.url("/slow")) + "max_connections = 2") +
                     overlapping)
                .json;
        VERIFY_CONTAINS(run["stages"][1]["doubts"].toArray().last()["remedy"].toString(), "max_connections");
        QVERIFY(run["knee"].isNull());
        VERIFY_CONTAINS(run["warnings"][0].toString(), "counts it twice");
    }

    void runningOutOfFilesIsTheGeneratorsLimit() {
        Workspace work;
        work.environment.insert("KNEEPOINT_WORKER",
                                work.script("worker", "ulimit -n 40; exec '" + programPath("kneepoint-worker") + "'"));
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
