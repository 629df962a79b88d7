#include "core/catalog/catalog.h"
#include "core/run/runner.h"
#include "core/store/store.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTimer>

namespace kneepoint::test {
namespace {

/// Runs an experiment, calling `steer` a moment after its first stage has begun.
RunRecord steered(const QString& toml, const std::function<void(Runner&)>& steer, QStringList& declined) {
    const Workspace work;
    Runner runner({{Document::parse("name = 'steered'\n" + toml)}}, work.store(), builtInCatalog());
    std::optional<RunRecord> ended;
    QObject::connect(&runner, &Runner::finished, [&](const RunRecord& run) { ended = run; });
    QObject::connect(&runner, &Runner::declined, [&](const QString& reason) { declined << reason; });
    QObject::connect(&runner, &Runner::stageBegan, [&](const StageHeader& stage) {
        if (stage.index == 0) {
            QTimer::singleShot(200ms, &runner, [&] { steer(runner); });
        }
    });
    runner.start();
    waitUntil([&] { return ended.has_value(); });
    return Store(work.store()).run(ended->id);
}

class SteeringTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;
    QStringList m_declined;

private slots:
    void anExtendedStageIsMeasuredToItsNewEnd() {
        const auto demo = CountingServer::demo();
        const auto another = [](const QString& name, const QString& lines) {
            return "[[workload]]\nname = '" + name + "'\n" + lines + '\n';
        };
        const RunRecord run = steered(
            "[demo]\ncpu_cores = 1\n" + experiment(levels("2", "3s"), httpByRate(m_nginx.url("/ok"))) +
                another("arrivals",
                        workloadAt("journey", m_nginx.url("/ok")) + "mode = 'rate'\n[[workload.step]]\nurl = '/'") +
                another("streams", workloadAt("sse", demo->url("/events"))) +
                another("room", "kind = 'rtp'\nrelay = '${demo_relay}'\nvideo_kbps = 0") + probeOf(m_nginx.pid()),
            [](Runner& runner) { runner.extendStage(2s); }, m_declined);
        const StageResult stage = run.stages.value(0);
        QCOMPARE(m_declined, QStringList());
        QVERIFY(stage.complete);
        QCOMPARE(stage.header.timing.duration, 5s);
        QCOMPARE(stage.workloads["load"].figures[metric::requests], 10);
        QCOMPARE(stage.workloads["arrivals"].figures[metric::journeysCompleted], 10);
        QCOMPARE(m_nginx.takeLog().size(), 20);
        VERIFY_NEAR(*stage.workloads["streams"].figures[metric::openConnections], 2, 0.05);
        QCOMPARE(stage.workloads["room"].figures[metric::packetsExpected], 4 * 50 * 5);
        QCOMPARE(stage.workloads["room"].figures[metric::lossPercent], 0);
        QVERIFY(stage.probes["server"][metric::cpuMean]);
        QCOMPARE(run.warnings.filter(QRegularExpression("^(?!This machine is busy)")),
                 QStringList{"Stage 1 was extended on request."});
    }

    void theWorkersOfAProfileFollowASkip() {
        m_nginx.takeLog();
        const RunRecord run = steered(
            experiment(profile("10 1m, 40 2s"), httpByRate(m_nginx.url("/ok")) + "workers = 2"),
            [](Runner& runner) { runner.skipStage(); }, m_declined);
        const qint64 skipped = run.stages.value(0).header.timing.duration / 1s;
        QCOMPARE(run.status, RunStatus::Finished);
        QVERIFY(!run.stages.value(0).complete);
        QCOMPARE(run.stages.value(1).workloads["load"].figures[metric::requests], 80);
        QCOMPARE(m_nginx.takeLog().size(), 10 * skipped + 80);
    }

    void aSkippedStageDoesNotCountAndAnAddedOneTakesItsPlaceInOrder() {
        const RunRecord run = steered(
            experiment(levels("10, 30"), httpByRate(m_nginx.url("/ok"))),
            [](Runner& runner) {
                runner.extendStage(5s);
                runner.addStage(2'000'000);
                runner.addStage(20);
                runner.skipStage();
            },
            m_declined);
        QCOMPARE(run.status, RunStatus::Finished);
        QCOMPARE(run.outline.plannedStages, 3);
        QVERIFY(!run.stages.value(0).complete);
        QCOMPARE(run.stages.value(1).workloads["load"].figures[metric::requests], 20);
        QCOMPARE(run.stages.value(2).workloads["load"].figures[metric::requests], 30);
        VERIFY_CONTAINS(m_declined.join(' '), "too near its end");
        VERIFY_CONTAINS(m_declined.join(' '), "takes levels from 1 to");
    }
};

KNEEPOINT_SUITE(SteeringTest);

} // namespace
} // namespace kneepoint::test

#include "steering_test.moc"
