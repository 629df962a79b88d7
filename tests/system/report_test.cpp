#include "core/common/csv_reader.h"
#include "core/common/files.h"
#include "core/metrics/server_series.h"
#include "core/store/store.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/room_runs.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace kneepoint::test {
namespace {

/// Has LibreOffice work out every formula afresh, and gives the rows of the sizing sheet's table.
QList<CsvRecord> recomputed(const Workspace& work, const QString& book) {
    shell(QStringLiteral("cd %1 && mkdir -p office/user").arg(work.path({})));
    work.write("office/user/registrymodifications.xcu",
               "<oor:items xmlns:oor='http://openoffice.org/2001/registry'><item "
               "oor:path='/org.openoffice.Office.Calc/Formula/Load'>"
               "<prop oor:name='OOXMLRecalcMode' oor:op='fuse'><value>0</value></prop></item></oor:items>");
    shell(QStringLiteral("cd %1 && soffice -env:UserInstallation=file://%1/office --headless --convert-to 'csv:Text - "
                         "txt - csv (StarCalc):44,34,76,1,,0,false,false,false,false,false,-1' %2.xlsx")
              .arg(work.path({}), book));
    return readCsv(work.read(book + "-Sizing.csv"), ',').mid(3);
}

/// Where the sheet differs from the command's table, in any of that table's columns.
QString differences(const QList<CsvRecord>& sheet, const QString& markdown) {
    const QList<CsvRecord> table = readCsv(markdown.split('\n').filter(QRegularExpression(R"(^\|)")).join('\n'), '|');
    QStringList found;
    for (qsizetype row = 2; row < table.size(); ++row) {
        for (qsizetype column = std::max<qsizetype>(1, table[0].fields.indexOf("Cores"));
             column + 1 < table[0].fields.size(); ++column) {
            const QString heading = table[0].fields[column];
            const QString got =
                sheet.value(row - 1).fields.value(sheet.value(0).fields.indexOf(heading), "no such column");
            if (got != table[row].fields[column]) {
                found << QStringLiteral("%1 of row %2 is %3, not %4")
                             .arg(heading, QString::number(row - 1), got, table[row].fields[column]);
            }
        }
    }
    return table.size() < 3 ? "no table" : found.join("; ");
}

class ReportTest : public QObject {
    Q_OBJECT
    Workspace m_work;

private slots:
    void initTestCase() {
        for (const QString name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            m_work.environment.remove(name);
        }
        m_work.command({"import", dataFile("sfu-stages.csv"), "--label", "sfu"});
        m_work.command(
            {"import",
             m_work.write(
                 "api.csv",
                 "connections,throughput,p95,cpu_cores\n1,100,10,0.21\n2,200,10,0.29\n4,400,10,0.52\n8,790,10,0.9"),
             "--label", "api"});
        for (const auto& [label, table] :
             {std::pair("pool", "level,throughput,p95,cpu_cores\n100,100,20,0.06\n200,200,20,0.12\n300,300,21,0."
                                "17\n600,400,900,0.23"),
              {"noisy",
               "level,throughput,p95,cpu_cores\n20,20,9,0.33\n40,40,9,0.19\n60,60,9,0.3\n80,80,9,0.52\n100,100,9,0.36"},
              {"unprobed", "level,throughput,p95\n100,100,20\n200,200,20\n600,400,900"},
              {"two", "level,throughput,p95,cpu_cores,host_cores\n100,100,9,0.5,2\n200,200,9,1,2\n350,350,9,1.7,2\n600,"
                      "400,900,2,2"},
              {"four",
               "level,throughput,p95,cpu_cores,host_cores\n200,200,9,1,4\n400,400,9,2.1,4\n600,600,9,3.3,4\n900,"
               "700,900,4,4"}}) {
            m_work.command({"import", m_work.write("stages.csv", table), "--label", label});
        }
        for (const auto& [label, room] : {std::pair("meetings", "5"), {"webinar", "1+20"}}) {
            RunRecord run = runOfRooms(room, 0);
            run.label = label;
            Store(m_work.store()).addRun(run);
        }
        RunRecord locked = Store(m_work.store()).run(Store(m_work.store()).find("four"));
        locked.label = "locked";
        locked.stages.last().probes["target"].set(metric::cpuMean, 3.4);
        locked.stages.last().servers["db"].series = {{series::lockWaits, 9}, {series::activeSessions, 10}};
        Store(m_work.store()).addRun(locked);
        for (const auto& [label, replicas] : {std::pair("two", 1), {"locked", 4}}) {
            RunRecord run = Store(m_work.store()).run(Store(m_work.store()).find(label));
            run.label = QStringLiteral("replicas-%1").arg(replicas);
            for (StageResult& stage : run.stages) {
                stage.servers["target"].series[series::replicas] = replicas;
            }
            Store(m_work.store()).addRun(run);
        }
    }

