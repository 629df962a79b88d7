#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

class DockerTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    Nginx m_nginx;
    std::optional<Docker> m_docker;

    QString start(const QString& name, const QString& options, const QString& script) const {
        return m_docker->run(QStringLiteral("run -d --network none --name %1 %2 shell /bin/busybox sh -c '%3'")
                                 .arg(name, options, script));
    }

    [[nodiscard]] QString idle(const QString& duration) const {
        return experiment(levels("1", duration), httpByRate(m_nginx.url("/ok")));
    }

    static QString cgroupProbeOf(const QString& id) {
        const QString scope = "/system.slice/docker-" + id + ".scope";
        return QStringLiteral("[[probe]]\nkind = 'cgroup'\npath = '%1'\n")
            .arg(QFile::exists("/sys/fs/cgroup" + scope) ? scope : QString("/docker/" + id));
    }

private slots:
    void initTestCase() {
        if (!Docker::isAvailable()) {
            QSKIP("A Docker Engine of our own takes root, and packaging/dev test to unpack it.");
        }
        m_docker.emplace();
        m_work.environment.insert("DOCKER_HOST", m_docker->host());
    }

    void cleanup() { m_docker->run("rm -f $(" + m_docker->client() + " ps -aq)"); }

    void cpuAgreesWithTheSchedulerAndMemoryWithDockerStats() {
        const QString id = start("busy", "--cpus 0.4 --memory 200m --pids-limit 50",
                                 "busybox dd if=/dev/zero of=/dev/shm/held bs=1M count=40; busybox dd if=/dev/zero "
                                 "of=/cached bs=1M count=30; while :; do :; done");
        // The percentage of `docker stats` leaves steal time out of its divisor, so CPU is compared with the
        // scheduler's account of the loop, over the seconds that the probes measure.
        const QString pid = m_docker->run("inspect --format '{{.State.Pid}}' busy").trimmed();
        const QString account = "echo $(date +%s%N) $(cat /proc/" + pid + "/schedstat)";
        const QJsonValue run =
            m_work
                .run(experiment(levels("1", "6s") + "warmup = '2s'", httpByRate(m_nginx.url("/ok"))) +
                     "[[probe]]\nkind = 'docker'\ncontainer = 'bu*'\n" + cgroupProbeOf(id) +
                     actionAt("0", "account", account + "; sleep 5.5; " + account) +
                     actionAt("1s", "stats", m_docker->client() + " stats --no-stream --format '{{.MemUsage}}'"))
                .json;
        QMap<QString, QString> outputs;
        for (const QJsonValue& command : eventsOf(run, "command")) {
            outputs[command["subject"].toString()] = command["output"].toString();
        }
        const auto growthOf = [&](int column) {
            const auto onLine = [&](int line) {
                return outputs["account"].section('\n', line, line).section(' ', column, column).toDouble();
            };
            return onLine(1) - onLine(0);
        };
        const double cores = growthOf(1) / growthOf(0);
        const double mib = outputs["stats"].section("MiB", 0, 0).toDouble();
        for (const QString probe : {"docker", "cgroup"}) {
            const QJsonValue figures = run["stages"][0]["probes"][probe];
            qInfo("%s: %.3f cores and %.2f MiB; scheduler and docker stats: %.3f and %.2f", qPrintable(probe),
                  figures["cpu_cores_mean"].toDouble(), figures["memory_mib_max"].toDouble(), cores, mib);
            VERIFY_NEAR(figures["cpu_cores_mean"].toDouble(), cores, 0.05 * cores);
            VERIFY_NEAR(figures["memory_mib_max"].toDouble(), mib, 0.05 * mib);
            VERIFY_NEAR(figures["series"]["cpu_quota_cores"].toDouble(), 0.4, 1e-9);
            QCOMPARE(figures["series"]["memory_limit_mib"], 200);
        }
        QVERIFY(run["stages"][0]["probes"]["docker"]["series"]["throttled_percent@busy"].toDouble() > 50);
        QVERIFY(run["resources"][0]["percent"].toDouble() > 90);
        QVERIFY(run["stages"][0]["other_processes"]["busybox"].isUndefined());
        QVERIFY(evidenceRows(run, "idle").first()["open_files_limit"].isDouble());
    }

    void restartedAndReplacedContainersAreCountedAndFollowed() {
        const QString options = "--cpus 0.2 --label com.docker.compose.project=shop";
        const QString loop = "while :; do :; done";
        start("web-1", options, loop);
        start("web-2", options, loop);
        start("other", "--label com.docker.compose.project=other", "busybox sleep 60");
        const QString replace =
            QStringLiteral("%1 rm -f web-2; %1 run -d --network none --name web-2 %2 shell /bin/busybox sh -c '%3'")
                .arg(m_docker->client(), options, loop);
        const QJsonValue run =
            m_work
                .run(experiment(levels("1, 2", "5s"), httpByRate(m_nginx.url("/ok"))) +
                     "[[probe]]\nkind = 'docker'\nproject = 'shop'" +
                     checkNamed("two", "value", "probe = 'docker'\nseries = 'replicas'\nexpect = 2") +
                     actionAt("500ms", "restart", m_docker->client() + " restart -t 0 web-1; " + replace) + "level = 1")
                .json;
        QCOMPARE(checksOf(run)["two"], true);
        QCOMPARE(eventsOf(run, "restart").size(), 2);
        QCOMPARE(run["stages"][0]["probes"]["docker"]["counters"]["restarts@web-1"], 1);
        QCOMPARE(run["stages"][0]["probes"]["docker"]["counters"]["restarts"], 2);
        const QJsonValue later = run["stages"][1]["probes"]["docker"];
        QCOMPARE(later["counters"]["restarts"], 0);
        VERIFY_NEAR(later["series"]["cpu_cores@web-2"].toDouble(), 0.2, 0.03);
        VERIFY_NEAR(later["cpu_cores_mean"].toDouble(), 0.4, 0.05);
    }

    void anOomKillIsCounted() {
        const QString limit = "--memory 20m --memory-swap 20m";
        const QString hog = "/bin/busybox dd if=/dev/zero of=/dev/null bs=100M count=1";
        start("once", limit, "busybox sleep 60");
        const QString thrice = start("thrice", limit, "busybox sleep 60");
        // Here the victim is the container's first process, so its cgroup goes too.
        start("fatal", limit, "until test -e /go; do busybox sleep 0.1; done; exec " + hog);
        const QString kills = QStringLiteral("%1 exec fatal /bin/busybox touch /go; for name in once thrice thrice "
                                             "thrice; do %1 exec $name %2; done; true")
                                  .arg(m_docker->client(), hog);
        const QJsonValue run = m_work
                                   .run(idle("4s") + "[[probe]]\nkind = 'docker'\ncontainer = '*'\n" +
                                        cgroupProbeOf(thrice) + actionAt("200ms", "hog", kills))
                                   .json;
        const QJsonValue counters = run["stages"][0]["probes"]["docker"]["counters"];
        QCOMPARE(counters["oom_kills@once"], 1);
        QCOMPARE(counters["oom_kills@thrice"], 3);
        QCOMPARE(counters["oom_kills@fatal"], 1);
        QCOMPARE(counters["oom_kills"], 5);
        QCOMPARE(run["stages"][0]["probes"]["cgroup"]["counters"]["oom_kills"], 3);
        QVERIFY(run["caveats"].toArray().contains("A process of once was killed for lack of memory."));
    }

    void aOneOffContainersOomKillIsNotTheServices() {
        const QString service = "--memory 20m --memory-swap 20m --label com.docker.compose.service=web";
        start("web", service, "busybox sleep 60");
        start("job", service + " --label com.docker.compose.oneoff=True", "busybox sleep 60");
        const QString kill =
            m_docker->client() + " exec job /bin/busybox dd if=/dev/zero of=/dev/null bs=100M count=1; test $? = 137";
        const QJsonValue run =
            m_work.run(idle("4s") + "[[probe]]\nkind = 'docker'\nservice = 'web'\n" + actionAt("200ms", "hog", kill))
                .json;
        QCOMPARE(warningsOf(run), QStringList());
        QCOMPARE(run["stages"][0]["probes"]["docker"]["counters"]["oom_kills"], 0);
    }
};

KNEEPOINT_SUITE(DockerTest);

} // namespace
} // namespace kneepoint::test

#include "docker_test.moc"
