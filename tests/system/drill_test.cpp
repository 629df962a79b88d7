#include "tests/support/experiments.h"
#include "tests/support/loopback.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

#include <csignal>

namespace kneepoint::test {
namespace {

class DrillTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

    [[nodiscard]] QString idle(const QString& duration = "500ms") const {
        return experiment(levels("1", duration), httpByRate(m_nginx.url("/ok")));
    }

private slots:
    void killingAReplicaGivesAnOutageARecoveryAndBothAlerts() {
        const Workspace work;
        const auto kept = CountingServer::demo();
        const auto killed = CountingServer::demo();
        Nginx balancer({kept->port(), killed->port()});
        const std::array ports{freePort(), freePort(), freePort()};
        work.write("rules.yml", "groups: [{name: drill, rules: [{alert: ReplicaDown, expr: up == 0}]}]");
        work.write(
            "prometheus.yml",
            QStringLiteral(
                "global: {scrape_interval: 500ms, evaluation_interval: 500ms}\nrule_files: [rules.yml]\n"
                "alerting: {alertmanagers: [{static_configs: [{targets: ['127.0.0.1:%1']}]}]}\n"
                "scrape_configs: [{job_name: demo, static_configs: [{targets: ['127.0.0.1:%2', '127.0.0.1:%3']}]}]")
                .arg(ports[1])
                .arg(kept->port())
                .arg(killed->port())
                .toUtf8());
        work.write("alertmanager.yml",
                   QStringLiteral(
                       "route: {receiver: us, group_wait: 0s, group_interval: 1s}\n"
                       "receivers: [{name: us, webhook_configs: [{url: 'http://127.0.0.1:%1/', send_resolved: true}]}]")

                       .arg(ports[2])
                       .toUtf8());
        std::array<ChildProcess, 2> monitors;
        std::ranges::for_each(monitors, [&](QProcess& monitor) { monitor.setWorkingDirectory(work.path({})); });
        monitors[0].start("prometheus", {"--config.file=prometheus.yml", "--storage.tsdb.path=series",
                                         QStringLiteral("--web.listen-address=127.0.0.1:%1").arg(ports[0])});
        monitors[1].start("prometheus-alertmanager",
                          {"--config.file=alertmanager.yml", "--storage.path=alerts", "--cluster.listen-address=",
                           QStringLiteral("--web.listen-address=127.0.0.1:%1").arg(ports[1])});
        // Prometheus takes some seconds to find its targets.
        waitUntil([&] { return killed->stats()["scrapes"].toInt() > 0 && acceptsConnections(ports[1]); });

        const QString revive = QStringLiteral("%1 --http-port %2 & echo $! >revived")
                                   .arg(programPath("kneepoint-demo"))
                                   .arg(killed->port());
        // The polls have a rotation of their own. In the load's, their retries can fall in step with it, and so always
        // meet the dead replica.
        const Exit run = work.run(
            experiment(levels("40", "10s"),
                       httpByRate(balancer.url("/peer/api/health")) + "headers = { X-Test = 'load' }") +
            QStringLiteral("[[probe]]\nname = 'ready'\nkind = 'readiness'\nurl = '%1'\nidentity_key = 'port'\nretries "
                           "= 20\nretry_after = '20ms'\n[[probe]]\nkind = 'webhook'\nport = %2\n")
                .arg(balancer.url("/polled/api/health"))
                .arg(ports[2]) +
            actionAt("1s", "kill one", QStringLiteral("kill -9 %1").arg(killed->pid())) +
            actionAt("5s", "bring it back", revive) + "[hooks]\nafter_run = 'kill $(cat revived)'");
        const QString conclusion = run.json["conclusion"].toString();
        qInfo("%s", qPrintable(conclusion));
        QVERIFY2(conclusion.contains("after `kill one`, and recovered") && conclusion.contains("Alert ReplicaDown") &&
                     conclusion.contains("and resolved"),
                 qPrintable(conclusion));
        for (const QString kind : {"down", "recovered", "firing", "resolved"}) {
            QCOMPARE(eventsOf(run.json, kind).size(), 1);
        }
        VERIFY_NEAR(eventsOf(run.json, "recovered").first()["length_s"].toDouble(), 4, 1);
        const auto refused =
            static_cast<double>(balancer.takeLog().filter("502 HTTP/1.1 GET /peer/api/health load").size());
        QVERIFY(refused > 40);
        VERIFY_NEAR(loadOf(run.json)["failed_percent"].toDouble(), 100 * refused / 400, 1e-9);
        const QJsonValue polls = evidenceRows(run.json, "readiness").first();
        QVERIFY(polls["retried"].toInt() > 0 && polls["failed"] == 0);
        const QList<QJsonValue> responders = evidenceRows(run.json, "responders");
        QCOMPARE(responders.size(), 2);
        for (const QJsonValue& responder : responders) {
            QVERIFY(responder["responder"] != QString::number(killed->port()) ||
                    responder["longest_absence_s"].toDouble() > 3.9);
        }
    }

