#include "tests/support/experiments.h"
#include "tests/support/loopback.h"
#include "tests/support/nginx.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

#include <sys/socket.h>

namespace kneepoint::test {
namespace {

QString probeAt(const QString& urls, const QString& password) {
    return QStringLiteral(
               "[[probe]]\nname = 'app'\nkind = 'prometheus'\nurl = '%1'\nusername = 'user'\npassword = '%2'\n"
               "series = { scrapes = 'rate(requests)', open = 'active' }\n")
        .arg(urls, password);
}

class PrometheusProbeTest : public QObject {
    Q_OBJECT
    Nginx m_nginx;

private slots:
    // nginx counts the requests on the probe's own connection, which is one a second.
    void countsOverTheMeasuredWindowForEachReplica() {
        const QString metrics = m_nginx.url("/metrics");
        const QJsonValue run =
            Workspace()
                .run(experiment(levels("5", "3s") + "warmup = '1s'", httpByConnections(m_nginx.url("/slow"))) +
                     probeAt(metrics + ", " + metrics, "pass") + probeOf(m_nginx.pid()))
                .json;
        const QJsonValue probe = run["stages"][0]["probes"]["app"];
        QCOMPARE(probe["counters"]["requests"], 6);
        QCOMPARE(probe["counters"]["requests{via=\"nginx\"}"], 6);
        VERIFY_NEAR(probe["series"]["scrapes"].toDouble(), 2, 0.1);
        VERIFY_NEAR(probe["series"]["scrapes@2"].toDouble(), 1, 0.05);
        QCOMPARE(probe["series_max"]["open@1"], 7);
        QCOMPARE(run["outline"]["probes"], QJsonArray{"server"});
    }

    void aReplicaThatIsDownLeavesNoTotal() {
        const BoundSocket deaf(SOCK_STREAM);
        const QString urls = m_nginx.url("/metrics") + QStringLiteral(" http://127.0.0.1:%1/").arg(deaf.port);
        const QJsonValue series =
            Workspace()
                .run(experiment(levels("5"), httpByRate(m_nginx.url("/ok"))) + probeAt(urls, "pass"))
                .json["stages"][0]["probes"]["app"]["series"];
        QCOMPARE(series.toObject().keys(), (QStringList{"open@1", "replicas_down", "scrapes@1"}));
        QCOMPARE(series["replicas_down"], 1);
    }

    void aMistypedSeriesAndAMissingCpuAreWarnedOf() {
        const Workspace work;
        const Exit trial = work.command(
            {"try",
             work.write("a.toml",
                        QString("name = 'a'\n" + experiment(levels("5"), httpByRate(m_nginx.url("/ok"))) +
                                probeAt(m_nginx.url("/metrics"), "pass").replace("active", "actve") + "cpu = true\n")
                            .toUtf8())});
        QVERIFY(trial.status != 0);
        VERIFY_CONTAINS(trial.out, "series `open`: the endpoint has no `actve`");
        VERIFY_CONTAINS(trial.out, "needs `process_cpu_seconds_total`");
    }

    void aWrongPasswordLeavesAGapAndSaysWhy() {
        const Exit run = Workspace().run(experiment(levels("5"), httpByRate(m_nginx.url("/ok"))) +
                                         probeAt(m_nginx.url("/metrics"), "wrong"));
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.errors, "status 401; check `username`");
        VERIFY_CONTAINS(run.errors, "`password` looks like a credential");
        QVERIFY(!run.json["stages"][0]["probes"]["app"]["counters"].isObject());
    }
};

KNEEPOINT_SUITE(PrometheusProbeTest);

} // namespace
} // namespace kneepoint::test

#include "prometheus_test.moc"
