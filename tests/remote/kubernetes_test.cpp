#include "core/common/files.h"
#include "tests/support/experiments.h"
#include "tests/support/other_machines.h"
#include "tests/support/private_network.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <csignal>

namespace kneepoint::test {
namespace {

const QStringList inPods{"--on", "kubernetes:load", "--allow-host", mediaAddress};
const QString probe = "\n[[probe]]\nname = 'web'\nkind = 'kubernetes'\nnamespace = 'shop'\nlabel = 'app=web'\n";

QString threeWorkers(const QString& stages, const QString& more = {}) {
    return experiment(stages,
                      httpByRate(QStringLiteral("http://%1:8080/").arg(mediaAddress)) + "workers = 3\n" + more) +
           "[remote]\nimage = 'images.test/tools:1'\nhost_network = true\nrequests = { cpu = '100m' }\n"
           "node_selector = { pool = 'load' }\n";
}

class KubernetesTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    std::optional<Cluster> m_cluster;

    QStringList takeLog() {
        QTest::qWait(200);
        QStringList lines = m_work.read("access.log").split('\n', Qt::SkipEmptyParts);
        QFile::resize(m_work.path("access.log"), 0);
        return lines;
    }

    void awaitTarget() {
        m_cluster->run("-n shop rollout status deployment/web");
        waitUntil([this] { return m_cluster->run("-n shop get pods -o name").count("pod/") == 2; });
    }

    /// Has each pod hold that much more memory, beside which its own few MiB are small.
    void holdMemory(int mib) {
        for (const QString& pod : m_cluster->run("-n shop get pods -o name").split('\n')) {
            m_cluster->run(
                QStringLiteral("-n shop exec %1 -- busybox dd if=/dev/zero of=/dev/shm/ballast bs=1M count=%2")
                    .arg(pod)
                    .arg(mib));
        }
    }

    /// Against the kubelet's summary, which the probe never reads.
    void verifyMemory(const QJsonValue& figures) {
        const QString node = m_cluster->run("get nodes -o name").section('/', 1);
        const QString summary = m_cluster->run("get --raw /api/v1/nodes/" + node + "/proxy/stats/summary");
        double mib = 0;
        for (const QJsonValue pod : QJsonDocument::fromJson(summary.toUtf8())["pods"].toArray()) {
            if (pod["podRef"]["namespace"] == "shop") {
                mib += pod["containers"][0]["memory"]["workingSetBytes"].toDouble() / mebibyte;
            }
        }
        qInfo("%.2f MiB; the kubelet's summary: %.2f", figures["memory_mib_max"].toDouble(), mib);
        VERIFY_NEAR(figures["memory_mib_max"].toDouble(), mib, 0.25 * mib);
    }