    void anOutageWithoutAnEndSaysSo() {
        const QJsonValue run =
            Workspace()
                .run(idle("1s") +
                     QStringLiteral("[[probe]]\nkind = 'readiness'\nurl = '%1'").arg(m_nginx.url("/broken")))
                .json;
        VERIFY_CONTAINS(run["conclusion"].toString(), "was not seen to recover");
        const QJsonValue polls = evidenceRows(run, "readiness").first();
        QVERIFY(polls["failed"].toInt() > 0 && polls["failed"] == polls["polls"] && polls["retried"] == 0);
    }

    void commandsKeepTheirOutputButNoSecret() {
        Workspace work;
        work.environment.insert("KEY", "planted");
        const Exit run = work.run(idle() + actionAt("0", "slow", "echo started; sleep 30") +
                                  "[hooks]\ntimeout = '1s'\nbefore_run = 'echo one; echo \"${env:KEY}\" >&2'");
        const QList<QJsonValue> commands = eventsOf(run.json, "command");
        QCOMPARE(commands[0]["output"], "one\n${env:KEY}");
        QCOMPARE(commands[1]["failure"], "did not end within 1 s");
        QCOMPARE(warningsOf(run.json).value(0), "Action `slow` did not end within 1 s: started");
        QVERIFY(!work.read("runs.db").contains("planted") && !work.read("runs.db-wal").contains("planted"));
    }

    void ctrlCEndsAnActionAndStillCleansUpAndChecks() {
        const Workspace work;
        const auto process = work.startRun(
            idle("1m") + actionAt("0", "long", "touch begun; sleep 60") + actionAt("30s", "late", "touch late") +
            checkNamed("tidy", "counts_restored", "command = 'ls fixture* 2>/dev/null | wc -l'") +
            "[hooks]\nbefore_run = 'touch fixture'\nafter_run = 'rm fixture'");
        waitUntil([&] { return QFile::exists(work.path("begun")); });
        kill(static_cast<pid_t>(process->processId()), SIGINT);
        const QJsonValue run = finish(*process).json;
        QCOMPARE(run["status"], "stopped");
        QCOMPARE(checksOf(run)["tidy"], true);
        QCOMPARE(eventsOf(run, "action").size(), 1);
    }

    void onlyWhatIsLoggedDuringTheRunIsSearched_data() {
        QTest::addColumn<QString>("during");
        QTest::addColumn<QJsonValue>("passed");
        QTest::newRow("clean") << "echo fine >>app.log; echo ERROR expected >>app.log" << QJsonValue(true);
        QTest::newRow("an error without a line end") << "printf ERROR >>app.log" << QJsonValue(false);
        QTest::newRow("before a rotation")
            << "echo ERROR >>app.log; mv app.log old; echo fine >app.log" << QJsonValue(false);
        QTest::newRow("after a rotation") << "mv app.log old; echo ERROR >app.log" << QJsonValue(false);
        QTest::newRow("emptied and refilled")
            << "echo ERROR at once, and then a good deal more >app.log" << QJsonValue(false);
    }

