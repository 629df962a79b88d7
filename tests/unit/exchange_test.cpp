#include "core/analysis/findings.h"
#include "core/common/csv_reader.h"
#include "core/common/json.h"
#include "core/experiment/thresholds.h"
#include "core/import/import.h"
#include "core/report/export.h"
#include "core/sizing/sizing.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QLocale>
#include <QScopeGuard>

namespace kneepoint::test {
namespace {

constexpr auto clean = "level,throughput,p95_ms,loss_percent\n5,1200.5,3.25,0\n10,2100,8,2.3\n";

QJsonArray stagesOf(const RunRecord& run) {
    return toJsonArray(run.stages, &StageResult::toJson);
}

class ExchangeTest : public QObject {
    Q_OBJECT

private slots:
    void aTableAsPeopleSaveItReadsTheSame_data() {
        QTest::addColumn<QByteArray>("csv");
        const auto row = [](const char* name, const QByteArray& csv) { QTest::newRow(name) << csv; };
        row("Windows", "\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n"));
        row("tabs", QByteArray(clean).replace(',', '\t'));
        row("decimal commas", QByteArray(clean).replace(',', ';').replace('.', ','));
        row("title and empty rows", "Load test, March\n\n" + QByteArray(clean).replace("0\n10", "0\n,,,\n\n10"));
        row("typed", "Level, Throughput, P95 (ms), Loss %\n5,\"1,200.5\",3.25 ms,0%\n10, 2100, 8 ms, 2.3 %");
        row("totals", clean + QByteArray("Total,3300.5,,\n"));
        row("fenced", "```csv\n" + QByteArray(clean) + "```\n");
        row("other order", "loss_percent,level,p95_ms,throughput,\n0,5,3.25,1200.5,\n2.3,10,8,2100,\n");
    }

    void aTableAsPeopleSaveItReadsTheSame() {
        QFETCH(QByteArray, csv);
        QCOMPARE(imported(clean).stages[0].workloads.first().figures[metric::throughput], 1200.5);
        QCOMPARE(stagesOf(imported(csv)), stagesOf(imported(clean)));
    }

    void aBadTableNamesItsFault_data() {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& csv, const char* message) { QTest::newRow(message) << csv << message; };
        row("Nutzer,p95_ms\n1,2\n", "--column \"Nutzer=level\"");
        row("level,los_percent\n1,2\n", "did you mean `loss_percent`?");
        row("level,p95_ms\n1,2\n2,fast\n", "line 3: column `p95_ms`");
        row("level,p95_ms\n1,2 kg\n", "in ms");
        row("level,p95_ms\n1,2,5\n", "decimal comma");
        row("level;throughput\n1;1,050\n", "could be 1050 or 1.05");
        row("level,loss_percent\n1,230\n", "more than 100");
        row("level,p95_ms\n1.5,2\n", "whole number");
        row("level,p95_ms\n" + QByteArray("1,2\n").repeated(10'001), "10000 rows");
    }

    void aBadTableNamesItsFault() {
        QFETCH(QByteArray, csv);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([&] { imported(csv); }), message);
    }

    void peoplesOwnHeadingsAndUnitsAreRead_data() {
        QTest::addColumn<QByteArray>("table");
        for (const char* table :
             {"Users,RPS,p95 Latency,Error Rate\n80,1200,1700,35%\n",
              "Threads,Connections,Req/Sec,95th percentile (s),Success rate\n4,80,1.2k,1.7,0.65\n",
              "Users, March\nVUs,req_per_sec,p(95),Requests,Errors\n80 VUs,1200/s,1.7s,200,70\n",
              "Connections,Target RPS,Requests/min,p95,Samples,Error\n9,80,72000,1700,900,35.0%\n9,90,1,1,1,0\n",
              "Users,Label,# Samples,95% Line,Failed %,Throughput\n80,home,900,1700,35,1200\n",
              "concurrency;Throughput (req/s);Response time P95;Success %\n80;1200;1,7 s;65\n"}) {
            QTest::newRow(table) << QByteArray(table);
        }
    }

    void peoplesOwnHeadingsAndUnitsAreRead() {
        QFETCH(QByteArray, table);
        const WorkloadResult load = imported(table).stages[0].workloads.first();
        QCOMPARE(load.level, 80);
        QCOMPARE(load.figures[metric::throughput], 1200);
        QCOMPARE(load.figures[metric::p95], 1700);
        VERIFY_NEAR(load.figures[metric::failedPercent].value(), 35, 1e-9);
    }

