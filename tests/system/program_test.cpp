#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStandardPaths>

namespace kneepoint::test {
namespace {

bool hasK6() {
    return !QStandardPaths::findExecutable("k6").isEmpty();
}

class ProgramTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    Nginx m_nginx;

    [[nodiscard]] Exit k6(const QString& stages, const QString& script, const QString& more = {},
                          const QString& moreEnvironment = {}) const {
        m_work.write("script.js", "import http from 'k6/http'; import { check, sleep } from 'k6';\n" + script.toUtf8());
        return m_work.run(
            experiment(stages, QStringLiteral("kind = 'k6'\nscript = 'script.js'\nenv = { BASE = '%1'%2 }\n")
                                       .arg(m_nginx.url(""), moreEnvironment) +
                                   more));
    }

private slots:
    void init() {
        m_nginx.takeLog();
        if (QByteArray(QTest::currentTestFunction()).startsWith("k6") && !hasK6()) {
            QSKIP("k6 is not on PATH.");
        }
    }

    void k6RunsAScriptWithScenariosFilesAndGrpcAndNamesWhatItSetsAside() {
        ChildProcess greeter;
        startPeer(greeter, "greeter.cjs");
        QVERIFY(greeter.waitForReadyRead());
        QFile::copy(dataFile("greeter.proto"), m_work.path("greeter.proto"));
        m_work.write("name.txt", "Ann");
        const Exit run = k6(levels("4"), R"(
            import { group } from 'k6';
            import grpc from 'k6/net/grpc';
            import { open as openFile } from 'k6/experimental/fs';
            const buffer = new Uint8Array(3);
            const file = await openFile('./name.txt');
            const client = new grpc.Client();
            client.load(['.'], 'greeter.proto');
            export const options = { scenarios: {
                greeting: { executor: 'constant-vus', duration: '1h', exec: 'greet', env: { TITLE: 'Dr' } },
                reports: { executor: 'constant-vus', duration: '1h', exec: 'report' } } };
            export function report() { http.get(__ENV.BASE + '/ok/report'); }
            export async function greet() {
                if (__ITER === 0) {
                    await file.read(buffer);
                    client.connect(__ENV.GREETER, { plaintext: true });
                }
                client.invoke('shop.Greeter/Greet', { name: `${__ENV.TITLE} ${String.fromCharCode(...buffer)} ${__VU}` });
                group('setup payment', () => http.get(__ENV.BASE + '/broken'));
                sleep(2);
            })",
                            "workers = 2", ", GREETER = '127.0.0.1:" + greeter.readLine().trimmed() + '\'');
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        greeter.waitForReadyRead();
        QStringList greeted = QString(greeter.readAll()).split('\n', Qt::SkipEmptyParts);
        greeted.sort();
        QCOMPARE(greeted.join(", "), "Dr Ann 1, Dr Ann 2, Dr Ann 3, Dr Ann 4");
        QCOMPARE(loadOf(run.json)["requests"], 8);
        QCOMPARE(loadOf(run.json)["failed_percent"], 50);
        VERIFY_CONTAINS(warningsOf(run.json).value(0), "scenario `greeting`. Set aside: reports.");
    }

