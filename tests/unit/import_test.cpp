#include "core/analysis/findings.h"
#include "core/common/files.h"
#include "core/common/json.h"
#include "core/import/import.h"
#include "core/report/export.h"
#include "core/store/store.h"
#include "core/tables/json_output.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"
#include <QRandomGenerator>

namespace kneepoint::test {
namespace {

constexpr auto jtl = "timeStamp,elapsed,label,responseCode,success,failureMessage,allThreads\n"
                     "1700000000000,100,home,200,true,,4\n"
                     "1700000000500,300,pay?token=planted,500,false,\"one, \"\"two\"\"\nlines\",4\n"
                     "1700000001000,1000,home,Non HTTP response code,false,,4\n"
                     "1700000001800,200,home,200,true,,4\n";
constexpr auto dockerStats =
    "\x1b[2J\x1b[HNAME   CPU %    MEM USAGE / LIMIT\nweb    50.00%   100MiB / 1GiB\ndb     10.00%   1.5GiB / 4GiB\n"
    "Fri 12:00\nNAME   CPU %    MEM USAGE / LIMIT\nweb    150.00%   1048.576kB / 1GiB\ndb     0.00%   0B / 0B\n";

QString result(const QString& name) {
    return dataFile("results/" + name);
}

WorkloadResult loadIn(const RunRecord& run) {
    return run.stages.first().workloads.first();
}

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void toolsResultsGiveWhatTheServerCounted_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("level");
        QTest::addColumn<double>("requests");
        QTest::addColumn<double>("failed");
        for (const auto& [file, level, requests, failed] : {std::tuple{"k6-summary.json", 2, 10, 2},
                                                            {"k6-handle-summary.json", 2, 10, 2},
                                                            {"k6-lines.jsonl", 2, 10, 2},
                                                            {"autocannon.json", 3, 30, 6},
                                                            {"vegeta.json", 20, 20, 4},
                                                            {"locust_stats.csv", 1, 10, 2},
                                                            {"locust_stats_history.csv", 2, 10, 2},
                                                            {"oha.json", 1, 50, 10}}) {
            QTest::newRow(file) << file << level << 1.0 * requests << 1.0 * failed;
        }
    }

    void toolsResultsGiveWhatTheServerCounted() {
        QFETCH(QString, file);
        QFETCH(double, requests);
        QFETCH(double, failed);
        const WorkloadResult load = loadIn(importFiles({result(file)}).run);
        QTEST(load.level, "level");
        QCOMPARE(load.figures[metric::requests], requests);
        VERIFY_NEAR(*load.figures[metric::failedPercent], 100 * failed / requests, 1e-9);
        // The server took 20 ms over each.
        QVERIFY(load.figures[metric::p50] >= 20 && load.figures[metric::p50] < 40);
        QCOMPARE(load.figures[metric::p95].has_value(), !file.startsWith("autocannon"));
        QVERIFY(!load.figures[metric::lossPercent]);
    }

    void k6ThresholdsReadRightlyAndItsSetupIsNotKept() {
        for (const QString file : {"k6-summary.json", "k6-handle-summary.json"}) {
            const RunRecord run = importFiles({result(file)}).run;
            QMap<QString, std::optional<bool>> checks;
            for (const Check& check : run.stages[0].checks) {
                checks[check.name] = check.passed;
            }
            QCOMPARE(checks, (QMap<QString, std::optional<bool>>{{"http_req_duration: p(95)<5000", true},
                                                                 {"http_req_failed: rate<0.01", false}}));
            QVERIFY(readFile(result(file), mebibyte).contains("planted"));
            QVERIFY(!compactJson(runToJson(run, analyse(run))).contains("planted"));
        }
        QCOMPARE(
            loadIn(imported(
                       R"({"metrics": {"http_reqs": {"count": 400}, "http_req_failed": {"passes": 0, "fails": 400}}})"))
                .figures[metric::failedPercent],
            0);
    }

