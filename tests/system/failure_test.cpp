#include "tests/support/experiments.h"
#include "tests/support/loopback.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>
#include <sys/socket.h>

namespace kneepoint::test {
namespace {

class FailureTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

private slots:
    void aBadWorkerLosesNoFinishedStage_data() {
        QTest::addColumn<QString>("misbehaviour");
        QTest::addColumn<QString>("message");
        const QString started = "read config; echo ready; read start; ";
        QTest::newRow("crash") << started + "kill -SEGV $$"
                               << "Worker 1 of `load` crashed (signal 11)";
        QTest::newRow("hang") << started + "exec sleep 60"
                              << "hung: it sent no frame for 5 s";
        QTest::newRow("rubbish") << started + "echo '<html>'; exec sleep 60"
                                 << "not a frame: <html>";
        QTest::newRow("bad frame") << started + R"(echo '{"type":"frame","protocol":9}'; exec sleep 60)"
                                   << "`protocol` is not 1";
        QTest::newRow("endless line") << started + "head -c 6000000 /dev/zero; exec sleep 60"
                                      << "longer than 4 MiB";
        QTest::newRow("exit") << "echo 'no licence' >&2; exit 7"
                              << "status 7 before its final frame: no licence";
    }

    void aBadWorkerLosesNoFinishedStage() {
        QFETCH(QString, misbehaviour);
        QFETCH(QString, message);
        Workspace work;
        wrapWorker(work, "if [ -e pid ]; then echo $$ >pid; " + misbehaviour + "; fi; touch pid");
        const Exit run = work.run(experiment(levels("10, 20, 30"), httpByRate(m_nginx.url("/ok"))) +
                                  "[hooks]\nafter_run = 'echo done >cleaned'");
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.errors, message);
        const QJsonValue stored = work.command({"show", "1", "--json"}).json;
        QCOMPARE(stored["status"], "failed");
        QCOMPARE(loadOf(stored)["requests"], 10);
        QVERIFY(!stored["stages"][0]["flags"].toArray().contains("incomplete"));
        QVERIFY(stored["knee"].isNull());
        QCOMPARE(work.read("cleaned"), "done\n");
        QTRY_VERIFY(!isAlive(work.read("pid")));
    }

    void aRefusedConnectionSaysSo() {
        const BoundSocket deaf(SOCK_STREAM);
        const QString address = QStringLiteral("127.0.0.1:%1").arg(deaf.port);
        for (const QString& workload :
             {httpByConnections("http://" + address), QString("kind = 'rtp'\nrelay = '" + address + "'")}) {
            const Exit run = Workspace().run(experiment(levels("2, 4"), workload));
            QCOMPARE(run.status, 3);
            VERIFY_CONTAINS(run.errors, "never reached its target: connection refused");
            VERIFY_CONTAINS(run.errors, address);
            QVERIFY(run.json["knee"].isNull());
        }
    }

    void aTargetThatDiesIsAFinding() {
        const Nginx doomed;
        const Exit run =
            Workspace().run(experiment(levels("10, 20"), httpByRate(doomed.url("/ok"))) +
                            QStringLiteral("[hooks]\nafter_stage = 'kill %1; sleep 0.3'").arg(doomed.pid()));
        QCOMPARE(run.status, 0);
        QCOMPARE(loadOf(run.json, 0)["error_percent"], 0);
        QCOMPARE(loadOf(run.json, 1)["error_percent"], 100);
        VERIFY_CONTAINS(run.errors, "connection refused");
    }

    void aKilledRunOpensAsInterruptedAndLeavesNoWorker() {
        Workspace work;
        wrapWorker(work, "echo $$ >pid");
        const auto running = work.startRun(experiment(levels("50", "60s"), httpByRate(m_nginx.url("/ok"))));
        m_nginx.takeLog();
        awaitProgress(*running, "Stage 1");
        QTest::qWait(3200);
        QCOMPARE(work.command({"list", "--json"}).json[0]["status"], "running");
        QVERIFY(isAlive(work.read("pid")));
        running->kill();
        finish(*running);
        QTRY_VERIFY(!isAlive(work.read("pid")));
        const QJsonValue stored = work.command({"show", "1", "--json"}).json;
        QCOMPARE(stored["status"], "interrupted");
        QVERIFY(stored["stages"][0]["flags"].toArray().contains("incomplete"));
        // Only the second that was under way is lost, and the frame that may have been on its way.
        const auto served = static_cast<double>(m_nginx.takeLog().size());
        VERIFY_BETWEEN(loadOf(stored)["requests"].toDouble(), served - 60, served);
    }

