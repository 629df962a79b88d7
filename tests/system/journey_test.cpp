#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>

namespace kneepoint::test {
namespace {

QString journeyAt(const QString& url) {
    return workloadAt("journey", url);
}

QString step(const QString& name, const QString& lines) {
    return QStringLiteral("[[workload.step]]\nname = '%1'\n%2\n").arg(name, lines);
}

int inAll(const QJsonValue& figures) {
    return figures["requests"].toInt() + figures["warmup_requests"].toInt();
}

class JourneyTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    std::unique_ptr<CountingServer> m_node = CountingServer::node();
    Nginx m_nginx{{m_node->port()}};

    [[nodiscard]] QJsonValue load(const QString& stages, const QString& workload) const {
        const Exit run = m_work.run(experiment(stages, workload));
        return run.status == 0 ? loadOf(run.json) : throw Error(run.errors);
    }

private slots:
    void init() { m_nginx.takeLog(); }

    void theThirdStudysCountsEqualTheServers() {
        const auto demo = CountingServer::demo();
        const Exit run = m_work.command({"run", m_work.write("study.toml", templateText("phoenix-study.toml").toUtf8()),
                                         "--json", "--set", "base=" + demo->url(), "--set", "stages.duration=6s"});
        const QJsonValue all = run.json["stages"][0]["workloads"];
        const QJsonValue stats = demo->stats();
        const QJsonValue steps = all["tracking"]["by_step"];
        for (const auto& [name, level] : {std::pair{"pages", 40}, {"sockets", 40}, {"tracking", 8}}) {
            QCOMPARE(all[name]["level"], level);
            QCOMPARE(all[name]["failed_percent"], 0);
        }
        QCOMPARE(stats["logins"], 8);
        QCOMPARE(steps["log in"]["requests"], 8);
        QCOMPARE(inAll(all["pages"]), stats["pages"].toInt());
        QCOMPARE(all["sockets"]["heartbeats"], stats["heartbeats"]);
        QCOMPARE(all["sockets"]["connections_opened"].toInt() + inAll(steps["join"]), stats["sockets"].toInt());
        QCOMPARE(inAll(steps["chat"]), stats["live_chat"].toInt());
        QCOMPARE(all["tracking"]["journeys_completed"], stats["live_position"]);
        QVERIFY(stats["live_chat"].toInt() > 40 && stats["heartbeats"].toInt() > 100);
        // Forty users take three steps and then think for 100 ms.
        VERIFY_BETWEEN(all["pages"]["throughput"].toDouble(), 600, 1201);
        qInfo("%d pages, %d heartbeats, %d chat messages", stats["pages"].toInt(), stats["heartbeats"].toInt(),
              stats["live_chat"].toInt());
    }

    void aTrialHidesAnAccountsPassword() {
        m_work.write("secret.csv", "name,password\nann,planted-value\n");
        const QString toml =
            experiment(levels("1"), journeyAt(m_nginx.url("")) + "accounts = 'secret.csv'\n" +
                                        step("in", "url = '/echo'\nform = { n = '{{name}}', p = '{{password}}' }"));
        const Exit trial = m_work.command({"try", m_work.write("secret.toml", "name = 'n'\n" + toml.toUtf8())});
        VERIFY_CONTAINS(m_nginx.takeLog().last(), "p=planted-value");
        VERIFY_CONTAINS(trial.out, "n=ann");
        QVERIFY(!trial.out.contains("planted"));
    }

    void eachUserHasItsOwnAccountAndCookiesOverHttp2() {
        m_work.write("accounts.csv", "Name\nann\nbob\ncy\ndee\n");
        const QJsonValue figures = load(
            levels("4"),
            journeyAt(m_nginx.tlsUrl("localhost", "")) +
                QStringLiteral(
                    "http_version = '2'\nca_file = '%1'\naccounts = 'accounts.csv'\nworkers = 2\nthink_time = '50ms'\n")
                    .arg(m_nginx.certificate()) +
                step("in", "url = '/signin?name={{name}}'\nonce = true") +
                step("page", "url = '/account'\nextract = { who = 'header: X-User', link = 'html: a#next@href', jar = "
                             "'cookie: user', word = 'regex: Hello (\\w+)' }\nexpect_values = { who = '{{name}}', jar "
                             "= '{{name}}', word = '{{name}}' }") +
                step("link", "url = '{{link}}'\nexpect_body = 'Hello {{name}}'"));
        const QStringList log = m_nginx.takeLog();
        QCOMPARE(figures["failed_percent"], 0);
        QCOMPARE(log.filter("303 HTTP/2.0 GET /signin").size(), 4);
        // Each sign-in is a chain of two.
        QCOMPARE(inAll(figures) + 4, log.filter("HTTP/2.0").size());
        for (const QString name : {"ann", "bob", "cy", "dee"}) {
            QVERIFY(log.filter("/account/" + name).size() > 3);
        }
    }