    void aJtlReadsTheSameHoweverItWasSaved() {
        const WorkloadResult clean = loadIn(imported(jtl));
        QCOMPARE(clean.figures, (Figures{{metric::requests, 4},
                                         {metric::failedPercent, 50},
                                         {metric::errorPercent, 25},
                                         {metric::non2xxPercent, 25},
                                         {metric::throughput, 1},
                                         {metric::units, 1},
                                         {metric::minLatency, 100},
                                         {metric::p50, 200},
                                         {metric::p75, 300},
                                         {metric::p90, 1000},
                                         {metric::p95, 1000},
                                         {metric::p99, 1000},
                                         {Metric{"p999_ms"}, 1000},
                                         {metric::maxLatency, 1000},
                                         {metric::meanLatency, 400}}));
        QCOMPARE(clean.steps[1].name, "pay");
        const QByteArray xml =
            R"(<?xml version="1.0"?><testResults><httpSample t="100" ts="1700000000000" s="true" rc="200"><httpSample t="5" ts="1700000000000" s="true"/></httpSample>)"
            R"(<httpSample t="300" ts="1700000000500" s="false" rc="500"/><httpSample t="1000" ts="1700000001000" s="false" rc="x"/><sample t="200" ts="1700000001800" s="true" rc="200"/></testResults>)";
        for (const QByteArray& text :
             QByteArrayList{"\xEF\xBB\xBFMarch\r\n\r\n" + QByteArray(jtl).replace('\n', "\r\n"),
                            QByteArray(jtl).replace(',', ';').toUpper(), QByteArray(jtl).replace('\n', '\r'),
                            QByteArray(jtl).chopped(1),
                            QByteArray(jtl)
                                .replace("1700000000", "2023/11/14 22:13:20.")
                                .replace("1700000001", "2023/11/14 22:13:21."),
                            xml}) {
            QCOMPARE(loadIn(imported(text)).figures, clean.figures);
        }
    }

    void aJtlCountsRequestsAndEveryMachinesUsersButKeepsNoSecret() {
        const WorkloadResult load = loadIn(imported(
            "timeStamp,elapsed,label,responseCode,responseMessage,threadName,success,allThreads\n"
            "1700000000000,10,/a;jsessionid=planted,404.0,,10.0.0.1:1099-Group 1-1,false,50\n"
            "1700000000010,10,http://bob:plan/ted@h/b#token=planted,200,,10.0.0.2:1099-Group 1-1,true,50\n"
            "1700000000000,20,both,200,Number of samples in transaction : 2,10.0.0.1:1099-Group 1-1,true,50\n"));
        QCOMPARE(load.level, 100);
        QCOMPARE(load.figures[metric::requests], 2);
        QCOMPARE(load.figures[metric::non2xxPercent], 50);
        QCOMPARE(load.steps[0].name + ' ' + load.steps[1].name, "/a http://h/b");
        VERIFY_CONTAINS(errorOf([] { imported(QByteArray(jtl).replace(",1000,", ",1.000,")); }), "thousands separator");
        VERIFY_CONTAINS(errorOf([] { imported("<testResults><sample ts='1700000000000' s='true'/></testResults>"); }),
                        "lacks its time");
    }

