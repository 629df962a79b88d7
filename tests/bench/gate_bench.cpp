#include "tests/support/bench.h"
#include "tests/support/disturbance.h"
#include "tests/support/experiments.h"
#include "tests/support/servers.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonObject>

namespace kneepoint::test {
namespace {

constexpr int tries = 10;
/// About 4 ms of CPU, beside which Node's own cost for a request is small.
constexpr int usualRounds = 20'000;

/// The variable `rounds` of each run of a try. The unchanged release differs by one, to have a run of its own.
constexpr std::array roundsOfReleases{usualRounds + 1, usualRounds, usualRounds * 6 / 5};

QString loadOn(const CountingServer& shop, const QString& stages) {
    return "[variables]\nrounds = 1\n" + experiment(stages, httpByRate(shop.url("/hash/${rounds}"))) +
           probeOf(shop.pid());
}

void runInTurn(const Workspace& work, const CountingServer& shop) {
    for (const int rounds : roundsOfReleases) {
        work.run(loadOn(shop, levels("40, 80", "3s")), {"--set", QStringLiteral("variables.rounds=%1").arg(rounds)});
    }
}

void runInterleaved(const Workspace& work, const CountingServer& shop) {
    work.run(loadOn(shop, levels("80", "1s") + "repeats = 12\n") +
             QStringLiteral("\n[sweep]\nvariable = 'rounds'\nvalues = [%1, %2, %3]\ninterleave = true\n")
                 .arg(roundsOfReleases[0])
                 .arg(roundsOfReleases[1])
                 .arg(roundsOfReleases[2]));
}

struct Outcomes {
    int passed = 0;
    int passedOnCpu = 0;
    QList<double> ratios{};

    void add(const Exit& gate) {
        passed += gate.status == 0 ? 1 : 0;
        bool cpuPassed = true;
        for (const auto& row : gate.json["rows"].toArray()) {
            for (const auto& each : row.toObject()["checks"].toArray()) {
                if (const QJsonObject check = each.toObject(); check["metric"] == "cpu_ms_per_unit") {
                    cpuPassed = cpuPassed && check["passed"].toBool();
                    ratios << check["value"].toDouble() / check["baseline"].toDouble();
                }
            }
        }
        passedOnCpu += cpuPassed ? 1 : 0;
    }
};

/// Each try has a baseline of its own, so that one odd baseline cannot decide them all.
void gateReleases(const QString& method, void (*run)(const Workspace&, const CountingServer&)) {
    const auto shop = CountingServer::node("orders.cjs");
    Workspace().run(loadOn(*shop, levels("500", "2s")));
    Outcomes same;
    Outcomes dearer;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const Workspace work;
        run(work, *shop);
        for (const QString id : {"1", "2", "3"}) {
            // This does nothing unless a stage could not be trusted, and it is what the gate would ask a user for.
            work.command({"rerun", id});
        }
        same.add(work.command({"gate", "1", "--baseline", "2", "--cpu-factor", "1.1", "--json"}));
        dearer.add(work.command({"gate", "3", "--baseline", "2", "--cpu-factor", "1.1", "--json"}));
    }
    report(method, true);
    report(QStringLiteral("Unchanged: %1 of %2 passed the gate, %3 its CPU checks. CPU ratio %4")
               .arg(same.passed)
               .arg(tries)
               .arg(same.passedOnCpu)
               .arg(medianAndRange(same.ratios)),
           same.passed >= tries - 1);
    report(QStringLiteral("20 % more work: %1 of %2 failed on CPU. CPU ratio %3")
               .arg(tries - dearer.passedOnCpu)
               .arg(tries)
               .arg(medianAndRange(dearer.ratios)),
           dearer.passedOnCpu <= 1);
}

void gateBothWays() {
    const Descriptor awake = keepCoresAwake();
    gateReleases("One run after another", runInTurn);
    gateReleases("As an interleaved sweep", runInterleaved);
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::gateBothWays);
}