    void aSocketCarriesTheUsersCookiesAndValues() {
        const QJsonValue figures = load(
            levels("2"), journeyAt(m_nginx.tlsUrl("localhost", "")) + "verify_tls = false\nthink_time = '100ms'\n" +
                             step("in", "url = '/signin?name=u{{$user}}'\nonce = true") +
                             step("open", "kind = 'websocket'\nurl = '/peer/echo'\nonce = true") +
                             step("say", "kind = 'message'\nsend = '{\"n\": {{$iteration}}}'\nextract = { n = 'json: "
                                         "n' }\nexpect_values = { n = '{{$iteration}}' }"));
        const QJsonValue stats = m_node->stats();
        QCOMPARE(figures["failed_percent"], 0);
        QCOMPARE(figures["messages_sent"], stats["messages"]);
        QCOMPARE(figures["close_codes"]["1000"], 2);
        QVERIFY(stats["users"].toArray().contains("user=u1") && stats["users"].toArray().contains("user=u2"));
    }

    void valuesStayValues() {
        m_work.write("odd.csv", "text\n\"a \"\"b\"\" &c=\\d\r\nX-Test: é/?\"\n");
        const QJsonValue figures =
            load(levels("1", "500ms"),
                 journeyAt(m_nginx.url("")) + "accounts = 'odd.csv'\nthink_time = '1s'\n" +
                     step("json", "url = '/peer/echo'\nbody = '{\"t\": \"{{text}}\"}'\nextract = { back = 'json: t' "
                                  "}\nexpect_values = { back = '{{text}}' }") +
                     step("form",
                          "url = '/echo?q={{text}}'\nform = { t = '{{text}}' }\nheaders = { X-Other = '{{text}}' }"));
        QCOMPARE(figures["journeys_completed"], 1);
        QCOMPARE(m_nginx.takeLog().last(),
                 "200 HTTP/1.1 POST /echo - t=a+%22b%22+%26c%3D%5Cd%0AX-Test%3A+%C3%A9%2F%3F");
    }

    void aRateKeepsItsScheduleAndItsMix() {
        const QJsonValue figures =
            load(levels("100", "2s"), journeyAt(m_nginx.url("")) + "mode = 'rate'\nweights = { a = 3 }\n" +
                                          step("both", "url = '/slow'") + step("a", "url = '/ok/a'\njourney = 'a'") +
                                          step("b", "url = '/ok/b'\njourney = 'b'"));
        const QStringList log = m_nginx.takeLog();
        QCOMPARE(figures["journeys_completed"], 200);
        QCOMPARE(log.filter("/ok/a").size(), 150);
        QCOMPARE(figures["by_journey"]["b"]["requests"], 50);
        QCOMPARE(inAll(figures), log.size());
        QVERIFY(figures["journey_ms"]["p50"].toDouble() >= 49);
    }

    void arrivalsThatFindNoUserWaitAndAreCounted() {
        const QJsonValue figures =
            load(levels("100"), journeyAt(m_nginx.url("")) + "mode = 'rate'\nmax_users = 1\ntimeout = '500ms'\n" +
                                    step("slow", "url = '/slow'"));
        QCOMPARE(figures["requests"], 100);
        QVERIFY(figures["failures"]["unsent"].toInt() + figures["failures"]["timeout"].toInt() > 30);
        QVERIFY(figures["latency_ms"]["p95"].toDouble() > 300);
    }

    void aFailedStepEndsTheJourneyAndBreaksTheLimit() {
        QString steps;
        for (int number = 0; number < 19; ++number) {
            steps += step(QString::number(number), "url = '/ok'");
        }
        steps += step("token", "url = '/ok'\nextract = { token = 'json: token' }") +
                 step("never", "url = '/broken/{{token}}'");
        const QJsonValue stage = m_work
                                     .runUndisturbed(experiment(levels("1"), journeyAt(m_nginx.url("")) + steps) +
                                                     "[limits]\nerror_percent = 10")
                                     .json["stages"][0];
        // One request in twenty fails.
        VERIFY_NEAR(stage["workloads"]["load"]["failed_percent"].toDouble(), 5, 0.5);
        QCOMPARE(stage["verdict"], "degraded");
        QVERIFY(stage["reasons"].toArray().contains(
            "`token` failed 100 % of the time: the reply has no value for `token`"));
        QCOMPARE(m_nginx.takeLog().filter("/broken").size(), 0);
    }