    void k6RunsAtTheStagesLevelAndItsCountsEqualTheAccessLog() {
        m_work.write("path.txt", "/slow");
        const Exit run = k6(levels("40", "2s") + "warmup = '1s'", R"(
            export const options = { vus: 500, stages: [{ duration: '1h', target: 900 }], thresholds: { http_reqs: ['count < 1'] } };
            const path = open('./path.txt');
            export function setup() { sleep(1); http.get(__ENV.BASE + '/ok/setup'); return { word: 'given' }; }
            export default function (data) { http.get(__ENV.BASE + path, { headers: { 'X-Test': data.word }, tags: { name: 'slow' } }); }
            export function teardown() { http.get(__ENV.BASE + '/ok/teardown'); })",
                            "mode = 'rate'\nmax_users = 20\nworkers = 2");
        const QJsonValue load = loadOf(run.json);
        const QStringList log = m_nginx.takeLog();
        QCOMPARE(run.status, 0);
        QCOMPARE(load["requests"].toInt() + load["warmup_requests"].toInt(), log.filter("/slow given").size());
        QCOMPARE(log.filter("teardown").size(), 2);
        VERIFY_NEAR(load["requests"].toDouble(), 80, 3);
        VERIFY_NEAR(load["throughput"].toDouble(), 40, 1.6);
        QVERIFY(load["by_step"]["slow"]["latency_ms"]["p50"].toDouble() >= 49);
    }

    void k6FailuresKeepTheirKinds() {
        const QJsonValue load = loadOf(k6(levels("2"), R"(export default function () {
            check(http.get(__ENV.BASE + '/broken'), { 'is up': (reply) => reply.status === 200, 'answers': () => true });
            http.get(__ENV.BASE + '/dropped'); http.get(__ENV.BASE + '/ok'); http.get(__ENV.BASE + '/ok'); sleep(0.6); })")
                                           .json);
        QCOMPARE(load["non_2xx_percent"], 25);
        QCOMPARE(load["failures"]["closed"], 4);
        QCOMPARE(load["failed_percent"], 50);
        QCOMPARE(load["failed_check_percent"], 50);
        QCOMPARE(load["failure_details"]["check"], "is up");
    }

    void k6ScriptsThatThrowAreNoSuccess() {
        const QJsonValue load = loadOf(
            k6(levels("1"), "export default function () { http.get(__ENV.BASE + '/ok'); sleep(0.2); missing(); }")
                .json);
        QCOMPARE(load["failed_journey_percent"], 100);
        VERIFY_CONTAINS(load["failure_details"]["script"].toString(), "missing is not defined");
        const Exit broken = k6(levels("1"), "export function other() {}");
        QCOMPARE(broken.status, 3);
        VERIFY_CONTAINS(broken.errors, "exports no function `default`");
    }

    void aMissingK6IsNamed() {
        Workspace work;
        work.environment.insert("PATH", work.path({}));
        work.write("script.js", "");
        VERIFY_CONTAINS(work.run(experiment(levels("1"), "kind = 'k6'\nscript = 'script.js'")).errors,
                        "`k6` is not on PATH");
    }

    void theExampleProgramsCountsEqualTheAccessLog() {
        const QString text = templateText("demo-command.toml").replace("${demo_http}/api/health", m_nginx.url("/slow"));
        const Exit run =
            m_work.command({"run", m_work.write("own.toml", text.toUtf8()), "--json", "--set", "stages.levels=5",
                            "--set", "stages.duration=2s", "--set", "workload.python.workers=2"});
        const QJsonValue load = run.json["stages"][0]["workloads"]["python"];
        QCOMPARE(load["requests"], 10);
        QCOMPARE(m_nginx.takeLog().size(), 10);
        QVERIFY(load["latency_ms"]["p50"].toDouble() >= 49);
    }

    void aProgramThatBreaksTheProtocolFailsTheRun() {
        const Exit run = m_work.run(experiment(levels("1"), "kind = 'command'\ncommand = 'echo hello'"));
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.errors, "not a frame: hello");
    }

    void anOptionalWorkloadWithoutItsSecretIsSkippedAndTheRunSaysSo() {
        const QString toml = experiment(levels("1", "500ms"), httpByRate(m_nginx.url("/ok"))) +
                             "[[workload]]\nname = 'private'\noptional = true\n" +
                             httpByRate(m_nginx.url("/ok/private")) + "headers = { X-Test = '${env:PRIVATE_KEY}' }";
        Workspace work;
        QCOMPARE(work.run(toml).status, 0);
        const QJsonValue stored = work.command({"show", "1", "--json"}).json;
        VERIFY_CONTAINS(warningsOf(stored).value(0), "`private` is skipped, because the environment lacks PRIVATE_KEY");
        QCOMPARE(stored["outline"]["skipped_workloads"][0], "private");
        QCOMPARE(m_nginx.takeLog().size(), 1);
        work.environment.insert("PRIVATE_KEY", "here");
        QCOMPARE(warningsOf(work.run(toml).json), QStringList());
        QCOMPARE(m_nginx.takeLog().filter("/ok/private here").size(), 1);
    }

    void aPastedCommandSendsWhatCurlWould() {
        const QString command =
            QStringLiteral(
                "curl '%1' -X PUT -H 'X-Test: Bearer abc123' --data-raw $'{\"password\":\"it\\'s\",\"n\":\"${1}\"}'")
                .arg(m_nginx.url("/echo"));
        Workspace work;
        const Exit draft =
            work.command({"draft", work.write("curl.txt", command.toUtf8()), "--output", "drafted.toml"});
        VERIFY_CONTAINS(draft.errors, "set LOAD_BEARER_TOKEN, LOAD_PASSWORD");
        QVERIFY(!work.read("drafted.toml").contains("abc123"));
        work.environment.insert("LOAD_BEARER_TOKEN", "abc123");
        work.environment.insert("LOAD_PASSWORD", "it's");
        QCOMPARE(work.command({"try", "drafted.toml"}).status, 0);
        QCOMPARE(m_nginx.takeLog(),
                 QStringList{
                     R"(200 HTTP/1.1 PUT /echo Bearer abc123 {\x22password\x22:\x22it's\x22,\x22n\x22:\x22${1}\x22})"});
    }
};

KNEEPOINT_SUITE(ProgramTest);

} // namespace
} // namespace kneepoint::test

#include "program_test.moc"
