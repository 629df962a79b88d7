#include "core/store/store.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QApplication>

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
