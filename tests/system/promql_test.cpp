#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/stack.h"
#include "tests/support/suite.h"

#include <QDateTime>
#include <QJsonArray>
#include <QThread>

namespace kneepoint::test {
namespace {

/// Debian's Prometheus scrapes its node exporter, and a file of nginx's that stands for cAdvisor.
class PromqlTest : public QObject {
    Q_OBJECT
    Workspace m_work;
    Nginx m_nginx;
    ChildProcess m_exporter;
    ChildProcess m_prometheus;
    int m_port = freePort();

    [[nodiscard]] QString url() const { return QStringLiteral("http://127.0.0.1:%1").arg(m_port); }
    [[nodiscard]] QString withProbe(const QString& stages, const QString& keys) const {
        return experiment(stages, httpByRate(m_nginx.url("/ok"))) +
               QStringLiteral("[[probe]]\nkind = 'promql'\nurl = '%1'\n%2\n").arg(url(), keys);
    }
    [[nodiscard]] Exit trial(const QString& keys) const {
        return m_work.command(
            {"try", m_work.write("a.toml", QString("name = 'a'\n" + withProbe(levels("1"), keys)).toUtf8())});
    }

private slots:
    void initTestCase() {
        QByteArray containers;
        for (const QByteArray labels :
             {R"({id="/a",image="web"})", R"({id="/b",image="web"})", R"({id="/",image=""})"}) {
            for (const auto& [name, value] : {std::pair{"cpu_usage_seconds_total", "7"},
                                              {"memory_working_set_bytes", "104857600"},
                                              {"spec_cpu_quota", "50000"},
                                              {"spec_cpu_period", "100000"},
                                              {"spec_memory_limit_bytes", "0"}}) {
                containers += "container_" + QByteArray(name) + labels + ' ' + value + '\n';
            }
        }
        m_nginx.publish("cadvisor", containers);
        const int exporterPort = freePort();
        m_exporter.start("prometheus-node-exporter",
                         {"--collector.disable-defaults", "--collector.cpu", "--collector.meminfo",
                          QStringLiteral("--web.listen-address=127.0.0.1:%1").arg(exporterPort)});
        m_work.write(
            "prometheus.yml",
            QStringLiteral("global: {scrape_interval: 500ms}\nscrape_configs:\n"
                           "- {job_name: node, static_configs: [{targets: ['127.0.0.1:%1']}]}\n"
                           "- {job_name: cadvisor, metrics_path: /files/cadvisor, static_configs: [{targets: ['%2']}]}")
                .arg(QString::number(exporterPort), m_nginx.url({}).section('/', 2))
                .toUtf8());
        m_prometheus.setWorkingDirectory(m_work.path({}));
        m_prometheus.start("prometheus", {"--config.file=prometheus.yml", "--storage.tsdb.path=series",
                                          QStringLiteral("--web.listen-address=127.0.0.1:%1").arg(m_port)});
        // Prometheus takes some seconds to find its targets.
        waitUntil([this] {
            QThread::msleep(300);
            return shell("curl -s " + url() +
                         "/api/v1/query --data-urlencode 'query=count(sum_over_time(up[1m]) > 3) == 2' || true")
                .contains("\"value\"");
        });
    }

    void aNodesCpuAndMemoryAgreeWithTheKernelLiveAndForAnImport() {
        ChildProcess busy;
        busy.start("/bin/sh", {"-c", "while :; do :; done"});
        const qint64 began = QDateTime::currentMSecsSinceEpoch();
        const QString keys = "preset = 'node_exporter'\nfilter = 'job=\"node\"'\nwindow = '2s'";
        const QJsonValue run = m_work.run(withProbe(levels("1", "5s") + "warmup = '2s'", keys)).json;
        const QJsonValue probes = run["stages"][0]["probes"];
        const double cores = probes["host"]["cpu_cores_mean"].toDouble();
        VERIFY_BETWEEN(cores, 0.35, 1e3);
        VERIFY_NEAR(probes["promql"]["cpu_cores_mean"].toDouble(), cores, 0.3);
        const double mib = probes["host"]["memory_mib_max"].toDouble();
        QVERIFY(mib > 0);
        VERIFY_NEAR(probes["promql"]["memory_mib_max"].toDouble(), mib, 0.2 * mib);
        QCOMPARE(probes["promql"]["series"]["pinned_cores"], run["host"]["cores"]);
        QCOMPARE(run["outline"]["probes"], QJsonArray{"promql"});

        const auto importAt = [&](qint64 start) {
            const QString log =
                QStringLiteral("timeStamp,elapsed,success\n%1,5,true\n%2,5,true\n").arg(start).arg(start + 5000);
            return m_work.command({"import", m_work.write("log.jtl", log.toUtf8()), "--json", "--promql",
                                   "url=" + url(), "--promql", "preset=node_exporter", "--promql",
                                   "filter=job=\"node\"", "--promql", "window=2s"});
        };
        VERIFY_NEAR(importAt(began + 2000).json["stages"][0]["probes"]["promql"]["cpu_cores_mean"].toDouble(), cores,
                    0.3);
        VERIFY_CONTAINS(importAt(began - 3'600'000).errors, "knows nothing of the test's time");
    }

    void containersAreAddedUpWithoutTheirParents() {
        const Exit tried = trial("preset = 'cadvisor'\nfilter = 'job=\"cadvisor\"'");
        VERIFY_CONTAINS(tried.out, "found cpu_cores = 0, memory_mib = 200, cpu_quota_cores = 1, replicas = 2,");
    }

    void aRateThatReachesBeforeTheStageIsNotItsCpu() {
        const Exit run = m_work.run(withProbe(levels("1", "2s"), "preset = 'node_exporter'\nfilter = 'job=\"node\"'"));
        QVERIFY(!run.json["stages"][0]["probes"]["promql"]["cpu_cores_mean"].isDouble());
        VERIFY_CONTAINS(run.out, "gave no CPU");
    }

    void anExpressionWithoutOneValueSaysWhy() {
        const Exit tried =
            trial("series = { typo = 'sum(upp)', several = 'up', broken = 'sum(', fine = 'scalar(count(up))' }");
        QVERIFY(tried.status != 0);
        for (const char* said :
             {"`typo`: it gives nothing", "`several`: it gives 2 series", "parse error", "fine = 2"}) {
            VERIFY_CONTAINS(tried.out, said);
        }
    }
};

KNEEPOINT_SUITE(PromqlTest);

} // namespace
} // namespace kneepoint::test

#include "promql_test.moc"
