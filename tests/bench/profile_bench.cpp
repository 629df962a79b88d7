#include "core/common/phrase.h"
#include "tests/support/bench.h"
#include "tests/support/disturbance.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"
#include "tests/support/timed_server.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QSet>

#include <cmath>

namespace kneepoint::test {
namespace {

constexpr Nanos serviceTime = 5ms;

/// It serves exactly 200 a second, in order.
TimedServer fixedTimeServer() {
    return TimedServer([freeAt = Instant()]() mutable {
        const Instant now = Clock::now();
        freeAt = std::max(freeAt, now) + serviceTime;
        return freeAt - now;
    });
}

QJsonValue runAgainstIt(const QString& stages, const QString& more = {}) {
    const TimedServer server = fixedTimeServer();
    return Workspace().run(experiment(stages, httpByRate(server.url()) + more)).json;
}

void measureRecovery() {
    for (const QString limits : {"", "[limits]\np95_ms = 100"}) {
        const QJsonValue run = runAgainstIt(profile("100 5s, 400 5s, 100 15s"), limits);
        const double seconds = run["stages"][2]["recovery_s"].toDouble();
        report(Phrase("Recovery %1: %2 s, with a peak backlog of %3",
                      limits.isEmpty() ? "without thresholds" : "by p95", seconds,
                      loadOf(run, 2)["peak_backlog"].toDouble()),
               std::abs(seconds - 10) <= 1);
    }
}

void measureOfferedRate() {
    Nginx nginx;
    const QList<double> planned{500, 500, 500, 2000, 2000, 2000, 1750, 1250, 1000, 1000, 300, 300, 300};
    Workspace().run(experiment(profile("500 3s, 2000 3s, 1000 ramp=2s 2s, 300 3s"),
                               httpByRate(nginx.url("/timed")) + "workers = 3"));
    const QStringList log = nginx.takeLog();
    QList<double> counts(planned.size());
    QSet<QString> connections;
    qsizetype afterThePeak = 0;
    for (const QString& line : log) {
        const auto second =
            static_cast<qsizetype>(line.section(' ', 0, 0).toDouble() - log.first().section(' ', 0, 0).toDouble());
        ++counts[std::min(second, counts.size() - 1)];
        afterThePeak += second >= 6 && !connections.contains(line.section(' ', 1)) ? 1 : 0;
        connections << line.section(' ', 1);
    }
    double worst = 0;
    for (qsizetype second = 0; second < planned.size(); ++second) {
        worst = std::max(worst, 100 * std::abs(counts[second] / planned[second] - 1));
    }
    report(
        Phrase("The offered rate is within %1 % in every second, over %2 connections, %3 of them opened after the peak",
               worst, connections.size(), afterThePeak),
        worst <= 2);
}

void measureQueueing() {
    const auto meanOf = [](const QString& duration, const QString& arrivals) {
        return loadOf(runAgainstIt(levels("140", duration),
                                   "workers = 2\narrivals = '" + arrivals + '\''))["latency_ms"]["mean"]
            .toDouble();
    };
    const double byMD1 = 0.7 * toMillis(serviceTime) / (2 * (1 - 0.7));
    const double unqueued = meanOf("10s", "even");
    const double wait = meanOf("120s", "poisson") - unqueued;
    report(Phrase("The mean wait at 70 % is %1 ms, where M/D/1 has %2; evenly spaced requests take %3 ms", wait, byMD1,
                  unqueued),
           std::abs(wait / byMD1 - 1) <= 0.1);
}

QJsonValue importK6Ramp() {
    const TimedServer server = fixedTimeServer();
    const Workspace work;
    work.write(
        "ramp.js",
        QString("import http from 'k6/http';\n"
                "export const options = { scenarios: { ramp: { executor: 'ramping-arrival-rate', startRate: 20,\n"
                "  preAllocatedVUs: 300, stages: [{ target: 320, duration: '30s' }] } } };\n"
                "export default function () { http.get('%1'); }")
            .arg(server.url())
            .toUtf8());
    QProcess k6;
    k6.start("k6",
             {"run", "--no-usage-report", "--quiet", "--out", "json=" + work.path("ramp.json"), work.path("ramp.js")});
    finish(k6);
    return work.command({"import", "ramp.json", "--json"}).json;
}

void measureKnees() {
    const QString limits = "[limits]\np95_ms = 500";
    const auto heldIn = [](const QJsonValue& run) { return run["knee"]["last_good"].toDouble(); };
    const double stairs = heldIn(runAgainstIt(levels("100, 150, 180, 195, 210, 240", "5s"), limits));
    for (const auto& [name, run] :
         {std::pair{"ramp", runAgainstIt(profile("20 1s, 320 ramp=30s"), limits)},
          {"ramp of random arrivals", runAgainstIt(profile("20 1s, 320 ramp=60s"), "arrivals = 'poisson'\n" + limits)},
          {"imported k6 ramp", importK6Ramp()}}) {
        report(Phrase("The %1 holds %2 and delivers %3, where the staircase holds %4", name, heldIn(run),
                      run["knee"]["capacity_estimate"].toDouble(), stairs),
               std::abs(heldIn(run) / stairs - 1) <= 0.1);
    }
}

void measure() {
    const Descriptor awake = keepCoresAwake();
    measureRecovery();
    measureOfferedRate();
    measureQueueing();
    measureKnees();
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::measure);
}
