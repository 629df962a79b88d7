#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QStandardPaths>

namespace kneepoint::test {
namespace {

QList<int> eachStage(const Exit& run, const QString& key, const QString& workload = "load") {
    QList<int> values;
    for (const QJsonValue stage : run.json["stages"].toArray()) {
        values << stage["workloads"][workload][key].toInt();
    }
    return values;
}

int requestsInAll(const Exit& run) {
    const QList<int> counts = eachStage(run, "requests") + eachStage(run, "warmup_requests");
    return std::reduce(counts.begin(), counts.end());
}

qsizetype connectionsIn(const QStringList& timedLog) {
    QSet<QString> connections;
    for (const QString& line : timedLog) {
        connections << line.section(' ', 1);
    }
    return connections.size();
}

/// Profiles against real servers. `profile-bench` measures how exactly they keep time.
class ProfileLoadTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;
    Workspace m_work;

private slots:
    void init() { m_nginx.takeLog(); }

    void requestsCountForTheStageInWhichTheyWereDue() {
        // Replies take 50 ms, so some of each stage's come in the next.
        const Exit run = m_work.run(
            experiment(profile("60 1s, 300 ramp=1s 1s, 90 2s"), httpByRate(m_nginx.url("/slow")) + "workers = 3\n") +
            probeOf(m_nginx.pid()));
        QCOMPARE(run.status, 0);
        QCOMPARE(eachStage(run, "requests"), (QList{60, 300, 180}));
        QCOMPARE(requestsInAll(run), 720);
        QCOMPARE(m_nginx.takeLog().size(), 720);
        QVERIFY(run.json["stages"][2]["probes"]["server"]["cpu_cores_mean"].isDouble());
        QVERIFY(!run.json["stages"][2]["recovery_s"].isUndefined());
    }

    void connectionsCarryOnAndOnlyNewUsersOpenOne() {
        const Exit run = m_work.run(experiment(profile("4 1s, 10 1s, 2 1s"), httpByConnections(m_nginx.url("/timed")) +
                                                                                 "workers = 3\nthink_time = '20ms'"));
        const QStringList log = m_nginx.takeLog();
        QCOMPARE(log.size(), requestsInAll(run));
        QCOMPARE(connectionsIn(log), 10);
        QCOMPARE(connectionsIn(log.last(20)), 2);
    }

    void usersLogInOnceHoweverOftenTheyComeAndGo() {
        const Exit run = m_work.run(
            experiment(profile("2 1s, 6 1s, 1 1s, 6 1s"), workloadAt("journey", m_nginx.url("")) +
                                                              "think_time = '50ms'\nworkers = 2\n"
                                                              "[[workload.step]]\nurl = '/signin?name=a'\nonce = "
                                                              "true\nfollow_redirects = false\nexpect_status = [303]\n"
                                                              "[[workload.step]]\nurl = '/ok'"));
        const QStringList log = m_nginx.takeLog();
        QCOMPARE(run.status, 0);
        QCOMPARE(log.filter("/signin").size(), 6);
        QCOMPARE(log.size(), requestsInAll(run));
    }

    void randomArrivalsAreTheSameInEveryRun() {
        const QString toml =
            experiment(profile("200 1s, 400 1s"), httpByRate(m_nginx.url("/ok")) + "arrivals = 'poisson'\nworkers = 2");
        const Exit first = m_work.run(toml);
        QCOMPARE(m_nginx.takeLog().size(), requestsInAll(first));
        VERIFY_NEAR(requestsInAll(first), 600, 75);
        QVERIFY(eachStage(first, "requests") != (QList{200, 400}));
        QCOMPARE(eachStage(m_work.run(toml), "requests"), eachStage(first, "requests"));
    }

    void streamsCarryOnAndComeBackFromAStorm_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("path");
        QTest::newRow("sse") << "sse"
                             << "/events";
        QTest::newRow("websocket") << "websocket"
                                   << "/ws";
    }

    void streamsCarryOnAndComeBackFromAStorm() {
        QFETCH(QString, kind);
        QFETCH(QString, path);
        const auto demo = CountingServer::demo();
        const Exit run = m_work.run(experiment(profile("10 1s, 40 2s, 40 2s reconnect, 15 2s"),
                                               workloadAt(kind, demo->url(path)) + "workers = 3\n") +
                                    "[limits]\nerror_percent = 1");
        QCOMPARE(eachStage(run, "connections_opened"), (QList{10, 30, 40, 0}));
        QCOMPARE(demo->stats()["requests"], 80);
        QCOMPARE(eachStage(run, "connected"), (QList{10, 40, 40, 15}));
        QCOMPARE(eachStage(run, "drops"), (QList{0, 0, 0, 0}));
        QCOMPARE(loadOf(run.json, 3)["failed_percent"], 0);
        const QJsonValue storm = loadOf(run.json, 2);
        QCOMPARE(storm["storm_back"], 40);
        VERIFY_BETWEEN(storm["back_95_s"].toDouble(), storm["back_50_s"].toDouble(1), storm["back_100_s"].toDouble());
        VERIFY_CONTAINS(run.json["conclusion"].toString(), "After 40 dropped at once, 50 % were back in");
    }

    void clientsWhoCannotComeBackAreNamed() {
        const auto demo = CountingServer::demo();
        const Exit run =
            m_work.run(experiment(profile("10 2s, 10 1s reconnect"), workloadAt("sse", demo->url("/events"))) +
                       actionAt("1s", "stop the server", "kill " + QString::number(demo->pid())));
        QVERIFY(loadOf(run.json, 1)["back_50_s"].isNull());
        VERIFY_CONTAINS(run.json["conclusion"].toString(), "After 10 dropped at once, only 0 came back.");
    }

    void aRoomGrowsAndShrinksWithoutInventingLoss() {
        const Exit run = m_work.run("[demo]\ncpu_cores = 1\n" +
                                    experiment(profile("2 2s, 4 2s, 3 2s"),
                                               "kind = 'rtp'\nrelay = '${demo_relay}'\nvideo_kbps = 0\nworkers = 2"));
        QCOMPARE(eachStage(run, "tracks_received"), (QList{4, 16, 9}));
        QCOMPARE(eachStage(run, "tracks_expected"), (QList{4, 16, 9}));
        QCOMPARE(eachStage(run, "packets_lost"), (QList{0, 0, 0}));
        QCOMPARE(loadOf(run.json, 2)["packets_expected"], 9 * 50 * 2);
    }

    void k6GetsTheSameShape() {
        if (QStandardPaths::findExecutable("k6").isEmpty()) {
            QSKIP("k6 is not on PATH");
        }
        const QString script = m_work.write(
            "shape.js", QString("import http from 'k6/http';\nexport default function () { http.get('%1'); }")
                            .arg(m_nginx.url("/ok"))
                            .toUtf8());
        const Exit run = m_work.run(experiment(profile("10 2s, 50 ramp=1s 2s, 20 2s"),
                                               "kind = 'k6'\nmode = 'rate'\nscript = '" + script + '\''));
        QCOMPARE(m_nginx.takeLog().size(), requestsInAll(run));
        VERIFY_NEAR(requestsInAll(run), 20 + 30 + 100 + 40, 2);
        VERIFY_NEAR(eachStage(run, "requests").value(1), 100, 15);
    }
};

KNEEPOINT_SUITE(ProfileLoadTest);

} // namespace
} // namespace kneepoint::test

#include "profile_load_test.moc"
