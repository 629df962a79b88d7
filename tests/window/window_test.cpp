#include "core/common/csv_reader.h"
#include "core/store/store.h"
#include "tests/support/disturbance.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "ui/charts/chart.h"
#include "ui/widgets/table_view.h"

#include <QAbstractItemModelTester>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabWidget>
#include <QTimer>

namespace kneepoint::test {
namespace {

using ui::Chart;
using ui::TableView;

qsizetype pointsIn(const Driver& user, const QString& chart) {
    return user.find<Chart>(chart)->content().lines.value(0).points.size();
}

QString cell(const Driver& user, const QString& view, int row, const QString& heading) {
    const Table& table = user.find<TableView>(view)->table();
    const auto column = std::ranges::find(table.columns, heading, &Column::heading) - table.columns.begin();
    return table.rows.value(row).value(column).text;
}

void runAndWait(const Driver& user, const QString& label) {
    user.click("designPage");
    user.type("label", label);
    user.click("run");
    waitUntil([&] { return user.text("liveTitle").contains(label) && user.find<QWidget>("sizeRun")->isVisible(); });
}

/// Runs the design, and then those levels again that the machine spoiled. Gives why the test has failed, or nothing.
QString runUntilTrusted(
    const Driver& user, const QString& label, const std::function<void()>& afterFirstRun = [] {}) {
    return retryIfDisturbed([&, first = true]() mutable {
        if (std::exchange(first, false)) {
            runAndWait(user, label);
            afterFirstRun();
        } else {
            user.click("rerun");
            waitUntil([&] { return user.find<QWidget>("stop")->isVisible(); });
            waitUntil([&] { return user.find<QWidget>("sizeRun")->isVisible(); });
        }
        // The findings come from another thread.
        QTest::qWait(300);
        return QString(user.find<QWidget>("rerun")->isVisible() ? "the window offers to rerun untrusted levels" : "");
    });
}

QString longExperiment(const Workspace& work, const QString& url) {
    return work.write("long.toml", "name = 'long'\n" + experiment(levels("20", "10m"), httpByRate(url)).toUtf8());
}

class WindowTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

private slots:
    void aSweepIsConfirmedOnceAndEndsInCompareWithItsEvidence() {
        const Workspace work;
        const Nginx nginx;
        Driver driver(work.store());
        const QString toml = "name = 'swept'\n" + experiment(levels("5", "500ms"), httpByRate(nginx.url("/ok"))) +
                             actionAt("0", "poke", "echo ${n}") +
                             checkNamed("said", "value", "command = 'echo ${n}'\nexpect = '${n}'") +
                             "[sweep]\nvariable = 'n'\nvalues = [2, 3]";
        driver.window.openExperiment(work.write("swept.toml", toml.toUtf8()));
        VERIFY_CONTAINS(Driver::answer([&] { driver.click("run"); }, "Run them"), "Command: echo ${n} \nn = 2, 3");
        waitUntil([&] { return driver.find<TableView>("comparedChecks")->table().rows.size() == 2; });
        QVERIFY(driver.find<QWidget>("compareRuns")->isVisible());
        driver.click("livePage");
        waitUntil([&] { return driver.find<Chart>("liveCpu")->content().knees.value(0).label == "poke"; });
        auto* tabs = driver.find<QWidget>("evidence")->parentWidget()->parentWidget()->parentWidget();
        qobject_cast<QTabWidget*>(tabs)->setCurrentWidget(driver.find<QWidget>("evidence")->parentWidget());
        driver.clickAndPickFile("exportEvidence", work.path("kept"));
        waitUntil([&] { return work.read("kept/commands.csv").contains("poke"); });
    }

    void aPastedCommandIsTriedAndGrowsIntoAJourney() {
        const Workspace work;
        Nginx nginx;
        const Driver driver(work.store());
        QTimer::singleShot(300, [&] {
            driver.type("curl", "curl -H 'X-Test: Bearer planted' " + nginx.url("/ok"));
            driver.click("useCommand");
        });
        driver.click("startRecording");
        QVERIFY(!driver.text("toml").contains("planted"));
        driver.click("try");
        waitUntil([&] { return driver.text("transcript").contains("hello"); });
        VERIFY_CONTAINS(driver.text("transcript"), "X-Test: Bearer ${env:LOAD_BEARER_TOKEN}");
        QCOMPARE(nginx.takeLog().filter("Bearer planted").size(), 1);

        driver.choose("workload[1].kind", "journey");
        driver.click("workload[1].step:add");
        driver.type("workload[1].step[2].url", "/ok/2");
        driver.click("itemUp");
        driver.click("try");
        waitUntil([&] { return driver.text("transcript").contains("step 2"); });
        QCOMPARE(nginx.takeLog(),
                 (QStringList{"200 HTTP/1.1 GET /ok/2 Bearer planted -", "200 HTTP/1.1 GET /ok Bearer planted -"}));
    }

