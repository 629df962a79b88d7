#include "tests/support/servers.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "ui/charts/chart.h"
#include "ui/widgets/run_list.h"

#include <QTableView>
#include <QTextBrowser>

namespace kneepoint::test {
namespace {

void tryAndClickInReply(const Driver& user, const QString& value) {
    user.click("try");
    waitUntil([&] { return user.text("reply").contains(value); });
    auto* reply = user.find<QTextBrowser>("reply");
    QTextCursor inside(reply->document());
    inside.setPosition(reply->document()->find(value).selectionEnd() - 2);
    QTest::mouseClick(reply->viewport(), Qt::LeftButton, {}, reply->cursorRect(inside).center());
}

void buildJourney(const Driver& user, const QString& login) {
    user.type("address", login);
    user.click("planJourney");
    user.type("workload[1].step[1].body", R"({"user": "ann"})");
    tryAndClickInReply(user, R"("token": "•••")");
    user.click("workload[1].step[1].once");

    user.click("workload[1].step:add");
    user.press("/cart");
    user.click("workload[1].authorization");
    user.press("{{", Qt::Key_Return);
    user.click("workload[1].step[2]:open");
    tryAndClickInReply(user, "4711");

    user.click("workload[1].step:add");
    user.press("/item/{{i", Qt::Key_Return);
    QCOMPARE(user.text("workload[1].step[3].url"), "/item/{{id}}");
    user.type("workload[1].step[3].name", "item");
    user.type("workload[1].step[3].parameters:name1", "delay");

    user.click("threshold:add");
    user.press("300");
    user.choose("threshold[1].step", "item");
    user.type("stages.levels", "10, 20");
    user.type("stages.warmup", "");
    user.type("stages.duration", "2s");
}

/// From an address to a report, as someone would who reads neither the manual nor the file.
class LoopTest : public QObject {
    Q_OBJECT

private slots:
    void aJourneyIsBuiltVariedComparedSizedAndFoundAgain() {
        const auto shop = CountingServer::node("orders.cjs");
        const Workspace work;
        Driver::forgetSettings();
        Driver user(work.store());
        buildJourney(user, shop->url("/login"));
        user.clickAndPickFile("save", work.path("shop.toml"));
        VERIFY_CONTAINS(work.read("shop.toml"), "step = \"item\"\nmax = 300");
        VERIFY_CONTAINS(work.read("shop.toml"), R"(extract = { id = "json: items[0].id" })");

        for (const auto& [label, delay] : {std::pair{"slow", "400"}, {"cached", "5"}, {"slower", "600"}}) {
            user.type("workload[1].step[3].parameters:value1", delay);
            user.type("label", label);
            user.click("run");
            waitUntil([&, label = label] {
                return user.text("liveTitle").contains(label) && user.find<QWidget>("changeRun")->isVisible();
            });
            user.click("changeRun");
        }
        user.click("save");
        user.click("comparePage");
        auto* list = user.find<ui::RunList>("compareRuns");
        QTRY_VERIFY(list->count() == 4 && list->item(1)->text().contains("under 10 journeys/s"));
        QCOMPARE(list->ticked(), (QList<qint64>{1, 2, 3}));
        list->setTicked({});
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
        QCOMPARE(list->ticked(), (QList<qint64>{1, 2, 3}));
        QTRY_COMPARE(user.find<ui::Chart>("compareStep")->content().lines.size(), 3);
        VERIFY_CONTAINS(user.text("compareConclusion"), "#2 cached is best");
        QCOMPARE(user.find<ui::Chart>("compareStep")->content().limits.value(0).at, 300);
        QVERIFY(user.find<QWidget>("compareMemory")->isVisible() && !user.find<QWidget>("compareJoins")->isVisible());

        user.click("sizeCompared");
        QTRY_VERIFY2(user.text("demandLabel") == "Demand (journeys/s)", qPrintable(user.text("sizingConclusion")));
        QAbstractItemModel* machines = user.find<QTableView>("machines")->model();
        machines->setData(machines->index(0, machines->columnCount() - 1), "$53");
        user.type("demand", "5");
        QTRY_COMPARE(user.text("sizingConclusion"), "For 5 journeys/s within your thresholds: 2 × 2 cores, $106.");
        user.clickAndPickFile("exportSizing", work.path("report.html"));
        QTRY_VERIFY(work.read("report.html").contains("2 × 2 cores, $106."));
        QTRY_COMPARE(work.command({"size", "2", "--json"}).json["recommendation"]["total_price"], 106);

        QVERIFY(user.window.close());
        const Driver later(work.store());
        QTRY_COMPARE(later.text("demand"), "5");
        QCOMPARE(later.text("designTitle"), "shop.toml");
        QCOMPARE(later.find<ui::RunList>("compareRuns")->ticked(), (QList<qint64>{1, 2, 3}));
    }
};

KNEEPOINT_SUITE(LoopTest);

} // namespace
} // namespace kneepoint::test

#include "loop_test.moc"
