#include "core/analysis/findings.h"
#include "core/common/files.h"
#include "core/import/import.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

namespace kneepoint::test {
namespace {

// The tools themselves wrote these files, against a server that counted requests, took 20 ms and failed every fifth.
RunRecord runFrom(const QString& name) {
    return importFiles({dataFile("results/" + name)}).run;
}

QByteArray contentOfResult(const QString& name) {
    return readFile(dataFile("results/" + name), mebibyte);
}

Figures figuresIn(const RunRecord& run, int stage = 0) {
    return run.stages.at(stage).workloads.first().figures;
}

QStringList breachedIn(const RunRecord& run) {
    QStringList names;
    for (const Check& check : run.stages.first().checks) {
        names += check.passed == false ? QStringList{check.name} : QStringList();
    }
    return names;
}

/// Each user makes a request of 100 ms at each of those times.
QByteArray jmeterRows(int users, qint64 fromMs, qint64 untilMs, qint64 everyMs) {
    QByteArray rows;
    for (qint64 at = fromMs; at < untilMs; at += everyMs) {
        rows += QString::asprintf("%lld,100,home,true,%d\n", 1'700'000'000'000 + at, users).repeated(users).toUtf8();
    }
    return rows;
}

/// Rows of a second, users and the requests so far.
QByteArray locustHistory(const QList<std::array<int, 3>>& rows) {
    QByteArray text = "Timestamp,User Count,Name,Total Request Count,Total Failure Count\n";
    for (const auto& [second, users, requests] : rows) {
        text += QString::asprintf("%d,%d,Aggregated,%d,0\n", 1'700'000'000 + second, users, requests).toUtf8();
    }
    return text;
}

constexpr auto jmeterHeader = "timeStamp,elapsed,label,success,allThreads\n";

class ToolFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void eachFormatGivesWhatTheServerCounted_data() {
        QTest::addColumn<int>("level");
        QTest::addColumn<int>("requests");
        QTest::addColumn<int>("failed");
        QTest::addColumn<double>("perSecond");
        // wrk does not count the two requests that are under way when it stops.
        for (const auto& [file, level, requests, failed, perSecond] : {std::tuple{"k6-legacy.txt", 2, 194, 38, 77.7},
                                                                       {"k6-full.txt", 2, 194, 38, 77.7},
                                                                       {"k6-machine-readable.json", 2, 195, 39, 77.3},
                                                                       {"wrk.txt", 2, 194, 38, 77.9},
                                                                       {"wrk2.txt", 1, 40, 8, 15.9},
                                                                       {"hey.txt", 1, 100, 20, 78.1},
                                                                       {"hey-timeouts.txt", 1, 10, 2, 3.88},
                                                                       {"ab.txt", 2, 50, 10, 75.0},
                                                                       {"artillery.json", 10, 30, 6, 7.94},
                                                                       {"jmeter-aggregate.csv", 1, 20, 2, 60.0}}) {
            QTest::newRow(file) << level << requests << failed << perSecond;
        }
    }

    void eachFormatGivesWhatTheServerCounted() {
        QFETCH(int, requests);
        QFETCH(int, failed);
        QFETCH(double, perSecond);
        const QByteArray text = contentOfResult(QTest::currentDataTag());
        const RunRecord run = imported(text);
        const Figures figures = figuresIn(run);
        QTEST(run.stages[0].header.level, "level");
        QCOMPARE(figures[metric::requests], requests);
        VERIFY_NEAR(figures[metric::failedPercent].value(), 100.0 * failed / requests, 1e-9);
        VERIFY_NEAR(figures[metric::throughput].value(), perSecond, 0.1);
        VERIFY_BETWEEN(figures[metric::p50].value(), 19.5, 23);
        QVERIFY(figures[metric::p75] <= figures[metric::maxLatency] &&
                figures[metric::p99] <= figures[metric::maxLatency]);
        QCOMPARE(figuresIn(imported(QByteArray(text).replace('\n', "\r\n"))), figures);
    }

    void oneK6TestReadsTheSameInEveryFormat() {
        for (const auto& [name, level, unit, breached] :
             {std::tuple{"users", 2, LevelUnit::Users, "http_req_failed: rate<0.01"},
              {"rate", 20, LevelUnit::Rate, "http_req_duration: p(95)<10"},
              {"dropped", 20, LevelUnit::Rate, "http_req_duration: p(95)<10"}}) {
            const Figures summary = figuresIn(runFrom(QStringLiteral("k6-%1.json").arg(name)));
            for (const QString format : {"json", "txt", "jsonl.gz", "csv.gz"}) {
                const RunRecord run = runFrom(QStringLiteral("k6-%1.%2").arg(name, format));
                const Figures figures = figuresIn(run);
                QCOMPARE(run.stages[0].header.level, level);
                QCOMPARE(run.outline.workloads[0].levelUnit, unit);
                for (const Metric exact : {metric::requests, metric::failedPercent, metric::failedCheckPercent}) {
                    QCOMPARE(figures[exact], summary[exact]);
                }
                VERIFY_NEAR(figures[metric::p95].value(), summary[metric::p95].value(), 0.1);
                // CSV has whole seconds, and no thresholds.
                const bool isCsv = format == u"csv.gz";
                VERIFY_NEAR(figures[metric::throughput].value() / summary[metric::throughput].value(), 1,
                            isCsv ? 0.06 : 0.01);
                QCOMPARE(breachedIn(run), isCsv ? QStringList() : QStringList{breached});
                QCOMPARE(run.stages[0].breach.contains("42 of 60"), name == QLatin1String("dropped"));
            }
        }
    }

    void oneJmeterPlanReadsTheSameInEveryFormat() {
        for (const QString file : {"jmeter.csv", "jmeter.xml", "jmeter-parent.csv", "jmeter-parent.xml"}) {
            const RunRecord run = runFrom(file);
            QCOMPARE(figuresIn(run)[metric::requests], 20);
            QCOMPARE(figuresIn(run)[metric::failedPercent], 10);
            QVERIFY(figuresIn(run)[metric::minLatency] >= 19);
            QCOMPARE(run.stages[0].header.level, 2);
            for (const char* leftOut : {"10 rows that sent nothing", "transaction controllers", "20 sub-samples"}) {
                VERIFY_CONTAINS(run.warnings.join(' '), leftOut);
            }
        }
    }

    void onlyASampleWithinAnotherIsASubSample() {
        const QByteArray header = "timeStamp,elapsed,label,success,URL,Latency\n";
        QCOMPARE(
            figuresIn(imported(
                header +
                "1700000000000,50,step,true,http://a,9\n1700000000050,50,step-1,true,http://a,9\n"))[metric::requests],
            2);
        // Samplers of other protocols have no address either.
        QCOMPARE(
            figuresIn(imported(header + "1700000000000,5,login,true,http://a,5\n" +
                               QByteArray("1700000000050,50,publish,true,null,0\n").repeated(3)))[metric::requests],
            4);
        QCOMPARE(figuresIn(imported("1700000000000,40,home,200,OK,Group 1-1,text,true,500,35\n"))[metric::p50], 40);
    }

    void aFailureThatSentNothingIsStillAFailure() {
        const QByteArray query = "1700000000000,5,query,true,null,5\n";
        QCOMPARE(figuresIn(imported("timeStamp,elapsed,label,success,URL,Latency\n" + query.repeated(3) +
                                    "1700000000000,5,query,false,null,0\n"))[metric::failedPercent],
                 25);
    }

    void aTestThatCollapsedIsNotLost() {
        const QByteArray wrk = contentOfResult("wrk.txt");
        const QByteArray silent =
            "Running 2s test @ URL\n  1 threads and 8 connections\n  0 requests in 2.00s\nRequests/sec: 0.00\n";
        VERIFY_CONTAINS(conclusionIn(imported(QByteArray(wrk).replace("responses: 38", "responses: 0") + silent)),
                        "Holds 2 connections. Degrades at 8");
        VERIFY_CONTAINS(conclusionIn(imported(wrk + "  Socket errors: connect 1, read 0, write 0, timeout 0\n")),
                        "No stage can be trusted");
        VERIFY_CONTAINS(imported(contentOfResult("ab.txt") + "apr_socket_recv: Connection reset by peer (104)\n")
                            .warnings.join(' '),
                        "gave up");
    }

    void testsInOneLogAreToldApart() {
        for (const qint64 pauseMs : {15'000, 3'600'000}) {
            const RunRecord run = imported(jmeterHeader + jmeterRows(4, 2000 + pauseMs, 4000 + pauseMs, 100) +
                                           jmeterRows(2, 0, 2000, 100));
            QCOMPARE(run.stages.size(), 2);
            QCOMPARE(figuresIn(run, 0)[metric::throughput], 20);
            QCOMPARE(figuresIn(run, 1)[metric::throughput], 40);
            QCOMPARE(run.stages[1].header.level, 4);
        }
        QCOMPARE(imported(contentOfResult("k6-rate.txt") + contentOfResult("k6-dropped.txt")).stages.size(), 2);
        QCOMPARE(imported(contentOfResult("ab.txt").repeated(3)).stages.size(), 3);
        VERIFY_CONTAINS(errorOf([] { imported(contentOfResult("jmeter-aggregate.csv").repeated(2)); }), "--levels");
        const QByteArray wrk2 = contentOfResult("wrk2.txt");
        const RunRecord rates = imported("$ wrk -c2 -R20 --latency URL\n" + wrk2 + "$ wrk --rate 30 URL\n" + wrk2);
        QCOMPARE(rates.stages[0].header.level + rates.stages[1].header.level, 50);
    }

    void thinkingIsNoPauseBetweenTests() {
        for (const qint64 untilMs : {100'000, 30'000'000}) {
            const RunRecord run = imported(jmeterHeader + jmeterRows(5, 0, untilMs, 30'000));
            QCOMPARE(run.stages.size(), 1);
            QCOMPARE(figuresIn(run)[metric::requests], 5 * ((untilMs + 29'999) / 30'000));
        }
    }

    void locustsIdleRowsAndResetsAreNoLoad() {
        const QList<std::array<int, 3>> idleAround{{0, 0, 0},   {1, 0, 0},   {2, 4, 70}, {3, 4, 140},
                                                   {4, 0, 175}, {5, 0, 175}, {6, 0, 175}};
        QCOMPARE(figuresIn(imported(locustHistory(idleAround)))[metric::throughput], 70);
        const Figures reset =
            figuresIn(imported(locustHistory({{0, 0, 0}, {1, 5, 90}, {2, 10, 40}, {3, 10, 140}, {4, 10, 240}})));
        QCOMPARE(reset[metric::requests], 240);
        VERIFY_NEAR(reset[metric::throughput].value(), 100, 1e-9);
        const RunRecord two =
            imported(locustHistory(idleAround + QList<std::array<int, 3>>{{7, 8, 50}, {8, 8, 150}, {9, 8, 250}}));
        QCOMPARE(two.stages.size(), 2);
        QCOMPARE(figuresIn(two, 1)[metric::throughput], 100);
    }

    void autocannonsWarmUpIsNoTestAndItsTimeoutsAreNotTimed() {
        const QByteArray warmup =
            R"({"connections":1,"duration":1,"requests":{"total":5,"average":5},"latency":{"p50":9}})";
        const RunRecord run =
            imported(warmup + "\n" +
                     R"({"connections":5,"duration":5,"errors":20,"requests":{"total":100,"average":20},)"
                     R"("latency":{"p50":20},"warmup":)" +
                     warmup + "}\n");
        QCOMPARE(run.stages.size(), 1);
        QCOMPARE(figuresIn(run)[metric::requests], 120);
        QCOMPARE(run.warnings.size(), 1);
        VERIFY_CONTAINS(run.warnings[0], "leaves requests that got no reply in time out");
    }

    void k6sBusyUsersAreALevelOnlyWhereTheyWereTheLoad() {
        const auto levelOf = [](int busy, int ready) {
            return imported(
                       QString::asprintf(
                           R"({"metrics": {"http_reqs": {"count": 6000, "rate": 100}, "iterations": {"count": 6000},)"
                           R"("vus": {"max": %d}, "vus_max": {"max": %d}}})",
                           busy, ready)
                           .toUtf8())
                .stages[0]
                .header.level;
        };
        QCOMPARE((QList{levelOf(7, 50), levelOf(33, 50), levelOf(49, 50), levelOf(500, 700)}),
                 (QList{100, 100, 49, 500}));
    }

    void aRampOfFewRequestsIsNotCut() {
        QByteArray log = jmeterHeader;
        for (int second = 1; second <= 30; ++second) {
            log += QString::asprintf("%lld,900,home,true,%d\n", 1'700'000'000'000 + 1000LL * second, second).toUtf8();
        }
        QCOMPARE(imported(log).stages.size(), 1);
    }

    void aJumpInLatencyIsAKneeWithoutAP95() {
        VERIFY_CONTAINS(conclusionIn(imported("Target RPS,RPS,Avg latency\n100,100,20\n200,200,21\n300,300,900\n")),
                        "Degrades at 300");
    }

    void aFileThatIsNotReadIsNamed() {
        for (const auto& [content, named] : {std::pair{"PK\x03\x04\xff", "spreadsheet"},
                                             {"<!DOCTYPE html><p>", "report for people"},
                                             {"RUN\tshop.Browse\tbrowse\t1700000000000\t \t3.9.5\n", "Gatling"},
                                             {"response-time,DNS+dialup,status-code\n0.02,0.0002,200\n", "hey's CSV"},
                                             {"Requests      [total, rate, throughput]  20, 21.0, 16.4\n", "vegeta"},
                                             {"Dear team,\nit was fast.\n", "not the output of a tool"}}) {
            VERIFY_CONTAINS(errorOf([text = QByteArray(content)] { imported(text); }), named);
        }
        for (const QString file : {"k6-users.csv.gz", "wrk.txt", "hey.txt", "jmeter-aggregate.csv"}) {
            VERIFY_CONTAINS(errorOf([&] { imported(contentOfResult(file).chopped(90)); }), "cut off");
        }
    }

    void wrk2sIdleConnectionsAreNoFailures() {
        const RunRecord run = imported(
            contentOfResult("wrk2.txt")
                .replace("  Non-2xx or 3xx responses: 8", "  Socket errors: connect 0, read 0, write 0, timeout 38"));
        QCOMPARE(run.stages[0].workloads.first().figures[metric::failedPercent], 0);
        VERIFY_CONTAINS(caveatsIn(run), "idle connections");
    }
};

KNEEPOINT_SUITE(ToolFormatsTest);

} // namespace
} // namespace kneepoint::test

#include "tool_formats_test.moc"
