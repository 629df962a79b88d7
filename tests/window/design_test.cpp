#include "core/store/store.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QApplication>
#include <QTextBlock>
#include <QTextBrowser>

namespace kneepoint::test {
namespace {

class DesignTest : public QObject {
    Q_OBJECT

    static QString focused() {
        return QApplication::focusWidget() == nullptr ? QString() : QApplication::focusWidget()->objectName();
    }

    static QByteArray journey(const QByteArray& secondStep) {
        return "# The shop.\nname = 'shop'\n[stages]\nlevels = [1] # Few.\nduration = '1s'\n[[workload]]\nkind = "
               "'journey'\nurl = 'http://127.0.0.1:1'\n[[workload.step]]\nurl = '/'\n[[workload.step]]\n" +
               secondStep;
    }

private slots:
    void init() { Driver::forgetSettings(); }

    void theBannerLeadsToAFieldInAClosedStep() {
        const Workspace work;
        Driver user(work.store());
        user.window.openExperiment(work.write("shop.toml", journey("name = 'pay'")));
        QCOMPARE(user.text("designProblems"), "Workload 1 › Step 2: “URL” is missing.");
        user.click("toProblem");
        QTRY_COMPARE(focused(), "workload[1].step[2].url");
        QCOMPARE(user.text("workload[1].step[2].url:problem"), "“URL” is missing.");
        user.type("workload[1].step[2].url", "/pay");
        QVERIFY(user.find<QWidget>("run")->isEnabled() && !user.find<QWidget>("toProblem")->isVisible());
        user.click("workload[1].step:add");
        QTRY_COMPARE(focused(), "workload[1].step[3].url");
    }

    void aStepIsDraggedWithAllThatItHas() {
        const Workspace work;
        Driver user(work.store());
        user.window.openExperiment(
            work.write("shop.toml", journey("url = '/a'\n[[workload.step]]\nurl = '/b'\nmethod = 'PUT'")));
        auto* last = user.find<QWidget>("workload[1].step[3]:open");
        QTRY_VERIFY(last->y() > 0);
        const QPoint onFirst = last->mapFromParent(user.find<QWidget>("workload[1].step[1]:open")->geometry().center());
        QTest::mousePress(last, Qt::LeftButton);
        QTest::mouseMove(last, onFirst);
        QTest::mouseRelease(last, Qt::LeftButton, {}, onFirst);
        QCOMPARE(user.text("workload[1].step[1].method"), "PUT");
        QCOMPARE(user.text("workload[1].step[2].url"), "/");
        QCOMPARE(user.text("workload[1].step[3].url"), "/a");
        user.click("itemRemove");
        QCOMPARE(user.text("itemHeading"), "Workload 1 › Step 2");
    }

    void parametersAndTheUrlFollowEachOther() {
        const Workspace work;
        Driver user(work.store());
        const QString step = "workload[1].step[2]";
        user.window.openExperiment(work.write("shop.toml", journey("url = '/s?flag&q=a+b%21&n={{$pick(x&y,z)}}#top'")));
        QCOMPARE(user.text(step + ".parameters:value3"), "{{$pick(x&y,z)}}");
        user.type(step + ".parameters:name4", "shop");
        user.type(step + ".parameters:value4", "R&D #1");
        QCOMPARE(user.text(step + ".url"), "/s?flag&q=a+b%21&n={{$pick(x&y,z)}}&shop=R%26D%20%231#top");
        user.type(step + ".url", "/s?only=1");
        QCOMPARE(user.text(step + ".parameters:name1"), "only");
        QCOMPARE(user.text(step + ".parameters:name2"), "");
    }

    void anUnknownValueIsBlamedOnItsFieldAndAColumnIsCompleted() {
        const Workspace work;
        work.write("terms.csv", "Search terms\n\nterm;weight\nhat;1\n");
        Driver user(work.store());
        user.window.openExperiment(
            work.write("shop.toml", journey("url = '/s'\nbody = '{{trem}}'\n[[workload.data]]\nfile = 'terms.csv'")));
        user.click("toProblem");
        QTRY_COMPARE(focused(), "workload[1].step[2].body");
        user.type("workload[1].step[2].body", "");
        user.press("{{te", Qt::Key_Return);
        QCOMPARE(user.text("workload[1].step[2].body"), "{{term}}");
        QVERIFY(user.find<QWidget>("run")->isEnabled());
    }