    void libreOfficeComputesTheSameSizing_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("every resource binds")
            << "sfu --cores 1,3,6 --machine cores=8,memory=0.5,price=7 --machine cores=8,mbit=100,reserved=25 "
               "--machine cores=8,ports=41 --room-size 2:60,5:30,12:10 --layout 3x3 --demand 500";
        QTest::newRow("memory") << "sfu --machine cores=8,memory=0.1 --machine cores=8,memory=0.2 --machine "
                                   "cores=32,memory=1 --demand 5000";
        QTest::newRow("ratio") << "sfu --model ratio --room-size 5";
        QTest::newRow("publishers priced apart") << "meetings webinar --cores 0.3,1 --machine cores=4,mbit=50 "
                                                    "--room-size 2:60,12:30,2+40:10 --layout speaker "
                                                    "--demand 5000";
        QTest::newRow("the run's own mix") << "meetings --cores 0.5,2 --demand 5000";
        QTest::newRow("requests") << "api --demand 9000";
        QTest::newRow("an assumed line") << "pool --assume-linear --demand 9000";
        QTest::newRow("no want of cores") << "pool --cores 0.1,0.25,2,16 --demand 5000 --growth 1.5 --spare 2";
        QTest::newRow("a poor fit") << "noisy --cores 0.5,0.7,4 --demand 500";
        QTest::newRow("no CPU") << "unprobed --demand 5000";
        QTest::newRow("out of cores") << "four --cores 1,4,6,16 --demand 5000";
        QTest::newRow("a scaling curve") << "two four --cores 1,3,4,16 --demand 5000";
        QTest::newRow("within a shared limit") << "two locked --cores 1,4 --demand 400";
        QTest::newRow("replicas of one database") << "replicas-1 replicas-4 --cores 1,16 --demand 400";
    }

    void libreOfficeComputesTheSameSizing() {
        QFETCH(QString, options);
        const QStringList command = QStringList{"export"} + options.split(' ');
        QCOMPARE(m_work.command(command + QStringList{"--output", "book.xlsx"}).status, 0);
        QCOMPARE(differences(recomputed(m_work, "book"),
                             m_work.command(command + QStringList{"--format", "md", "--table", "sizing"}).out),
                 "");
    }

    void theSheetFollowsItsHeadroomAndRoomSize() {
        const QStringList command =
            QString("export sfu --base 0.35 --per-unit 0.006 --cores 3,6 --machine name==1+1,cores=4").split(' ');
        m_work.command(command + QString("--headroom 61 --room-size 7 --output first.xlsx").split(' '));
        shell(QStringLiteral("cd %1 && python3 -m zipfile -e first.xlsx parts && cd parts && sed -i -E "
                             "'s|(s=\"[0-9]+\"><v>)61<|\\145<|; s|(s=\"[0-9]+\"><v>)7<|\\14<|' "
                             "xl/worksheets/sheet2.xml && python3 -m zipfile -c ../changed.xlsx *")
                  .arg(m_work.path({})));
        const QList<CsvRecord> sheet = recomputed(m_work, "changed");
        QCOMPARE(
            differences(
                sheet,
                m_work.command(command + QString("--headroom 45 --room-size 4 --format md --table sizing").split(' '))
                    .out),
            "");
        QCOMPARE(sheet[3].fields[0], "=1+1");
    }

    void reportsNeedNoDisplayAndKeepTextAsText() {
        const QString label = "<b>x</b><script>";
        m_work.command({"import", dataFile("sfu-contaminated.csv"), "--label", label});
        const QString html = m_work.command({"export", "sfu", label, "--format", "html"}).out;
        QVERIFY(html.contains("&lt;b&gt;x&lt;/b&gt;&lt;script&gt;") && !html.contains("<script") &&
                !html.contains("<b>"));
        QCOMPARE(html.count("<img"), html.count("src=\"data:image/svg+xml"));
        QCOMPARE(html.count("<img"), 5);
        for (const QString measured : {"Loss and failures", "Failed joins", "CPU", "Memory", "Received"}) {
            VERIFY_CONTAINS(html, "alt=\"" + measured + " (");
        }

        QCOMPARE(m_work.command({"export", "sfu", "--output", "sfu.pdf"}).errors, "");
        const QString text = shell("pdftotext " + m_work.path("sfu.pdf") + " -");
        QList<qsizetype> places;
        for (const QString part : {"Holds level 20", "Sizing", "Curves", "Stages", "Caveats", "Inputs", "Host:"}) {
            places << text.indexOf(part);
        }
        QVERIFY2(places[0] >= 0 && std::ranges::is_sorted(places), qPrintable(text));
        m_work.command({"export", label, "--output", "label.pdf"});
        VERIFY_CONTAINS(shell("pdftotext " + m_work.path("label.pdf") + " -"), label);
        VERIFY_CONTAINS(m_work.command({"export", "sfu", label, "--format", "csv"}).out, "load,cpu_cores,5,0.42,");
    }

