#include "core/common/files.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "ui/charts/chart.h"
#include "ui/widgets/table_view.h"

namespace kneepoint::test {
namespace {

class ObjectivesPageTest : public QObject {
    Q_OBJECT

private slots:
    void aThresholdFromTheFormFindsTheKneeOfTheFastStep() {
        const auto shop = CountingServer::node("orders.cjs");
        const Workspace work;
        const QString study =
            readTextFile(dataFile("orders.toml"), mebibyte).replace("http://127.0.0.1:8080", shop->url());
        Driver::forgetSettings();
        Driver user(work.store());
        user.window.openExperiment(work.write("orders.toml", study.first(study.indexOf("[[threshold]]")).toUtf8()));
        for (const auto& [entry, step, bound] :
             {std::tuple{"threshold[1]", "checkout", "800"}, {"threshold[2]", "search", "300"}}) {
            user.click("threshold:add");
            QTRY_VERIFY(user.window.findChild<QWidget*>(entry + QStringLiteral(".step")) != nullptr);
            user.type(entry + QStringLiteral(".step"), step);
            user.type(entry + QStringLiteral(".max"), bound);
        }
        user.click("run");
        waitUntil([&] { return user.find<QWidget>("sizeRun")->isVisible(); });
        QTRY_COMPARE(user.text("liveConclusion"), "Holds 100 journeys/s. Degrades at 200 journeys/s.");
        VERIFY_CONTAINS(user.text("liveDetail"), "What went wrong: `search` p99");
        QCOMPARE(user.text("figure:Capacity"), "100 journeys/s");
        QCOMPARE(user.find<ui::TableView>("thresholds")->table().rows.value(0).value(0).text.text(), "`search` p99");
        QTRY_COMPARE(user.find<ui::Chart>("liveLatency")->content().limits.size(), 2);
        QCOMPARE(
            std::ranges::count(user.find<ui::Chart>("liveLatency")->content().lines, "search p99", &ChartLine::name),
            1);

        user.click("compareRun");
        QTRY_VERIFY(user.window.findChild<ui::Chart*>("stepCurves2") != nullptr);
        const ChartContent& search = user.find<ui::Chart>("stepCurves0")->content();
        QCOMPARE(search.title, "search: p99 (ms)");
        QCOMPARE(search.knees.value(0).at, 200);
    }
};

KNEEPOINT_SUITE(ObjectivesPageTest);

} // namespace
} // namespace kneepoint::test

#include "objectives_test.moc"