    void aProbeThatFindsNothingStopsTheRunUnlessToldToGoOn() {
        const Workspace work;
        Nginx nginx;
        Driver user(work.store());
        const QString toml = "name = 'blind'\n" + experiment(levels("10", "500ms"), httpByRate(nginx.url("/ok"))) +
                             "\n[[probe]]\nkind = 'process'\nport = 1";
        user.window.openExperiment(work.write("blind.toml", toml.toUtf8()));
        VERIFY_CONTAINS(user.text("designProblems"), "it watches port 1, but the load goes to port");
        VERIFY_CONTAINS(Driver::answer([&] { user.click("run"); }, "Cancel"), "listens on TCP port 1");
        QTRY_VERIFY(user.text("designMessage").startsWith("No load was sent."));
        QVERIFY(nginx.takeLog().isEmpty() && Store(work.store()).runs().isEmpty());
        Driver::answer([&] { user.click("run"); }, "Run anyway");
        waitUntil([&] { return user.find<QWidget>("runAgain")->isVisible(); });
        QCOMPARE(nginx.takeLog().size(), 5);
    }

    void aProbeFollowsTheAddressToAnotherPort() {
        const Workspace work;
        Driver user(work.store());
        user.window.openExperiment(
            work.write("shop.toml", journey("url = '/a'\n[[probe]]\nkind = 'process'\nport = 1")));
        user.click("workload[1].url");
        QTRY_COMPARE(focused(), "workload[1].url");
        user.type("workload[1].url", "http://localhost:8102");
        QCOMPARE(user.text("probe[1].port"), "8102");
        user.click("undo");
        QCOMPARE(user.text("probe[1].port"), "1");
    }

    void theManualOpensAtTheCurrentPage() {
        const Workspace work;
        Driver user(work.store());
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        user.click("sizingPage");
        QTest::keyClick(&user.window, Qt::Key_F1);
        QTRY_VERIFY(user.window.findChild<QTextBrowser*>("manualText") != nullptr);
        QCOMPARE(user.find<QTextBrowser>("manualText")->textCursor().block().text(), "Sizing");
    }

    void closingSavesAnEditWithTheFilesComments() {
        const Workspace work;
        Driver user(work.store());
        user.window.openExperiment(work.write("shop.toml", journey("url = '/pay'")));
        user.click("stages.levels");
        QTRY_COMPARE(focused(), "stages.levels");
        user.type("stages.levels", "2, 4");
        Driver::answer([&] { user.window.close(); }, "Save");
        QVERIFY(!user.window.isVisible());
        QVERIFY(work.read("shop.toml").startsWith("# The shop.\n"));
        VERIFY_CONTAINS(work.read("shop.toml"), "levels = [2, 4] # Few.\n");
    }

    void aTypedSecretServesTheRunAndItsRepeatAndIsNotKept() {
        const Workspace work;
        Nginx nginx;
        Driver user(work.store());
        const QString toml = "name = 'keyed'\n" + experiment(levels("10", "500ms"), httpByRate(nginx.url("/ok"))) +
                             "\nheaders = { X-Test = '${env:SHOP_KEY}' }";
        user.window.openExperiment(work.write("keyed.toml", toml.toUtf8()));
        QVERIFY(!user.find<QWidget>("run")->isEnabled());
        Driver::fillIn([&] { user.click("secrets"); }, {{"secret:SHOP_KEY", "plum-4711"}});
        for (const auto& [action, id] : {std::pair{"run", 1}, {"runAgain", 2}}) {
            user.click(action);
            const QString title = QStringLiteral("#%1 keyed").arg(id);
            waitUntil(
                [&] { return user.text("liveTitle").contains(title) && user.find<QWidget>("runAgain")->isVisible(); });
            QCOMPARE(Store(work.store()).run(id).status, RunStatus::Finished);
            QVERIFY(!Store(work.store()).run(id).experimentText.contains("plum"));
            VERIFY_CONTAINS(nginx.takeLog().value(0), "plum-4711");
        }
        Driver next(work.store());
        next.window.openExperiment(work.path("keyed.toml"));
        QVERIFY(!next.find<QWidget>("run")->isEnabled());
    }
};

KNEEPOINT_SUITE(DesignTest);

} // namespace
} // namespace kneepoint::test

#include "design_test.moc"
