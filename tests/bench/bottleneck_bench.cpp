#include "core/common/error.h"
#include "tests/support/bench.h"
#include "tests/support/confinement.h"
#include "tests/support/disturbance.h"
#include "tests/support/experiments.h"
#include "tests/support/gunicorn.h"
#include "tests/support/nginx.h"
#include "tests/support/private_network.h"
#include "tests/support/servers.h"
#include "tests/support/sfu.h"
#include "tests/support/stack.h"

#include <QCoreApplication>

namespace kneepoint::test {
namespace {

class Score {
public:
    /// Runs the experiment as a user would who does not know what was planted.
    void plant(const QString& name, const QString& truth, const QString& levelList, const QString& workload,
               const QString& rest) {
        const Workspace work;
        work.run(experiment(levels(levelList, "4s") + "warmup = '1s'", workload) + rest);
        work.command({"rerun", "1"});
        const QJsonValue run = work.command({"show", "1", "--json"}).json;
        const QString named = run["bottleneck"]["kind"].toString("no knee");
        ++m_planted;
        m_right += named == truth ? 1 : 0;
        m_wrong += named != truth && named != u"unknown" && named != u"no knee" ? 1 : 0;
        report(QStringLiteral("%1: %2, named %3\n    %4").arg(name, truth, named, run["conclusion"].toString()), true);
    }

    void conclude() const {
        report(QStringLiteral("%1 of %2 named rightly, %3 wrongly").arg(m_right).arg(m_planted).arg(m_wrong),
               10 * m_right >= 9 * m_planted && m_wrong == 0);
    }

private:
    int m_planted = 0;
    int m_right = 0;
    int m_wrong = 0;
};

void plantInNginx(Score& score) {
    const Confinement group;
    const Nginx nginx;
    nginx.publishText("page", 100);
    nginx.publishText("large", 400);
    const QString probe = probeOf(nginx.pid());
    score.plant("nginx, limit_req", "rate_limit", "100, 300, 600, 900", httpByRate(nginx.url("/limited")), probe);
    score.plant("nginx, limit_req that delays", "rate_limit", "100, 300, 500", httpByRate(nginx.url("/delayed")),
                probe);
    score.plant("nginx, limit_conn at a set rate", "connections", "50, 100, 250, 400", httpByRate(nginx.url("/few")),
                probe);
    score.plant("nginx, limit_conn with connections", "connections", "2, 4, 16", httpByConnections(nginx.url("/few")),
                probe);
    score.plant("nginx, limit_rate", "network", "2, 8", httpByConnections(nginx.url("/trickle/large")),
                probe + "[limits]\np95_ms = 200\n");
    group.add(nginx.pid());
    group.limitCpu(0.25);
    score.plant("nginx, gzip under a quota", "cpu_quota", "10, 20, 40, 160",
                httpByRate(nginx.url("/gzip/page")) + "headers = { Accept-Encoding = 'gzip' }\n", probe);
}

void plantInNode(Score& score) {
    const auto node = CountingServer::node("orders.cjs");
    score.plant("Node, one thread", "single_thread", "50, 100, 200, 500", httpByRate(node->url("/hash/20000")),
                probeOf(node->pid()));
}

void plantInGunicorn(Score& score) {
    {
        const Gunicorn few(3);
        score.plant("gunicorn, three sync workers", "concurrency", "40, 80, 120, 200", httpByRate(few.url("/sleep")),
                    probeOf(few.pid()));
    }
    const Gunicorn threaded(1, 8);
    score.plant("gunicorn, eight threads under one interpreter lock", "single_thread", "50, 100, 200, 900",
                httpByRate(threaded.url("/compute")), probeOf(threaded.pid()));
}

void plantRowLock(Score& score) {
    const Postgres database;
    database.run("CREATE TABLE stock AS SELECT 0 AS count");
    const Gunicorn application(1, 8, &database);
    score.plant("PostgreSQL, a row lock", "database", "20, 40, 60, 120", httpByRate(application.url("/lock")),
                probeOf(application.pid()) + database.probe());
}

void plantMemoryLimit(Score& score) {
    const Confinement group;
    const Gunicorn application(1, 32);
    group.add(application.pid());
    group.limitMemory(128);
    score.plant("gunicorn, a memory limit", "memory", "2, 4, 16, 32", httpByConnections(application.url("/memory")),
                group.probe());
}

void plantSlowDisk(Score& score) {
    const Confinement group;
    const Gunicorn application(4);
    group.add(application.pid());
    try {
        group.limitReads(application.folder(), 150);
    } catch (const Error& error) {
        return report("No disk can be throttled here: " + error.message(), true);
    }
    score.plant("gunicorn, a throttled disk", "disk", "40, 80, 220", httpByRate(application.url("/disk")),
                probeOf(application.pid()));
}

void plantInJanus(Score& score) {
    const Confinement group;
    const Sfu janus(Sfu::Kind::Janus);
    group.add(janus.pid());
    group.limitCpu(0.15);
    score.plant("Janus under a quota", "cpu_quota", "2, 4, 8, 12, 16", janus.workload(), group.probe());
}

void plantAll() {
    if (!Confinement::isAvailable()) {
        throw Error("This benchmark needs root, to make cgroups.");
    }
    const Descriptor awake = keepCoresAwake();
    enterPrivateNetwork();
    qputenv("SFU_SECRET", Sfu::secret);
    Score score;
    for (const auto plant :
         {plantInNginx, plantInNode, plantInGunicorn, plantRowLock, plantMemoryLimit, plantSlowDisk, plantInJanus}) {
        plant(score);
    }
    score.conclude();
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::plantAll);
}