    void verifyNothingIsLeft() {
        QTRY_COMPARE_WITH_TIMEOUT(m_cluster->run("-n load get jobs,pods -o name"), "", 60'000);
        QVERIFY(processesMatching("^[^ ]*kneepoint-worker").isEmpty());
    }

private slots:
    void initTestCase() {
        if (!Cluster::isAvailable()) {
            QSKIP("A Kubernetes node of our own takes micromamba, and packaging/dev test to unpack it.");
        }
        m_cluster.emplace();
        m_cluster->admit(m_work);
        const QByteArray target = readFile(dataFile("kubernetes-target.yaml"), mebibyte);
        m_cluster->run("-n shop apply -f " +
                       m_work.write("target.yaml", QByteArray(target).replace("LOGS", m_work.path({}).toUtf8())));
        awaitTarget();
    }

    void init() { takeLog(); }

    void threePodsAgreeWithTheServersLog() {
        holdMemory(32);
        m_work.environment.insert("TOKEN", "planted-token");
        const Exit run = m_work.run(threeWorkers(levels("100, 2000", "4s"), "headers = { X-Test = '${env:TOKEN}' }\n") +
                                        probe + "[hooks]\nafter_stage = '" + m_cluster->client() +
                                        "-n load get jobs,pods -o yaml >manifests'",
                                    inPods);
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        QCOMPARE(takeLog(), QStringList(qsizetype{4} * 2100, "200 planted-token"));
        QCOMPARE(loadOf(run.json, 1)["requests"], 8000);
        QSet<QString> sites;
        for (const QJsonValue worker : loadOf(run.json, 1)["by_worker"].toArray()) {
            sites << worker["site"].toString();
            VERIFY_NEAR(worker["requests"].toDouble(), 8000.0 / 3, 1);
        }
        QCOMPARE(sites.size(), 3);
        QCOMPARE(run.json["host"]["context"], "test");
        VERIFY_CONTAINS(m_work.read("manifests"), "activeDeadlineSeconds");
        QVERIFY(!m_work.read("manifests").contains("planted"));
        const QJsonValue web = run.json["stages"][1]["probes"]["web"];
        QCOMPARE(web["series"]["ready_replicas"], 2);
        VERIFY_BETWEEN(web["memory_mib_max"].toDouble(), 2 * 32, 1.25 * 2 * 32);
        holdMemory(0);
        QVERIFY(web["cpu_cores_mean"].toDouble() > 0.005);
        verifyNothingIsLeft();
    }

    void aDeletedPodIsNoSlowTarget() {
        const auto running = m_work.startRun(threeWorkers(levels("300, 600", "60s")), inPods);
        awaitProgress(*running, "Stage 1");
        QTest::qWait(2000);
        m_cluster->run("-n load delete --wait=false " + m_cluster->run("-n load get pods -o name").section('\n', 0, 0));
        const Exit run = finish(*running);
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.errors, "lost its connection");
        QVERIFY(run.json["stages"][0]["flags"].toArray().contains("incomplete"));
        VERIFY_NEAR(loadOf(run.json)["throughput"].toDouble(), 300, 6);
        QVERIFY(run.json["knee"].isNull());
        verifyNothingIsLeft();
    }

    void aRollingRestartIsFollowed() {
        const QString rollout = m_cluster->client() + "-n shop rollout ";
        const Exit run = m_work.run(threeWorkers(levels("300", "18s")) + probe +
                                        actionAt("1s", "restart", rollout + "restart deployment/web"),
                                    inPods);
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        const QJsonValue load = loadOf(run.json);
        const QJsonValue web = run.json["stages"][0]["probes"]["web"];
        QCOMPARE(load["requests"], 18 * 300);
        const double failed = load["error_percent"].toDouble() / 100 * 18 * 300;
        qInfo("%.0f requests failed", failed);
        VERIFY_BETWEEN(static_cast<double>(takeLog().size()), 18 * 300 - std::round(failed), 18 * 300);
        QCOMPARE(web["counters"]["pods_started"], 2);
        QCOMPARE(web["counters"]["restarts"], 0);
        QVERIFY(web["series_max"]["ready_replicas"].toDouble() >= 2);
        QCOMPARE(eventsOf(run.json, "gone").size(), 2);
        awaitTarget();
    }

    void aCrashAndAKnownCpuUseAreSeen() {
        const QString inPod = m_cluster->client() + "-n shop exec ";
        const QStringList pods = m_cluster->run("-n shop get pods -o name").split('\n');
        const Exit run = m_work.run(experiment(levels("1", "7s") + "warmup = '3s'",
                                               httpByRate(QStringLiteral("http://%1:8080/").arg(mediaAddress))) +
                                        probe + "[hooks]\nbefore_run = \"" + inPod + pods[0] +
                                        " -- sh -c 'busybox timeout 13 busybox yes >/dev/null 2>&1 &'\"" +
                                        actionAt("2s", "crash", inPod + pods[1] + " -- sh -c 'kill 1' || true"),
                                    {"--allow-host", mediaAddress});
        const QJsonValue web = run.json["stages"][0]["probes"]["web"];
        QCOMPARE(web["counters"]["restarts"], 1);
        VERIFY_NEAR(web["cpu_cores_max"].toDouble(), 0.5, 0.1);
        awaitTarget();
    }

