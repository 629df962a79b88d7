#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"
#include <QJsonArray>
#include <QJsonObject>
#include <QStandardPaths>

namespace kneepoint::test {
namespace {

/// Faults that lie between phases, between steps or in what was not measured, where they could pass unseen.
class HiddenFaultTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    Nginx m_nginx;
    std::unique_ptr<CountingServer> m_node = CountingServer::node();

    [[nodiscard]] QString idle() const { return experiment(levels("1", "500ms"), httpByRate(m_nginx.url("/ok"))); }

private slots:
    void aStreamThatOutlastsTheWarmupIsMeasured() {
        const auto stream = [&](const QString& path) {
            return loadOf(
                m_work
                    .run(experiment(levels("3") + "warmup = '100ms'",
                                    workloadAt("sse", m_node->url(path)) + "server_ends = true\nreconnect = false"))
                    .json);
        };
        QCOMPARE(stream("/stream/reset")["drops"], 3);
        const QJsonValue healthy = stream("/sse/steady");
        QCOMPARE(healthy["connected"], 3);
        QCOMPARE(healthy["failed_percent"], 0);
    }

    void aLastingSocketThatIsCutCounts() {
        const QJsonValue load = loadOf(
            m_work
                .run(experiment(levels("2"), workloadAt("journey", m_node->url()) +
                                                 "think_time = '50ms'\n[[workload.step]]\nkind = 'websocket'\nurl = "
                                                 "'/fault/reset'\nonce = true\n[[workload.step]]\nurl = '/stats'"))
                .json);
        QVERIFY(load["disconnect_percent"].toDouble() >= 50);
    }

    void openingMessagesAreNoLatencyAndATrialWaitsForWhatItExpects() {
        const QJsonValue load =
            loadOf(m_work
                       .run(experiment(levels("20"), workloadAt("websocket", m_node->url("/echo")) +
                                                         "[[workload.message]]\nsend = 'login'\nonce = "
                                                         "true\n[[workload.message]]\nsend = 'slow'\npause = '5s'"))
                       .json);
        QVERIFY(load["by_step"]["message 1"]["latency_ms"]["p50"].toDouble(40) < 40 &&
                load["latency_ms"]["min"].toDouble() >= 45);
        const Exit trial = m_work.command(
            {"try",
             m_work.write("never.toml",
                          "name = 'n'\n" +
                              experiment(levels("1"), workloadAt("websocket", m_node->url("/slow")) +
                                                          "timeout = '1500ms'\n[[workload.message]]\nexpect = 'never'")
                                  .toUtf8())});
        QCOMPARE(trial.status, 3);
    }

    void k6InventsNoRequestAndHidesNoHang() {
        if (QStandardPaths::findExecutable("k6").isEmpty()) {
            QSKIP("k6 is not on PATH.");
        }
        const auto run = [&](const QString& body) {
            m_work.write("script.js",
                         "import http from 'k6/http'; import { sleep } from 'k6'; export default function () { " +
                             body.arg(m_nginx.url("")).toUtf8() + " }");
            return m_work.run(experiment(levels("2"), "kind = 'k6'\nscript = 'script.js'\nfinish_within = '1s'")).json;
        };
        m_nginx.takeLog();
        const QJsonValue thrown = run("http.get('%1/ok'); sleep(0.3); missing();");
        QCOMPARE(loadOf(thrown)["requests"].toInt() + loadOf(thrown)["warmup_requests"].toInt(),
                 m_nginx.takeLog().size());
        const QJsonValue hung = run("http.get('%1/ok'); http.get('%1/stuck');");
        QCOMPARE(loadOf(hung)["journeys_unfinished"], 2);
        QCOMPARE(hung["stages"][0]["verdict"], "invalid");
    }

    void aCheckThatMeasuredNothingIsNeitherAPassNorAKnee() {
        const QJsonValue run =
            m_work
                .run(idle() +
                     checkNamed("broken", "value", "command = 'no-such-tool'\nexpect = 1\nwhen = 'after_stage'") +
                     checkNamed("empty", "counts_restored", "command = 'true'") +
                     checkNamed("silent", "log", "command = 'true'\npattern = 'x'") +
                     checkNamed("quiet", "log", "command = 'true'\npattern = 'x'\nmay_be_empty = true"))
                .json;
        QCOMPARE(checksOf(run),
                 (QMap<QString, QJsonValue>{{"broken", {}}, {"empty", {}}, {"silent", {}}, {"quiet", true}}));
        QCOMPARE(run["stages"][0]["verdict"], "invalid");
        QVERIFY(run["knee"].isNull());
    }

    void aShareIsCheckedOverItsStage() {
        const QJsonValue run =
            m_work
                .run(experiment(levels("1", "2s"), httpByRate(m_nginx.url("/ok"))) +
                     QStringLiteral("[[probe]]\nkind = 'readiness'\nurl = '%1'").arg(m_nginx.url("/broken")) +
                     checkNamed("ready", "value",
                                "probe = 'readiness'\nseries = 'ready_percent'\nexpect = 100\nwhen = 'after_stage'"))
                .json;
        QCOMPARE(run["stages"][0]["checks"][0]["evidence"], "it is `0`, not `100`");
    }

    void hooksLeakNoSecretAndWarnOfSingleQuotes() {
        Workspace work;
        work.environment.insert("DB_PASSWORD", "planted-value");
        const Exit run = work.run(idle() + "[variables]\npool = 10\n[hooks]\nbefore_run = \"echo $DB_PASSWORD "
                                           "'size=${pool}'\"\nafter_run = \"sh -c 'echo ${pool}'\"");
        QVERIFY(!run.out.contains("planted"));
        QCOMPARE(warningsOf(run.json).size(), 1);
        VERIFY_CONTAINS(warningsOf(run.json).value(0), "`hooks.before_run` has a variable in single quotes");

        work.environment.insert("KEY", "a|b/planted+x=");
        QVERIFY(!work.command({"try",
                               work.write(
                                   "key.toml",
                                   "name = 'n'\n" +
                                       experiment(levels("1"), httpByRate(m_nginx.url("/ok?k=${env:KEY}"))).toUtf8())})
                     .out.contains("planted"));
    }
};

KNEEPOINT_SUITE(HiddenFaultTest);

} // namespace
} // namespace kneepoint::test

#include "hidden_fault_test.moc"
