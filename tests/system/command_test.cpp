#include "tests/support/experiments.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

class CommandTest : public QObject {
    Q_OBJECT
    Workspace m_work;

private slots:
    void initTestCase() {
        for (const QString name : {"sfu-stages", "sfu-contaminated"}) {
            QCOMPARE(m_work.command({"import", dataFile(name + ".csv"), "--label", name}).status, 0);
        }
    }

    void listShowAndCompareReadTheStore() {
        const QJsonValue list = m_work.command({"list", "--json"}).json;
        QCOMPARE(list[1]["label"], "sfu-stages");
        QCOMPARE(list[1]["status"], "finished");
        const QJsonValue run = m_work.command({"--json", "show", "sfu-stages"}).json;
        QCOMPARE(run["id"], 1);
        QCOMPARE(run["knee"]["last_good"], 20);
        QCOMPARE(run["knee"]["first_bad"], 30);
        QCOMPARE(run["stages"][3]["probes"]["target"]["cpu_cores_mean"], 6.46);
        QVERIFY(loadOf(run)["latency_ms"]["p95"].isNull());
        VERIFY_CONTAINS(m_work.command({"compare", "1", "2"}).out, "not trusted");
        QCOMPARE(m_work.command({"list", "--json", "--db", "new/other.db"}).out.simplified(), "[ ]");
    }

    void sizePrintsTheModelAndRows() {
        const QJsonValue sizing = m_work
                                      .command({"size", "1", "--cores", "3,4,5,6", "--base", "0.35", "--per-unit",
                                                "0.006", "--room-size", "5", "--json"})
                                      .json;
        QCOMPARE(sizing["model"]["base"], 0.35);
        QCOMPARE(sizing["model"]["per_unit"], 0.006);
        const QJsonValue row = sizing["rows"][3];
        QCOMPARE((QJsonArray{row["cores"], row["units"], row["rooms"], row["participants"]}),
                 (QJsonArray{6, 541, 13, 65}));
    }

    void exportWritesEachFormat() {
        for (const QString format : {"csv", "md", "json"}) {
            QCOMPARE(m_work
                         .command({"export", "1", "--format", format, "--output", "out", "--cores", "3", "--base",
                                   "0.35", "--per-unit", "0.006"})
                         .status,
                     0);
            VERIFY_CONTAINS(m_work.read("out"), "241");
        }
    }

    void badInputExitsWithTwo_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* line, const char* message) { QTest::newRow(line) << message; };
        row("run wrong.toml", "wrong.toml:4: unknown key `duraton`; did you mean `duration`?");
        row("run missing.toml", "missing.toml");
        row("shwo 1", "did you mean `show`?");
        row("show 99", "`99`");
        row("show", "Usage");
        row("list --colour", "colour");
        row("size 2 --cores 4", "healthy");
        row("size 1 --cores 4 --headroom 0.6", "percent");
        row("size 1 --cores many", "--cores");
        row("export 1 --format docx", "csv");
        row("export 1 --format csv --output runs.db", "runs.db, which this command reads");
    }

    void badInputExitsWithTwo() {
        QFETCH(QString, message);
        m_work.write("wrong.toml", "name = 'x'\n[stages]\nlevels = [1]\nduraton = '1s'\n");
        const Exit exit = m_work.command(QString(QTest::currentDataTag()).split(' '));
        QCOMPARE(exit.status, 2);
        VERIFY_CONTAINS(exit.errors, message);
        QCOMPARE(m_work.command({"list", "--json"}).json.toArray().size(), 2);
    }

    void helpAndVersionNeedNoDisplay() {
        for (const QString name : {"run", "list", "show", "compare", "size", "export", "import"}) {
            VERIFY_CONTAINS(m_work.command({"--help"}).out, "kneepoint " + name);
            VERIFY_CONTAINS(m_work.command({name, "--help"}).out, "--json");
        }
        QCOMPARE(m_work.command({"--version"}).out, "kneepoint " + QCoreApplication::applicationVersion() + '\n');
    }

    void twoRunsShareOneStore() {
        const Workspace work;
        const QString toml = "[demo]\ncpu_cores = 0.3\n" +
                             experiment(levels("20, 40") + "repeats = 2", httpByRate("${demo_http}/api/health"));
        const auto first = work.startRun(toml);
        const auto second = work.startRun(toml);
        for (const Exit& run : {finish(*first), finish(*second)}) {
            QCOMPARE(run.status, 0);
            QCOMPARE(loadOf(run.json, 3)["requests"], 40);
            QCOMPARE(work.command({"show", QString::number(run.json["id"].toInt()), "--json"}).json, run.json);
        }
    }
};

KNEEPOINT_UNTIMED_SUITE(CommandTest);

} // namespace
} // namespace kneepoint::test

#include "command_test.moc"