    void onlyWhatIsLoggedDuringTheRunIsSearched() {
        QFETCH(QString, during);
        QFETCH(QJsonValue, passed);
        const Workspace work;
        work.write("app.log", "ERROR of yesterday\n");
        const QJsonValue run =
            work.run(idle() + actionAt("0", "log", during) +
                     checkNamed("quiet", "log", "file = 'app.log'\npattern = 'ERROR'\nignore = 'expected'") +
                     checkNamed("no file", "log", "file = 'typo.log'\npattern = 'ERROR'") +
                     checkNamed("no command", "log", "command = 'false'\npattern = 'ERROR'"))
                .json;
        QCOMPARE(checksOf(run), (QMap<QString, QJsonValue>{{"quiet", passed}, {"no file", {}}, {"no command", {}}}));
    }

    void aSweepGivesOneRunForEachValue() {
        const Workspace work;
        const QString toml =
            idle() + checkNamed("scaled", "value", "command = 'cat replicas'\nexpect = '${n}'\nwhen = 'before_load'") +
            "[sweep]\nvariable = 'n'\nvalues = [2, 3, 4]\n[hooks]\nbefore_run = 'test ${n} = 5 || echo ${n} >replicas'";
        const Exit sweep = work.run(toml, {"--label", "may"});
        QCOMPARE(sweep.status, 0);
        QCOMPARE(sweep.json["runs"].toArray().size(), 3);
        QCOMPARE(sweep.json["runs"][2]["label"], "may n=4");
        QCOMPARE(sweep.json["runs"][1]["overrides"][0]["source"], "sweep");
        QCOMPARE(sweep.json["inputs"][0]["values"], QJsonValue(QJsonArray{"2", "3", "4"}));
        m_nginx.takeLog();
        const Exit unscaled = work.run(toml, {"--set", "n=5"});
        QCOMPARE(unscaled.status, 3);
        VERIFY_CONTAINS(unscaled.json["message"].toString(), "it is `4`, not `5`");
        QVERIFY(m_nginx.takeLog().isEmpty());
    }

    void theThirdStudyRunsAsShippedAndExportsItsEvidence() {
        const Workspace work;
        const QString file = work.write("study.toml", templateText("phoenix-study.toml").toUtf8());
        const Exit run =
            work.command({"run", file, "--json", "--set", "stages.duration=2s", "--set", "stages.warmup=1s"});
        QCOMPARE(warningsOf(run.json), QStringList());
        QCOMPARE(checksOf(run.json).values(), QList<QJsonValue>(4, true));
        const QStringList exportIt{"export", "1", "--format", "evidence", "--output", "kept"};
        QCOMPARE(work.command(exportIt).status, 0);
        VERIFY_CONTAINS(work.read("kept/checks.csv"), "rows were written for");
        VERIFY_CONTAINS(work.read("kept/inputs.csv"), "stages.duration,2s");
        QCOMPARE(work.read("kept/experiment.toml"), work.read("study.toml"));
        QCOMPARE(work.command(exportIt).status, 2);
        QCOMPARE(QDir(work.path({})).entryList({"kept*"}), QStringList{"kept"});

        const QString miscounted = work.read("study.toml").replace("demo_live_position_total", "demo_logins_total");
        QCOMPARE(checksOf(work.command({"run", work.write("study.toml", miscounted.toUtf8()), "--json", "--set",
                                        "stages.duration=2s"})
                              .json)["positions"],
                 false);
    }

    void aMissingEngineLeavesAGapAndAWarning() {
        const Workspace work;
        const Exit run = work.run(
            idle("1s") +
            QStringLiteral("[[probe]]\nkind = 'docker'\ncontainer = 'web'\nhost = '%1'").arg(work.path("none.sock")));
        QCOMPARE(run.json["status"], "finished");
        VERIFY_CONTAINS(warningsOf(run.json).value(0), "none.sock");
        QVERIFY(run.json["stages"][0]["probes"]["docker"]["cpu_cores_mean"].isNull());
    }
};

KNEEPOINT_SUITE(DrillTest);

} // namespace
} // namespace kneepoint::test

#include "drill_test.moc"
