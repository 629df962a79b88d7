#include "core/store/store.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "ui/charts/chart.h"
#include "ui/widgets/table_view.h"

#include <sys/resource.h>

namespace kneepoint::test {
namespace {

class RunControlTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

private slots:
    void anInterleavedSweepKeepsEarlierPassesOnItsChartsAndEndsInCompare() {
        const Workspace work;
        Driver user(work.store());
        const QString toml = "name = 'swept'\n" +
                             experiment(levels("10", "500ms") + "repeats = 2", httpByRate(m_nginx.url("/ok?${n}"))) +
                             "[sweep]\nvariable = 'n'\nvalues = ['A', 'B']\ninterleave = true";
        user.window.openExperiment(work.write("swept.toml", toml.toUtf8()));
        user.click("run");
        waitUntil([&] { return user.find<QWidget>("compareRuns")->isVisible(); });
        for (const qint64 id : {1, 2}) {
            const RunRecord run = Store(work.store()).run(id);
            QCOMPARE(run.status, RunStatus::Finished);
            QCOMPARE(run.stages.value(1).header.repeat, 2);
        }
        // The last pass was A's second, and B's two came between it and A's first.
        user.click("livePage");
        VERIFY_CONTAINS(user.text("liveTitle"), "n=A");
        const auto pointsWithLoad = [&] {
            const auto points = user.find<ui::Chart>("liveThroughput")->content().lines.value(0).points;
            return std::ranges::count_if(points, [](const auto& point) { return point.y > 0; });
        };
        QTRY_COMPARE(pointsWithLoad(), 2);
    }

    void aRunThatWouldRunOutOfFilesIsRefused() {
        const Workspace work;
        Driver user(work.store());
        const QString toml =
            "name = 'wide'\n" + experiment(levels("100"), httpByRate(m_nginx.url("/ok"))) + "workers = 100";
        user.window.openExperiment(work.write("wide.toml", toml.toUtf8()));
        rlimit usual{};
        getrlimit(RLIMIT_NOFILE, &usual);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_NOFILE, &usual); });
        const rlimit low{200, usual.rlim_max};
        setrlimit(RLIMIT_NOFILE, &low);
        user.click("run");
        QTRY_VERIFY(user.text("designMessage").contains("The limit on open files is 200,"));
        QCOMPARE(Store(work.store()).runs().size(), 0);
    }
};

KNEEPOINT_SUITE(RunControlTest);

} // namespace
} // namespace kneepoint::test

#include "run_control_test.moc"