    void init() {
        Driver::forgetSettings();
        m_nginx.takeLog();
    }

    void designRunCompareAndExport() {
        const Workspace work;
        Driver user(work.store());
        for (const QString view : {"stages", "differences", "inputs", "sizing", "machines"}) {
            new QAbstractItemModelTester(user.find<QTableView>(view)->model(), &user.window);
        }
        user.click("http-connections.toml");
        user.type("name", "<b>nginx</b>");
        user.type("stages.levels", "50, 200, 400");
        user.type("stages.duration", "soon");
        VERIFY_CONTAINS(user.text("stages.duration:problem"), "10s");
        QVERIFY(!user.find<QWidget>("run")->isEnabled());
        user.type("stages.duration", "2s");
        user.type("stages.warmup", "");
        user.type("stages.cooldown", "");
        user.type("workload[1].url", m_nginx.url("/ok"));
        user.choose("workload[1].mode", "rate");
        QTRY_VERIFY(user.text("toml").contains("poisson"));
        // Only even arrivals give a count that is known in advance.
        user.choose("workload[1].arrivals", "even");
        user.type("probe[1].pid", QString::number(m_nginx.pid()));
        user.type("limits.error_percent", "1");
        user.type("limits.p95_ms", "500");
        QCOMPARE(user.find<Chart>("staircase")->content().title, "3 stages in about 6 s");
        user.clickAndPickFile("save", work.path("nginx.toml"));
        QCOMPARE(work.command({"check", "nginx.toml"}).out, "<b>nginx</b> is valid: 3 stages in about 6 s.\n");

        user.click("try");
        QTRY_VERIFY2(user.text("designMessage").contains("`api` works"), qPrintable(user.text("designMessage")));
        QCOMPARE(m_nginx.takeLog().size(), 1);

        qsizetype logged = 0;
        QCOMPARE(runUntilTrusted(user, "plain", [&] { logged = m_nginx.takeLog().size(); }), "");
        QCOMPARE(logged, 1300);
        QTRY_COMPARE(cell(user, "stages", 2, "Requests"), "800");
        QCOMPARE(user.text("liveConclusion"), "No degradation up to 400 requests/s; capacity is at least that.");
        for (const QString chart : {"liveCpu", "liveFailures", "liveLatency", "liveThroughput"}) {
            QTRY_VERIFY(pointsIn(user, chart) >= 6);
        }
        user.click("designPage");
        user.type("workload[1].url", m_nginx.url("/broken"));
        user.type("stages.levels", "50, 60");
        QCOMPARE(runUntilTrusted(user, "broken"), "");

        user.click("compareRun");
        QTRY_COMPARE(user.text("compareConclusion"),
                     "#1 plain is best: it holds 400 requests/s, and #2 broken degrades at 50 requests/s.");
        QCOMPARE(cell(user, "scorecard", 1, "Capacity"), "under 50 requests/s");
        QCOMPARE(user.find<Chart>("compareFailures")->content().lines.value(1).name, "#2 broken");
        QCOMPARE(user.find<Chart>("compareFailures")->content().knees.value(0).at, 50);
        QCOMPARE(cell(user, "inputs", 0, "Input"), "stages.levels");

        user.click("sizingPage");
        QTRY_VERIFY(user.text("sizingConclusion").contains("healthy"));
        QVERIFY(!user.find<QWidget>("exportSizing")->isEnabled());
        user.choose("sizedRun", "#1 plain");
        user.type("headroom", "50");
        QTRY_VERIFY(user.text("sizingConclusion").contains("50 %"));
        user.clickAndPickFile("exportSizing", work.path("sizing.csv"));
        user.clickAndPickFile("exportSizing", work.path("sizing.md"));
        QTRY_VERIFY(work.read("sizing.md").contains("Sizing") && !work.read("sizing.csv").isEmpty());
        const QJsonValue expected =
            work.command({"size", "plain", "--headroom", "50", "--json"}).json["rows"][0]["units"];
        const QList<CsvRecord> csv = readCsv(work.read("sizing.csv"), ',');
        QCOMPARE(csv.size(), 5);
        QCOMPARE(csv[1].fields[csv[0].fields.indexOf("units")].toDouble(), expected.toDouble());
        VERIFY_CONTAINS(work.read("sizing.md"), QString::number(expected.toInteger()));
    }