    void aJourneyCutShortIsNeitherASuccessNorAFailure() {
        const QJsonValue figures =
            load(levels("1", "500ms"), journeyAt(m_nginx.url("")) + "finish_within = '1s'\n" +
                                           step("a", "url = '/ok'\nthink_time = '1m'") + step("b", "url = '/ok'"));
        QCOMPARE(figures["journeys_unfinished"], 1);
        QVERIFY(figures["failed_journey_percent"].isNull());
    }

    void faultsAreCountedByCause_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("cause");
        QTest::newRow("endless and read") << "url = '/endless'\nextract = { a = 'json: a' }"
                                          << "too_large";
        QTest::newRow("endless") << "url = '/endless'"
                                 << "timeout";
        QTest::newRow("drip") << "url = '/drip'"
                              << "timeout";
        QTest::newRow("reset") << "url = '/reset'"
                               << "closed";
    }

    void faultsAreCountedByCause() {
        QFETCH(QString, lines);
        QFETCH(QString, cause);
        const QJsonValue run =
            m_work.run(experiment(levels("3"), journeyAt(m_node->url()) + "timeout = '600ms'\n" + step("bad", lines)))
                .json;
        QCOMPARE(loadOf(run)["failures"], QJsonValue(QJsonObject{{cause, loadOf(run)["requests"]}}));
        VERIFY_BETWEEN(run["stages"][0]["probes"]["workers"]["memory_mib_max"].toDouble(), 5, 100);
    }

    void aPackedReplyIsRead() {
        QCOMPARE(load(levels("1", "500ms"),
                      journeyAt(m_node->url()) + "think_time = '1s'\nheaders = { Accept-Encoding = 'gzip' }\n" +
                          step("a", "url = '/packed'\nextract = { id = 'json: id' }\nexpect_values = { id = 7 }"))
                     ["journeys_completed"],
                 1);
    }

    void aLinkCannotLeadToAnotherHost() {
        const QJsonValue figures =
            load(levels("1", "500ms"), journeyAt(m_nginx.url("")) +
                                           step("a", "url = '/elsewhere'\nfollow_redirects = false\nexpect_status = "
                                                     "[302]\nextract = { to = 'header: Location' }") +
                                           step("b", "url = '{{to}}'"));
        VERIFY_CONTAINS(figures["by_step"]["b"]["failure"].toString(), "localhost is not in `redirect_hosts`");
        QCOMPARE(m_nginx.takeLog().filter("/ok").size(), 0);
    }

    void stopEndsEveryKindAtOnce() {
        const QString toml =
            experiment(levels("5", "1m"), journeyAt(m_nginx.url("")) + step("stuck", "url = '/stuck'")) +
            "[[workload]]\n" + workloadAt("sse", m_node->url("/sse")) + "[[workload]]\n" +
            workloadAt("websocket", m_node->url("/deaf")) + "[[workload.message]]\nsend = 'x'\npause = '0'";
        const auto process = m_work.startRun(toml);
        waitUntil([&] { return m_work.command({"list", "--json"}).json[0]["status"] == "running"; });
        QTest::qWait(2000);
        kill(static_cast<pid_t>(process->processId()), SIGINT);
        const QJsonValue run = finish(*process).json;
        QCOMPARE(run["status"], "stopped");
        QCOMPARE(loadOf(run)["failures"]["unanswered"], 5);
        QCOMPARE(run["stages"][0]["workloads"]["websocket"]["failures"]["unanswered"], 5);
    }

    void aTrialShowsEverythingButSecrets() {
        Workspace work;
        work.environment.insert("TOKEN", "planted-token");
        const QString file =
            work.write("try.toml", templateText("demo-journey.toml")
                                       .replace("max_users", "headers = { X-Key = '${env:TOKEN}' }\nmax_users")
                                       .toUtf8());
        const Exit trial = work.command({"try", file});
        QCOMPARE(trial.status, 0);
        for (const QString part :
             {"→ POST /login HTTP/1.1", "← HTTP/1.1 302", "✓ {{csrf}} is ", "email=user1%40example.test",
              "Tracking user1", "X-Key: ${env:TOKEN}", "pricing", "✓ {{key}} is "}) {
            VERIFY_CONTAINS(trial.out, part);
        }
        QVERIFY(!trial.out.contains("planted") && !trial.out.contains("demo-1") &&
                !trial.out.contains("session=user1"));
        QCOMPARE(trial.out.count("POST /api/work"), 1);
        QCOMPARE(work.command({"list", "--json"}).json, QJsonValue(QJsonArray()));
        QCOMPARE(
            work.command({"try", work.write("bad.toml", work.read("try.toml").replace("Tracking", "Other").toUtf8())})
                .status,
            3);
    }
};

KNEEPOINT_SUITE(JourneyTest);

} // namespace
} // namespace kneepoint::test

#include "journey_test.moc"