    void aLongLogKeepsExactPercentilesAndFewTicks() {
        QRandomGenerator random(7);
        QList<int> times;
        QByteArray log = "timeStamp,elapsed,success\r\n";
        for (qint64 row = 0; row < 20'000; ++row) {
            log += QByteArray::number(1'700'000'000'000 + 1000 * row) + ',' +
                   QByteArray::number(times.emplace_back(random.bounded(100'000))) + ",true\r\n";
        }
        std::ranges::sort(times);
        const Workspace work;
        const Imported all = importFiles({work.write("long.jtl", log)});
        QCOMPARE(loadIn(all.run).figures[metric::p95], times[18'999]);
        QList<qint64> requests;
        all.seconds.replay([&](const WorkerFrame& tick) { requests << tick.frame.measured[counter::requests]; }, {});
        QVERIFY(requests.size() <= 600);
        QCOMPARE(std::reduce(requests.begin(), requests.end()), 20'000);
        VERIFY_CONTAINS(errorOf([&] {
                            importFiles({work.path("long.jtl")},
                                        {.progress = [](double share) { return share < 0.5; }});
                        }),
                        "cancelled");
    }

    void dockersFalseZerosAreMissing() {
        const QByteArray json =
            R"({"Name":"web","CPUPerc":"50.00%","MemUsage":"100MiB / 1GiB"})"
            "\n"
            R"({"Name":"db","CPUPerc":"10.00%","MemUsage":"1.5GiB / 4GiB"})"
            "\n"
            R"([{"Name":"web","CPUPerc":"150.00%","MemUsage":"1MiB / 1GiB"},{"Name":"db","CPUPerc":"0.00%","MemUsage":"0B / 0B"}])";
        for (const QByteArray& log : {QByteArray(dockerStats), json}) {
            QCOMPARE(imported(log).stages[0].probes,
                     (QMap<QString, Figures>{
                         {"web", {{metric::cpuMean, 1}, {metric::cpuMax, 1.5}, {metric::memoryMax, 100}}},
                         {"db", {{metric::cpuMean, 0.1}, {metric::cpuMax, 0.1}, {metric::memoryMax, 1536}}}}));
        }
    }

    void severalFilesMakeOneStagedRun() {
        const Workspace work;
        const QString stats = work.write("stats.txt", dockerStats);
        const QString idle = work.write("idle.txt", "NAME  CPU %  MEM USAGE / LIMIT\nweb  1.00%  1MiB / 1GiB");
        const RunRecord run = importFiles({work.write("a.jtl", jtl), stats, result("k6-summary.json"), idle}).run;
        QCOMPARE(run.stages.size(), 2);
        QCOMPARE(run.stages[0].header.level, 2);
        QCOMPARE(run.stages[0].probes["web"][metric::cpuMean], 0.01);
        QCOMPARE(run.stages[1].probes["web"][metric::cpuMean], 1);
        QCOMPARE(
            importFiles({result("locust_stats.csv"), result("locust_stats_history.csv")}).run.stages[0].header.level,
            2);
        VERIFY_CONTAINS(errorOf([] { importFiles({result("oha.json"), result("oha.json")}); }), "--levels");
        QCOMPARE(importFiles({result("oha.json"), result("oha.json")}, {{8, 4}}).run.stages[1].header.level, 8);
        VERIFY_CONTAINS(errorOf([] {
                            importFiles({result("vegeta.json"), result("autocannon.json")});
                        }),
                        "count different things");
    }

    void aTruncatedOrForeignFileIsRefused() {
        for (const QString file : {"k6-summary.json", "k6-lines.jsonl", "autocannon.json", "vegeta.json", "oha.json",
                                   "locust_stats.csv", "locust_stats_history.csv"}) {
            VERIFY_CONTAINS(errorOf([&] { imported(readFile(result(file), mebibyte).chopped(70)); }), "cut off");
        }
        VERIFY_CONTAINS(errorOf([] { imported(QByteArray(jtl).chopped(9)); }), "line 6");
        VERIFY_CONTAINS(errorOf([] { imported(QByteArray(dockerStats).chopped(12)); }), "cut off");
        VERIFY_CONTAINS(errorOf([] { imported(QByteArray(jtl).replace("1700000000000", "1.7E+12")); }),
                        "a spreadsheet may have rounded it");
        VERIFY_CONTAINS(errorOf([] { imported(R"({"name": "left-pad"})"); }), "not a result");
        VERIFY_CONTAINS(errorOf([] {
                            imported(
                                R"({"stages": [{}], "outline": {}, "status": "finished", "started_at": "2024-01-01"})");
                        }),
                        "`stages`");
    }

    void anLkRunSurvivesJsonWithoutGainingALoss() {
        const RunRecord run = importFiles({dataFile("lk/v2.16-lossy.txt")}).run;
        QVERIFY(loadIn(run).figures[metric::discardPercent]);
        QCOMPARE(imported(exportRun(run, {}, ExportFormat::Json, ExportContent::Stages)).stages[0].toJson(),
                 run.stages[0].toJson());
    }
};

KNEEPOINT_SUITE(ImportTest);

} // namespace
} // namespace kneepoint::test

#include "import_test.moc"
