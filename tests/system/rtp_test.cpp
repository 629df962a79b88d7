#include "tests/support/experiments.h"
#include "tests/support/faulty_relay.h"
#include "tests/support/suite.h"
#include "tests/support/workspace.h"

#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

QJsonValue through(const FaultyRelay& relay, const QString& stages, const QString& more = {}) {
    return loadOf(Workspace().run(experiment(stages, "kind = 'rtp'\nrelay = '" + relay.address() + "'\n" + more)).json);
}

class RtpTest : public QObject {
    Q_OBJECT

private slots:
    void aKnownLossIsReported() {
        const FaultyRelay relay([](int, qint64 count) { return count % 50 == 7 ? 0 : count % 100 == 20 ? 2 : 1; });
        const QJsonValue load = through(relay, levels("5", "3s"), "workers = 2");
        qInfo("loss %.4f %%", load["loss_percent"].toDouble());
        VERIFY_NEAR(load["loss_percent"].toDouble(), 2, 0.1);
        QCOMPARE(load["packets_expected"], relay.offered());
        QCOMPARE(load["packets_lost"], relay.dropped());
        QCOMPARE(load["packets_duplicated"], relay.duplicated());
        QCOMPARE(load["tracks_received"], 50);
        VERIFY_NEAR(load["mbit_per_s"].toDouble(), 25 * 0.32 * 0.98, 0.1);
    }

    void aStreamThatNeverArrivesIsMissed() {
        const FaultyRelay relay([](int stream, qint64) { return stream == 2 ? 0 : 1; });
        const QJsonValue load = through(relay, levels("4"), "video_kbps = 0");
        QCOMPARE(load["tracks_expected"], 16);
        QCOMPARE(load["tracks_received"], 12);
        QCOMPARE(load["loss_percent"], 25);
    }

    void theDemoRelayBreaksAtItsCpuBudget() {
        const Exit run = Workspace().command({"demo", "--json", "--set", "demo.cpu_cores=0.05", "--set",
                                              "stages.levels=2,24", "--set", "stages.duration=2s"});
        QCOMPARE(run.status, 0);
        const QJsonValue stages = run.json["stages"];
        QCOMPARE(stages[0]["workloads"]["room"]["loss_percent"], 0);
        QVERIFY(stages[1]["workloads"]["room"]["loss_percent"].toDouble() > 5);
        VERIFY_NEAR(stages[1]["probes"]["relay"]["cpu_cores_mean"].toDouble(), 0.05, 0.01);
    }
};

KNEEPOINT_SUITE(RtpTest);

} // namespace
} // namespace kneepoint::test

#include "rtp_test.moc"
