#include "core/analysis/statistics.h"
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
#include <QJsonArray>

namespace kneepoint::test {
namespace {

constexpr double timesTheQuota = 3;
constexpr double mostErrorPercent = 10;

const QString& serviceLevel() {
    static const QString limits = "[limits]\np95_ms = 300\nerror_percent = 1\n";
    return limits;
}

struct Trial {
    QString name;
    double quota = 0;
    int lowestLevel = 0;
    QString workload;
    /// Other probes, and the limits.
    QString rest = serviceLevel();
};

/// The work done at the last level that held, straight from the run's stages.
double heldIn(const QJsonValue& run) {
    QList<double> units;
    for (const QJsonValue stage : run["stages"].toArray()) {
        if (stage["level"] == run["knee"]["last_good"] && stage["verdict"] == "ok") {
            units << stage["workloads"]["load"]["units"].toDouble();
        }
    }
    return !units.isEmpty() && run["knee"]["first_bad"].isDouble()
               ? *median(units)
               : throw Error("The search found no capacity: " + run["conclusion"].toString());
}

class Score {
public:
    /// The prediction is made before the larger quota has been tried, and leaves no headroom to hide an error in.
    void predict(const Confinement& group, const Trial& trial) {
        const Workspace work;
        const auto searchUnder = [&](double quota, int from) {
            group.limitCpu(quota);
            const QString stages =
                QStringLiteral("search = { from = %1, to = %2, precision_percent = 4 }\nduration = '4s'\nwarmup = '1s'")
                    .arg(from)
                    .arg(32 * from);
            return work.run(experiment(stages, trial.workload) + group.probe() + trial.rest).json;
        };
        const QJsonValue small = searchUnder(trial.quota, trial.lowestLevel);
        const QString cores = QString::number(timesTheQuota * trial.quota);
        const Exit sized = work.command({"size", "1", "--cores", cores, "--headroom", "100", "--json"});
        const double promised = sized.json["rows"][0]["units"].toDouble();
        const double truth = heldIn(searchUnder(timesTheQuota * trial.quota, 3 * trial.lowestLevel));
        const double errorPercent = 100 * (promised / truth - 1);
        m_errors << std::abs(errorPercent);
        report(QStringLiteral("%1: held %2 on %3 cores; on %4, %5 were promised and it held %6 (%7 %)")
                   .arg(trial.name, QString::number(heldIn(small), 'f', 0), QString::number(trial.quota), cores,
                        QString::number(promised), QString::number(truth, 'f', 0),
                        QString::number(errorPercent, 'f', 1)),
               errorPercent <= mostErrorPercent);
    }

    void conclude() const {
        report("Error in percent: " + medianAndRange(m_errors, 1), median(m_errors) <= mostErrorPercent);
    }

private:
    QList<double> m_errors;
};

void predictNginx(Score& score) {
    const Confinement group;
    const Nginx nginx;
    nginx.publishText("page", 100);
    group.add(nginx.pid());
    score.predict(
        group,
        {"nginx with TLS and gzip", 0.25, 10,
         httpByRate(nginx.tlsUrl("localhost", "/gzip/page")) +
             QStringLiteral("ca_file = '%1'\nheaders = { Accept-Encoding = 'gzip' }\n").arg(nginx.certificate())});
}

void predictNode(Score& score) {
    const Confinement group;
    const auto node = CountingServer::node("orders.cjs");
    group.add(node->pid());
    score.predict(group, {"Node", 0.25, 10, httpByRate(node->url("/hash/20000"))});
}

void predictGunicorn(Score& score) {
    const Confinement group;
    const Gunicorn application(2);
    group.add(application.pid());
    score.predict(group, {"gunicorn", 0.25, 10, httpByRate(application.url("/compute"))});
}

void predictWithPostgres(Score& score) {
    const Confinement group;
    const Postgres database;
    database.run("CREATE TABLE items AS SELECT number % 20 AS kind FROM generate_series(1, 20000) number");
    const Gunicorn application(2, 1, &database);
    group.add(application.pid());
    group.add(database.pid());
    score.predict(group, {"gunicorn with PostgreSQL", 0.25, 10, httpByRate(application.url("/report"))});
}

void predictJanus(Score& score) {
    const Confinement group;
    const Sfu janus(Sfu::Kind::Janus);
    group.add(janus.pid());
    score.predict(group, {"Janus", 0.15, 2, janus.workload() + "publishers = 2\nsubscribers = 2\njoin_rate = 50\n",
                          "[limits]\np95_ms = 300\nloss_percent = 1\n"});
}

void predictAll() {
    if (!Confinement::isAvailable()) {
        throw Error("This benchmark needs root, to make cgroups.");
    }
    const Descriptor awake = keepCoresAwake();
    enterPrivateNetwork();
    qputenv("SFU_SECRET", Sfu::secret);
    const QStringList wanted = QCoreApplication::arguments().mid(1);
    Score score;
    for (const auto& [name, predict] : {std::pair("nginx", &predictNginx),
                                        {"node", &predictNode},
                                        {"gunicorn", &predictGunicorn},
                                        {"postgres", &predictWithPostgres},
                                        {"janus", &predictJanus}}) {
        if (wanted.isEmpty() || wanted.contains(name)) {
            predict(score);
        }
    }
    score.conclude();
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::predictAll);
}