    void aColumnThatIsNotUnderstoodLeavesNoAllClear() {
        const Workspace work;
        for (const auto& [heading, meaning] : {std::pair{"Error rate", "failed_ratio"}, {"Fehler", "failed_ratio"}}) {
            const QString path = work.write("own.csv", "Users,RPS,p95," + QByteArray(heading) +
                                                           "\n10,100,20,0\n20,200,20,0\n40,400,20,0.35\n");
            const RunRecord run = importFiles({path}).run;
            VERIFY_CONTAINS(conclusionIn(run), QStringLiteral("No conclusion: the column `%1`").arg(heading));
            QVERIFY(!analyse(run).curves[0].knee.lastGood);
            VERIFY_CONTAINS(sizeMachines(run, {}).refusal, "was not understood");
            QCOMPARE(RunOutline::fromJson(run.outline.toJson()).unreadColumns, QStringList{heading});
            VERIFY_CONTAINS(conclusionIn(importFiles({path}, {.columns = {{QString(heading).toUpper(), meaning}}}).run),
                            "Degrades at 40");
            VERIFY_CONTAINS(conclusionIn(importFiles({path}, {.columns = {{heading, "ignore"}}}).run),
                            "No degradation");
            VERIFY_CONTAINS(errorOf([&] {
                                importFiles({path}, {.columns = {{"Nope", "ignore"}}});
                            }),
                            "no column `Nope`");
        }
        for (const char* table :
             {"Users,RPS,http_req_duration\n10,100,20ms\n20,200,2.2s\n", "Users,RPS,Errors\n10,100,none\n20,200,many\n",
              "Users,RPS,Requests,Error\n10,100,900,0\n20,200,900,0.35\n"}) {
            VERIFY_CONTAINS(conclusionIn(imported(table)), "No conclusion");
        }
        QVERIFY(!caveatsIn(imported("Users,p95\n10,20\n20,21\n")).contains("thinking"));
        VERIFY_CONTAINS(conclusionIn(imported("Users,RPS,CPU %,Notes\n10,100,20,fine\n20,200,40,good\n")),
                        "No degradation");
    }

    void exportedStagesImportToTheSameFindings() {
        for (const QString name : {"sfu-stages.csv", "sfu-contaminated.csv", "api-stages.csv"}) {
            const RunRecord run = importFiles({dataFile(name)}).run;
            QCOMPARE(conclusionIn(imported(exportRun(run, {}, ExportFormat::Csv, ExportContent::Stages))),
                     conclusionIn(run));
        }
    }

    void verdictsFlagsAndFixedLevelsSurviveARoundTrip() {
        RunRecord run = emptyRun(LevelUnit::Plain);
        run.outline.thresholds = limitsFromJson({{"p95_ms", 100}});
        run.outline.workloads.append({.name = "steady", .fixedLevel = true});
        for (const int level : {10, 20, 30}) {
            addStage(run, level, {{metric::p95, 80.0 + level}}).workloads["steady"] = {7, {{metric::p95, 1}}, {}, {}};
        }
        run.stages[0].statedFlags = {"contaminated"};
        const RunRecord back = imported(exportRun(run, {}, ExportFormat::Csv, ExportContent::Stages));
        QCOMPARE(analyse(back).curves[0].knee.healthyLevels, QList{20});
        QCOMPARE(analyse(back).curves[0].knee.firstBad, 30);
        QCOMPARE(back.stages[2].workloads["steady"].level, 7);
    }

    void numbersKeepTheirPointInEveryLocale() {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
        VERIFY_CONTAINS(
            exportRun(imported("level,throughput\n1,191.38\n"), {}, ExportFormat::Csv, ExportContent::Stages),
            ",191.38,");
    }

    void usersTextStaysText() {
        RunRecord run = importFiles({dataFile("sfu-stages.csv")}).run;
        run.label = "<b>x</b>";
        const SizingRequest request{.machines = {{.name = "=1+1, \"big\" | fast", .cores = 4}}};
        const QList<CsvRecord> csv = readCsv(exportRun(run, request, ExportFormat::Csv, ExportContent::Sizing), ',');
        QCOMPARE(csv[1].fields[0], "'=1+1, \"big\" | fast");
        QCOMPARE(csv[1].fields.size(), csv[0].fields.size());
        const QString markdown = exportRun(run, request, ExportFormat::Markdown, ExportContent::Everything);
        VERIFY_CONTAINS(markdown, "\\| fast");
        QVERIFY2(!markdown.contains("<b>"), qPrintable(markdown));
    }
};

KNEEPOINT_SUITE(ExchangeTest);

} // namespace
} // namespace kneepoint::test

#include "exchange_test.moc"