    void chartsFillWhileRunningAndStopKeepsThem() {
        const Workspace work;
        Driver user(work.store());
        user.window.openExperiment(longExperiment(work, m_nginx.url("/ok")));
        user.click("run");
        waitUntil([&] { return pointsIn(user, "liveThroughput") >= 2; });
        VERIFY_CONTAINS(user.text("liveTitle"), "stage 1 of 1");
        QCOMPARE(work.command({"list", "--json"}).json[0]["status"], "running");
        user.click("stop");
        QTRY_VERIFY(cell(user, "stages", 0, "Verdict").startsWith("invalid (incomplete"));
        QTRY_VERIFY(user.find<QWidget>("rerun")->isVisible());
        QCOMPARE(cell(user, "stages", 0, "Requests").toInt(), m_nginx.takeLog().size());
        QCOMPARE(Store(work.store()).run(1).status, RunStatus::Stopped);
    }

    void closingDuringARunStopsItInGoodOrder() {
        const Workspace work;
        Driver user(work.store());
        user.window.openExperiment(longExperiment(work, m_nginx.url("/ok")));
        user.click("run");
        waitUntil([&] { return pointsIn(user, "liveThroughput") >= 1; });
        user.answer([&] { user.window.close(); }, "Stop and close");
        QTRY_VERIFY(!user.window.isVisible());
        QCOMPARE(Store(work.store()).run(1).status, RunStatus::Stopped);
    }

    void aRemoteHostIsNotLoadedWithoutConsent() {
        // This worker sends nothing anywhere.
        const Workspace work;
        qputenv("KNEEPOINT_WORKER", work.script("worker", "echo x >>'" + work.path("launches") + "'; exit 1").toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv("KNEEPOINT_WORKER"); });
        Driver user(work.store());
        user.window.openExperiment(longExperiment(work, "http://shop.invalid/"));
        VERIFY_CONTAINS(user.answer([&] { user.click("try"); }, "Cancel"), "shop.invalid");
        QTRY_COMPARE(user.text("designMessage"), "No load was sent.");
        QCOMPARE(work.read("launches"), "");
        user.answer([&] { user.click("run"); }, "Send load");
        QTRY_VERIFY(user.text("liveMessage").contains("exited with status 1"));
        QCOMPARE(work.read("launches"), "x\n");
    }

    void anImportedStudyIsAnalysedAndSized() {
        const Workspace work;
        Driver user(work.store());
        user.click("comparePage");
        user.clickAndPickFile("import", dataFile("sfu-contaminated.csv"));
        QTRY_COMPARE(user.find<Chart>("compareFailures")->content().markers.size(), 3);
        QVERIFY(user.find<Chart>("compareFailures")->content().markers[2].hollow);
        user.clickAndPickFile("import", dataFile("sfu-stages.csv"));
        QTRY_VERIFY(user.text("compareConclusion").startsWith("Holds level 20. Degrades at level 30"));

        user.click("sizingPage");
        user.choose("model", "Typed coefficients");
        user.type("base", "0,35");
        user.type("perUnit", "0.006");
        user.type("roomSize", "5");
        QAbstractItemModel* machines = user.find<QTableView>("machines")->model();
        machines->setData(machines->index(0, 1), "three");
        QTRY_VERIFY(user.text("sizingConclusion").startsWith("Machine 1, Cores:"));
        QVERIFY(user.find<TableView>("sizing")->table().rows.isEmpty());
        machines->setData(machines->index(0, 1), "3");
        QTRY_COMPARE(cell(user, "sizing", 0, "Units"), "241");
        QCOMPARE(cell(user, "sizing", 0, "Participants"), "30");
        QCOMPARE(Driver(work.store()).find<QTableView>("machines")->model()->index(0, 1).data(), "3");
    }

    void theTextAndTheFormsStayInStep() {
        const Workspace work;
        Driver user(work.store());
        user.click("designPage");
        auto* toml = user.find<QPlainTextEdit>("toml");
        toml->setPlainText(toml->toPlainText().replace("\"5s\"", "\"7s\""));
        QTRY_COMPARE(user.text("stages.duration"), "7s");
        user.click("workload:add");
        QTRY_COMPARE(user.text("designProblems"), "Workload 2: “URL” is missing.");
        QCOMPARE(toml->toPlainText().count("[[workload]]"), 2);
        toml->appendPlainText("[broken");
        QTRY_VERIFY(!user.find<QWidget>("workload:add")->isEnabled());
        user.click("startPage");
        user.answer([&] { user.click("http-search.toml"); }, "Cancel");
        VERIFY_CONTAINS(toml->toPlainText(), "[broken");
    }
};

KNEEPOINT_SUITE(WindowTest);

} // namespace
} // namespace kneepoint::test

#include "window_test.moc"