    void anExportedRunImportsWholeAndIsNeverRun() {
        const Nginx nginx;
        const Workspace first;
        first.run(experiment(levels("20, 40"), httpByRate(nginx.url("/ok"))) + probeOf(nginx.pid()) +
                      "[hooks]\nbefore_run = 'echo made'",
                  {"--set", "stages.warmup=500ms", "--label", "kept"});
        first.command({"export", "kept", "--output", "run.json"});
        const Workspace second;
        QCOMPARE(second.command({"import", first.path("run.json")}).status, 0);
        QJsonObject before = first.command({"export", "kept", "--format", "json"}).json.toObject();
        QVERIFY(before.value("seconds")["frames"].toArray().size() >= 4 &&
                before.value("seconds")["readings"].toArray().size() >= 4);
        before["imported"] = true;
        QCOMPARE(second.command({"export", "kept", "--format", "json"}).json, before);
        VERIFY_CONTAINS(second.command({"rerun", "kept"}).errors, "never run again");

        QCOMPARE(
            second.command({"import", second.write("cut.json", first.read("run.json").chopped(99).toUtf8())}).status,
            2);
        QCOMPARE(second.command({"list", "--json"}).json.toArray().size(), 1);
    }

    void theGateTellsAJobByItsStatusAndItsFiles() {
        const Workspace work;
        const QByteArray table = readFile(dataFile("api-baseline.md"), mebibyte);
        work.write("baseline.md", table);
        work.write("summary.md", "Earlier\n");
        work.command(
            {"import", work.write("slow.md", QByteArray(table).replace("187 ms", "9351 ms")), "--label", "slow"});
        const QStringList gate = QString("gate slow --baseline baseline.md --latency-factor 50 --json").split(' ');
        const Exit failed = work.command(gate + QString("--junit gate.xml --summary summary.md").split(' '));
        QCOMPARE(failed.status, 1);
        QCOMPARE(failed.json["rows"][0]["checks"][0]["limit"], 9350);
        VERIFY_CONTAINS(work.read("gate.xml"), "tests=\"15\" failures=\"1\"");
        VERIFY_CONTAINS(work.read("summary.md"),
                        "Earlier\n\n## #1 slow against baseline.md\n\n**Failed: 1 of 15 rows.");
        QCOMPARE(work.command(gate + QStringList{"--summary", "baseline.md"}).status, 2);
        QCOMPARE(work.command(gate + QStringList{"--latency-factor", "25%"}).status, 2);
        QCOMPARE(work.command(gate + QStringList{"--error-margin", "2%"}).status, 1);
        QCOMPARE(work.read("baseline.md"), table);

        QCOMPARE(work.command({"baseline", "slow", "baseline.md"}).status, 0);
        QCOMPARE(work.command(gate).status, 0);
        QCOMPARE(work.command({"gate", "slow"}).status, 2);
        work.command({"baseline", "slow"});
        QCOMPARE(work.command({"gate", "slow", "--json"}).json["baseline"], 1);
    }

    void russianIsForPeopleAndFilesKeepTheirPoints() {
        Workspace work;
        work.environment.insert("KNEEPOINT_LANGUAGE", "ru");
        VERIFY_CONTAINS(work.command({"import", dataFile("api-baseline.md")}).out, "25 соединений");
        work.command({"import", dataFile("sfu-stages.csv")});
        QCOMPARE(work.command({"export", "2", "--format", "csv"}).out.section('\n', 0, 1).section(',', 0, -3),
                 m_work.command({"export", "sfu", "--format", "csv"}).out.section('\n', 0, 1).section(',', 0, -3));
    }

    void theManualPageAndCompletionKnowEveryCommand() {
        const QString manual = readTextFile(sourceFile("packaging/kneepoint.1"), mebibyte);
        const QStringList words = m_work.command({"complete"}).out.split('\n').filter(QRegularExpression(R"(^\w)"));
        QVERIFY(words.contains("gate"));
        for (const QString& command : words) {
            VERIFY_CONTAINS(manual, "kneepoint " + command);
        }
        const QString complete =
            "bash -c '. %1; COMP_WORDS=(k gate x --la); COMP_CWORD=3; _kneepoint %2 --la; echo ${COMPREPLY[@]}'";
        QCOMPARE(shell(complete.arg(sourceFile("packaging/completion.bash"), programPath("kneepoint"))),
                 "--latency-factor");
    }
};

KNEEPOINT_UNTIMED_SUITE(ReportTest);

} // namespace
} // namespace kneepoint::test

#include "report_test.moc"
