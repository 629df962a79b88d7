#include "core/analysis/findings.h"
#include "core/import/import.h"
#include "core/sizing/sizing.h"
#include "tests/support/runs.h"
#include "tests/support/simulated_run.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QTimeZone>
#include <queue>

namespace kneepoint::test {
namespace {

/// Times are seconds from the start of the test.
struct Logged {
    double begun;
    double ended;
    int users;
};

constexpr double epoch = 1'700'000'000.25;

/// Users who each think for 100 ms, against a server that serves 200 a second. It is full at 21 of them.
QList<Logged> usersTest(const std::function<int(double)>& usersAt, double seconds) {
    QList<Logged> log;
    Lane server;
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> turns;
    for (int user = 0; user < 100; ++user) {
        turns.emplace(user / 1000.0, user);
    }
    for (; turns.top().first < seconds; turns.pop()) {
        const auto [now, user] = turns.top();
        if (user < usersAt(now)) {
            log.append({now, server.serve(now, 200), usersAt(now)});
        }
        turns.emplace((user < usersAt(now) ? log.last().ended : now) + 0.1, user);
    }
    return log;
}

/// A rate that rises by 10 a second for 40 s. Its users are those with a request under way.
QList<Logged> rateTest(double capacity) {
    QList<Logged> log;
    Lane server;
    for (int request = 0; request < 8000; ++request) {
        const double now = std::sqrt(request / 5.0);
        const double ended = server.serve(now, capacity);
        log.append({now, ended, static_cast<int>(std::ceil(capacity * (ended - now) - 1e-6))});
    }
    return log;
}

QByteArray asJmeter(const QList<Logged>& log) {
    QString text = "timeStamp,elapsed,label,responseCode,success,allThreads\n";
    for (const auto& [begun, ended, users] : log) {
        text += QStringLiteral("%1,%2,home,200,true,%3\n")
                    .arg(qRound64((epoch + begun) * 1000))
                    .arg(qRound((ended - begun) * 1000))
                    .arg(users);
    }
    return text.toUtf8();
}

QByteArray asK6(const QList<Logged>& log) {
    QString text;
    const auto add = [&](const QString& metric, double at, double value) {
        const QDateTime time = QDateTime::fromMSecsSinceEpoch(qRound64((epoch + at) * 1000), QTimeZone::utc());
        text += QString("{'metric':'%1','type':'Point','data':{'time':'%2','value':%3,'tags':{'status':'200'}}}\n")
                    .arg(metric, time.toString(Qt::ISODateWithMs), QString::number(value));
    };
    for (double second = 1; const auto& [begun, ended, users] : log) {
        add("http_req_duration", ended, (ended - begun) * 1000);
        if (begun >= second) {
            add("vus", second++, users);
        }
    }
    return text.replace('\'', '"').toUtf8();
}

QByteArray k6UsersAllowed(int users) {
    return QStringLiteral("{'metric':'vus_max','type':'Point','data':{'time':'2023-11-14T22:13:21.000Z','value':%1}}\n")
        .arg(users)
        .replace('\'', '"')
        .toUtf8();
}

QByteArray asLocust(const QList<Logged>& log) {
    QString text =
        "Timestamp,User Count,Type,Name,Total Request Count,Total Failure Count,Total Average Response Time\n";
    double totalMs = 0;
    for (int second = 0, count = 0; const auto& [begun, ended, users] : log) {
        if (ended >= second) {
            text += QStringLiteral("%1,%2,,Aggregated,%3,0,%4\n")
                        .arg(1'700'000'000 + second++)
                        .arg(users)
                        .arg(count)
                        .arg(totalMs / std::max(1, count), 0, 'f', 4);
        }
        ++count;
        totalMs += (ended - begun) * 1000;
    }
    return text.toUtf8();
}

double requestsIn(const RunRecord& run) {
    double sum = 0;
    for (const StageResult& stage : run.stages) {
        sum += *stage.workloads.first().figures[metric::requests];
    }
    return sum;
}

class RampImportTest : public QObject {
    Q_OBJECT

    static int rising(double now) { return 1 + static_cast<int>(std::min(now, 39.0)); }

private slots:
    void risingUsersBecomeStagesInEveryFormat() {
        const QList<Logged> log = usersTest(rising, 40);
        for (const auto write : {asJmeter, asK6, asLocust}) {
            const RunRecord run = imported(write(log));
            QCOMPARE(run.outline.workloads.first().levelUnit, LevelUnit::Users);
            VERIFY_BETWEEN(analyse(run).weakest()->knee.lastGood.value_or(0), 19, 23);
            QVERIFY(write == asLocust || requestsIn(run) == static_cast<double>(log.size()));
        }
    }

    void aRisingRateIsNoNumberOfUsers() {
        for (const auto write : {asJmeter, asK6}) {
            const RunRecord run = imported(write(rateTest(200)));
            const Knee knee = analyse(run).weakest()->knee;
            QCOMPARE(run.outline.workloads.first().levelUnit, LevelUnit::Rate);
            QCOMPARE(requestsIn(run), 8000);
            VERIFY_BETWEEN(knee.lastGood.value_or(0), 185, 201);
            VERIFY_NEAR(knee.capacityEstimate.value_or(0), 200, 2);
            const Knee none = analyse(imported(write(rateTest(1000)))).weakest()->knee;
            QCOMPARE(none.firstBad, std::nullopt);
            VERIFY_BETWEEN(none.lastGood.value_or(0), 380, 400);
        }
    }

    void aSteepRampOfUsersKeepsItsCorner() {
        const QList<Logged> log = usersTest([](double now) { return 1 + static_cast<int>(2.5 * now); }, 20);
        for (const auto write : {asJmeter, asK6}) {
            VERIFY_BETWEEN(analyse(imported(write(log))).weakest()->knee.lastGood.value_or(0), 19, 23);
        }
    }

    void theWayDownIsKeptOffTheCurve() {
        const QList<Logged> log =
            usersTest([](double now) { return now < 50 ? rising(now) : static_cast<int>(240 - 4 * now); }, 60);
        const RunRecord run = imported(asJmeter(log));
        QCOMPARE(requestsIn(run), log.size());
        QCOMPARE(run.stages[run.stages.size() - 2].header.level, 40);
        QCOMPARE(curvesOf(run).first().aftermath.size(), 1);
    }

    void aStaircaseIsCutAtItsSteps() {
        const QList<int> steps{4, 8, 16, 80};
        const QList<Logged> log = usersTest([&](double now) { return steps[static_cast<int>(now / 15)]; }, 60);
        for (const auto write : {asJmeter, asK6, asLocust}) {
            const RunRecord run = imported(write(log));
            QList<int> levels;
            std::ranges::transform(curvesOf(run).first().points, std::back_inserter(levels), &CurvePoint::level);
            QCOMPARE(levels, steps);
            VERIFY_CONTAINS(conclusionIn(run), "Holds 16 users. Degrades at 80 users");
        }
    }

    void aStaircaseOfManySmallStepsKeepsItsHighestOnes() {
        const RunRecord run =
            imported(asLocust(usersTest([](double now) { return 1 + static_cast<int>(now / 12); }, 360)));
        VERIFY_BETWEEN(curvesOf(run).first().points.last().level, 28, 30);
    }

    void aQueueAtASteadyRateIsNoRampOfUsers() {
        QList<Logged> log;
        Lane server;
        for (int request = 0; request < 4000; ++request) {
            const double now = request / 100.0;
            const double ended = server.serve(now, 95);
            log.append({now, ended, static_cast<int>(std::ceil(95 * (ended - now)))});
        }
        QCOMPARE(imported(k6UsersAllowed(2000) + asK6(log)).stages.size(), 1);
    }

    void givenLevelsOverruleTheNumberOfThreads() {
        const Workspace work;
        const QByteArray log = asJmeter(usersTest([](double) { return 4; }, 21));
        const RunRecord run =
            importFiles({work.write("a.jtl", log), work.write("b.jtl", log)}, {.levels = {100, 200}}).run;
        VERIFY_NEAR(curvesOf(run).first().effectiveLevel()(run.stages[1]).value_or(0), 200, 1);
    }

    void k6sSpareUsersShowThatItsRampWasARate() {
        QList<Logged> log = rateTest(1000);
        for (Logged& request : log) {
            request = {request.begun, request.begun + 0.2, 1 + static_cast<int>(2 * request.begun)};
        }
        QCOMPARE(imported(k6UsersAllowed(500) + asK6(log)).outline.workloads.first().levelUnit, LevelUnit::Rate);
    }

    void dockerStatsDoNotFlattenARamp() {
        const Workspace work;
        const RunRecord run =
            importFiles({work.write("ramp.jtl", asJmeter(usersTest(rising, 40))),
                         work.write("ramp.stats", "NAME  CPU %  MEM USAGE / LIMIT\nweb  50.00%  10MiB / 1GiB\n")})
                .run;
        VERIFY_BETWEEN(analyse(run).weakest()->knee.lastGood.value_or(0), 19, 23);
        VERIFY_CONTAINS(caveatsIn(run), "docker stats was left out");
    }

    void aLongerRampUpIsNoPlateau() {
        const Workspace work;
        QStringList paths;
        for (const int users : {4, 8, 12, 16, 20}) {
            const auto oneASecond = [users](double now) { return std::min(users, 1 + static_cast<int>(now)); };
            paths << work.write(QString::number(users) + ".jtl", asJmeter(usersTest(oneASecond, 21)));
        }
        const RunRecord run = importFiles(paths).run;
        VERIFY_CONTAINS(conclusionIn(run), "No degradation up to 20 users");
        // Each user makes a request every 105 ms.
        const SizingRow row = sizeMachines(run, {.demand = 100, .demandUnit = DemandUnit::Users}).rows.first();
        VERIFY_NEAR(row.serves / row.units, 0.105, 0.01);
    }

    void anOverloadedTestKeepsTheRateThatItWasGiven() {
        const Workspace work;
        QStringList paths;
        // Users start for 60 s. Each makes five requests, unless one times out.
        for (const auto& [users, requests, replies, seconds] :
             {std::tuple{600, 3000, 3000, 60}, {1800, 9000, 9000, 60}, {2400, 4800, 2640, 70}}) {
            QString json =
                QStringLiteral(
                    "{'aggregate': {'counters': {'vusers.created': %1, 'http.requests': %2, 'http.codes.200': %3}, "
                    "'firstCounterAt': 0, 'lastCounterAt': %4000, 'summaries': {}}, 'intermediate': []}")
                    .arg(users)
                    .arg(requests)
                    .arg(replies)
                    .replace("%4", QString::number(seconds));
            paths << work.write(QString::number(users) + ".json", json.replace('\'', '"').toUtf8());
        }
        VERIFY_CONTAINS(conclusionIn(importFiles(paths).run), "Holds 150 requests/s. Degrades at 200 requests/s");
        VERIFY_CONTAINS(caveatsIn(importFiles(paths).run), "By the other tests, it was given 200");
    }

    void oneSlowReplyDoesNotShortenALongerTest() {
        const Workspace work;
        QStringList paths;
        for (const auto& [users, seconds] : {std::pair{600, 30}, {2400, 60}}) {
            QString json =
                QStringLiteral("{'aggregate': {'counters': {'vusers.created': %1, 'http.requests': %2, "
                               "'http.codes.200': %2}, 'firstCounterAt': 0, 'lastCounterAt': %3, 'summaries': "
                               "{'http.response_time': {'p95': 50, 'max': 6000}}}, 'intermediate': []}")
                    .arg(users)
                    .arg(5 * users)
                    .arg(1000 * seconds);
            paths << work.write(QString::number(users) + ".json", json.replace('\'', '"').toUtf8());
        }
        QCOMPARE(importFiles(paths).run.stages.last().header.level, 200);
    }

    void aShortRampUpOrAGivenLevelLeavesOneStage() {
        QCOMPARE(imported(asJmeter(usersTest([](double now) { return rising(4 * now); }, 60))).stages.size(), 1);
        const Workspace work;
        const RunRecord run = importFiles({work.write("ramp.jtl", asJmeter(usersTest(rising, 40)))}, {{40}}).run;
        QCOMPARE(run.stages.size(), 1);
    }
};

KNEEPOINT_SUITE(RampImportTest);

} // namespace
} // namespace kneepoint::test

#include "ramp_import_test.moc"
