#include "tests/support/bench.h"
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

void runWithRounds(const Workspace& work, const CountingServer& shop, int rounds, const QString& label) {
    const QString url = shop.url(QStringLiteral("/hash/%1").arg(rounds));
    work.run(experiment(levels("40, 80", "3s"), httpByRate(url)) + probeOf(shop.pid()), {"--label", label});
    // This does nothing unless a stage could not be trusted, and it is what the gate would ask a user for.
    work.command({"rerun", label});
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
void gateReleases() {
    const auto shop = CountingServer::node("orders.cjs");
    const Workspace work;
    runWithRounds(work, *shop, usualRounds, "warm-up");
    Outcomes same;
    Outcomes dearer;
    for (int attempt = 0; attempt < tries; ++attempt) {
        runWithRounds(work, *shop, usualRounds, "same");
        runWithRounds(work, *shop, usualRounds, "baseline");
        runWithRounds(work, *shop, usualRounds * 6 / 5, "dearer");
        same.add(work.command({"gate", "same", "--baseline", "baseline", "--cpu-factor", "1.1", "--json"}));
        dearer.add(work.command({"gate", "dearer", "--baseline", "baseline", "--cpu-factor", "1.1", "--json"}));
    }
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

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::gateReleases);
}
