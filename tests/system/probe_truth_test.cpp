#include "core/probes/process_table.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QJsonDocument>
#include <unistd.h>

namespace kneepoint::test {
namespace {

/// Keeps a core busy under that name.
std::unique_ptr<ChildProcess> startBusy(const Workspace& work, const QString& name, const QStringList& arguments = {}) {
    QFile::copy("/bin/sh", work.path(name));
    auto busy = std::make_unique<ChildProcess>();
    busy->start(work.path(name), QStringList{"-c", "while :; do :; done"} + arguments);
    busy->waitForStarted();
    return busy;
}

class ProbeTruthTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

    [[nodiscard]] QString idle(const QString& duration = "1s") const {
        return experiment(levels("1", duration), httpByRate(m_nginx.url("/ok")));
    }

private slots:
    void pagesThatForksShareCountOnce() {
        ChildProcess server;
        server.start("python3", {dataFile("../peers/forks.py")});
        QVERIFY(server.waitForReadyRead());
        const auto parent = static_cast<int>(server.processId());
        const Exit run = Workspace().run(idle() + probeOf(parent));
        double proportional = 0;
        for (const int pid : ProcessTable::read().family({parent})) {
            proportional +=
                shell(QStringLiteral("awk '/^Pss:/ { kib += $2 } END { print kib / 1024 }' /proc/%1/smaps").arg(pid))
                    .toDouble();
        }
        VERIFY_BETWEEN(proportional, 140, 190);
        VERIFY_NEAR(run.json["stages"][0]["probes"]["server"]["memory_mib_max"].toDouble(), proportional,
                    0.02 * proportional);
        VERIFY_CONTAINS(run.errors.section("Stage 1", 0, 0),
                        QStringLiteral("(pid %1) and 8 more processes").arg(parent));
    }

    void aPidThatIsGoneStopsTheRunBeforeAnyLoad() {
        m_nginx.takeLog();
        const Exit run = Workspace().run(idle() + probeOf(shell("echo $$").toInt()));
        QCOMPARE(run.status, ExitNotCarriedOut);
        VERIFY_CONTAINS(run.errors, "No load was sent. Probe `server`: no process has pid");
        QVERIFY(m_nginx.takeLog().isEmpty());
    }

    void aPortForwarderIsPartOfTheTargetsCost() {
        const Workspace work;
        const auto proxy = startBusy(work, "docker-proxy");
        const Exit run = work.run(idle("2s") + probeOf(m_nginx.pid()));
        const QJsonValue probes = run.json["stages"][0]["probes"];
        const double carried = probes["server"]["series"]["carrier_cpu_cores"].toDouble();
        VERIFY_BETWEEN(carried, 0.3, 1.05);
        VERIFY_NEAR(probes["server"]["cpu_cores_mean"].toDouble(), carried, 0.05);
        QVERIFY(!distrustOf(run.json["stages"][0]).contains("docker-proxy"));
        VERIFY_CONTAINS(run.errors, "what carries its traffic: docker-proxy");
    }

    void aForwarderToAnotherContainerIsNot() {
        const Workspace work;
        const auto proxy = startBusy(work, "docker-proxy", {"-container-ip", "172.17.0.9"});
        const QJsonValue probes = work.run(idle() + probeOf(m_nginx.pid())).json["stages"][0]["probes"];
        VERIFY_BETWEEN(probes["server"]["cpu_cores_mean"].toDouble(1), 0, 0.1);
        VERIFY_BETWEEN(probes["host"]["other_cpu_cores"].toDouble(), 0.3, 1e3);
    }

    void programsOutsideItsPidNamespaceAreStillOthers() {
        if (geteuid() != 0) {
            QSKIP("A PID namespace takes root.");
        }
        const Workspace work;
        const auto outsider = startBusy(work, "outsider");
        const QString file = work.write(
            "a.toml", QString("name = 'a'\n" + idle("2s") + "[[probe]]\nkind = 'process'\nmatch = 'sleep'").toUtf8());
        const QString json = shell(
            QStringLiteral("unshare --pid --fork --mount-proc sh -c 'sleep 60 & %1 run %2 --db %3 --json 2>/dev/null'")
                .arg(programPath("kneepoint"), file, work.store()));
        const QJsonValue stage = QJsonDocument::fromJson(json.toUtf8())["stages"][0];
        QVERIFY2(stage["probes"]["host"]["other_cpu_cores"].toDouble() > 0.3, qPrintable(json));
        VERIFY_CONTAINS(json, "unseen programs");
    }
};

KNEEPOINT_SUITE(ProbeTruthTest);

} // namespace
} // namespace kneepoint::test

#include "probe_truth_test.moc"