    void ctrlCKeepsThePartialRunWithoutWaitingForTheServer() {
        const Workspace work;
        const auto running =
            work.startRun(experiment(levels("5", "60s"), httpByConnections(m_nginx.url("/stuck")) + "timeout = '10m'"));
        awaitProgress(*running, "Stage 1");
        QTest::qWait(1200);
        kill(static_cast<int>(running->processId()), SIGINT);
        const Exit run = finish(*running);
        QCOMPARE(run.status, 3);
        QCOMPARE(run.json["status"], "stopped");
        QCOMPARE(loadOf(run.json)["failures"]["unanswered"], 5);
    }

    void anAbortLimitEndsTheRun() {
        const Exit run = Workspace().run(experiment(levels("10, 20", "30s"), httpByRate(m_nginx.url("/broken"))) +
                                         "[abort]\nerror_percent = 50");
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.json["message"].toString(), "Aborted to protect the target");
        // Three seconds in a row above the limit end it.
        VERIFY_BETWEEN(loadOf(run.json)["requests"].toDouble(), 30, 45);
        VERIFY_CONTAINS(run.json["stages"][0]["breach"].toString(), "abort limit 50");
        QVERIFY(!run.json["stages"][0]["flags"].toArray().contains("incomplete"));
    }

    void aRerunKeepsItsTargetAndItsStatus() {
        Workspace work;
        work.environment.insert("TARGET", m_nginx.url("/ok"));
        const auto running = work.startRun(
            experiment(levels("10, 20", "2s"), httpByRate("${env:TARGET:-" + m_nginx.url("/slow") + "}")));
        awaitProgress(*running, "Stage 1");
        running->terminate();
        finish(*running);
        const QProcessEnvironment original = work.environment;
        work.environment.remove("TARGET");
        VERIFY_CONTAINS(work.command({"rerun", "1"}).errors, "TARGET");
        work.environment = original;
        const QJsonValue rerun = work.command({"rerun", "1", "--json"}).json;
        QCOMPARE(loadOf(rerun, 1)["requests"], 20);
        QCOMPARE(rerun["status"], "stopped");
    }

    void higherLevelsAreLeftOutOnceDegraded() {
        const Exit run = Workspace().runUndisturbed(
            experiment(levels("100, 600, 700") + "stop_when_degraded = true", httpByRate(m_nginx.url("/limited"))) +
            "[limits]\nerror_percent = 1");
        QCOMPARE(run.json["stages"].toArray().size(), 2);
        QCOMPARE(run.json["stages"][1]["verdict"], "degraded");
    }

    void aFailedHookSendsNoLoadAndValuesStayText() {
        const Workspace work;
        m_nginx.takeLog();
        const Exit run =
            work.run(experiment(levels("10"), httpByRate(m_nginx.url("/ok"))) +
                     "[variables]\nnote = '; touch injected'\n[hooks]\nbefore_run = 'echo ${note}; exit 4'");
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.errors, "; touch injected");
        QVERIFY(!QFile::exists(work.path("injected")));
        QCOMPARE(m_nginx.takeLog().size(), 0);
    }

    void aRemoteHostNeedsOneConfirmation() {
        // This worker sends nothing anywhere.
        Workspace work;
        work.environment.insert("KNEEPOINT_WORKER", work.script("worker", "echo x >>launches; exit 1"));
        const QString toml = experiment(levels("1"), httpByRate("http://shop.invalid/"));
        for (const QStringList& arguments : {QStringList(), {"--allow-host", "other.invalid"}}) {
            const Exit refused = work.run(toml, arguments);
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.errors, "--allow-host shop.invalid");
        }
        QCOMPARE(work.read("launches"), "");
        work.run(toml, {"--allow-host", "Shop.invalid"});
        work.run(toml);
        QCOMPARE(work.read("launches"), "x\nx\n");
    }
};

KNEEPOINT_SUITE(FailureTest);

} // namespace
} // namespace kneepoint::test

#include "failure_test.moc"