    void anOomKillThatThePodOutlivesIsCounted() {
        const QString pod = m_cluster->run("-n shop get pods -o name").section('\n', 0, 0);
        const QString hog = m_cluster->client() + "-n shop exec " + pod +
                            " -- busybox dd if=/dev/zero of=/dev/null bs=200M count=1; true";
        const Exit run = m_work.run(experiment(levels("1", "4s") + "warmup = '1s'",
                                               httpByRate(QStringLiteral("http://%1:8080/").arg(mediaAddress))) +
                                        probe + actionAt("200ms", "hog", hog),
                                    inPods.mid(2));
        QCOMPARE(run.json["stages"][0]["probes"]["web"]["counters"]["oom_kills"], 1);
        QCOMPARE(eventsOf(run.json, "oom_kill").size(), 1);
        awaitTarget();
    }

    void theJobGoesWithTheDesktop_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("stopped") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }

    void theJobGoesWithTheDesktop() {
        QFETCH(int, signal);
        const auto running = m_work.startRun(threeWorkers(levels("30", "10m")), inPods);
        awaitProgress(*running, "Stage 1");
        kill(static_cast<int>(running->processId()), signal);
        finish(*running);
        verifyNothingIsLeft();
    }

    void anObstacleIsNamedBeforeAnyLoad_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        const auto setting = [](const QString& pair) { return inPods + QStringList{"--set", "remote." + pair}; };
        const QStringList quickly{"--set", "remote.start_timeout=3s"};
        QTest::newRow("no node") << setting("node_selector.pool=none") + quickly << "a pod is unschedulable";
        QTest::newRow("no program") << setting("worker=absent") << "kneepoint-worker could not be started";
        QTest::newRow("bad quantity") << setting("requests.cpu=lots") << "quantities must match";
        QTest::newRow("no context") << setting("context=elsewhere") << "elsewhere";
        QTest::newRow("no right") << QStringList{"--on", "kubernetes:shop"} + inPods.mid(2) << "cannot create resource";
        QTest::newRow("admission")
            << QStringList{"--on", "kubernetes:strict"} + inPods.mid(2) + quickly
            << "violates PodSecurity \"restricted:latest\": host namespaces (hostNetwork=true)\n";
    }

    void anObstacleIsNamedBeforeAnyLoad() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        const Exit run = m_work.run(threeWorkers(levels("10")), arguments);
        QCOMPARE(run.status, 3);
        VERIFY_CONTAINS(run.json["message"].toString() + '\n', message);
        QCOMPARE(takeLog().size(), 0);
        verifyNothingIsLeft();
    }

    void withoutAShellTheKubeletIsAsked() {
        m_cluster->run("-n shop set image deployment/web nginx=images.test/shell-less:1");
        awaitTarget();
        const QString toml =
            experiment(levels("1", "4s"), httpByRate(QStringLiteral("http://%1:8080/").arg(mediaAddress))) + probe;
        const QJsonValue refused = m_work.run(toml, inPods.mid(2)).json;
        VERIFY_CONTAINS(refused["warnings"].toVariant().toStringList().join(' '), "get nodes/proxy");
        m_cluster->run("create clusterrolebinding kubelet --clusterrole kneepoint-kubelet --user tester");
        QJsonValue web;
        // It may take the kubelet some time to report on a new container.
        waitUntil([&] {
            web = m_work.run(toml, inPods.mid(2)).json["stages"][0]["probes"]["web"];
            return web["memory_mib_max"].isDouble();
        });
        verifyMemory(web);
        QCOMPARE(web["series"]["cpu_quota_cores"], 1);
    }
};

KNEEPOINT_SUITE(KubernetesTest);

} // namespace
} // namespace kneepoint::test

#include "kubernetes_test.moc"
