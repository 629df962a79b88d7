// Kneepoint's latency, rate and loss against what servers of known behaviour recorded themselves. The servers run on
// core 1 and Kneepoint on core 0.

#include "tests/support/bench.h"
#include "tests/support/experiments.h"
#include "tests/support/faulty_relay.h"
#include "tests/support/timed_server.h"
#include "tests/support/workspace.h"

#include <QCoreApplication>

#include <random>
#include <sched.h>

namespace kneepoint::test {
namespace {

constexpr int seconds = 8;

using Delay = std::function<Nanos()>;
using Record = std::vector<TimedServer::Exchange>;

std::pair<QJsonValue, Record> serve(const Delay& delay, int level, const QString& mode) {
    pinToCore(1);
    TimedServer server(delay);
    pinToCore(0);
    const Exit run = Workspace().run(experiment(levels(QString::number(level), QStringLiteral("%1s").arg(seconds)),
                                                httpByConnections(server.url()) + "mode = '" + mode + '\''));
    return {loadOf(run.json), server.takeRecord()};
}

void calibrateLatency(const QString& name, const Delay& delay) {
    for (const auto& [level, mode] : {std::pair{1000, "rate"}, {20, "connections"}}) {
        auto [load, record] = serve(delay, level, mode);
        std::ranges::sort(record, {}, &TimedServer::Exchange::took);
        QString line = QStringLiteral("%1, by %2:").arg(name, mode).leftJustified(36);
        bool close = true;
        for (const std::size_t percent : {50U, 95U, 99U}) {
            const double truth = toMillis(record.at((record.size() * percent + 99) / 100 - 1).took);
            const double ours = load["latency_ms"][QStringLiteral("p%1").arg(percent)].toDouble();
            line += QString::asprintf(" p%zu %7.2f ms %+.2f", percent, truth, ours - truth);
            close = close && std::abs(ours - truth) <= std::max(0.2, 0.02 * truth);
        }
        report(line + QString::asprintf(", lag %.2f", load["generator"]["lag_p99_ms"].toDouble()), close);
    }
}

void calibrateRate(int rate) {
    const auto [load, record] = serve([] { return 0ns; }, rate, "rate");
    const auto [first, last] = std::ranges::minmax(record, {}, &TimedServer::Exchange::arrived);
    const double arriving = static_cast<double>(record.size() - 1) / toSeconds(last.arrived - first.arrived);
    const double error = 100 * (arriving / rate - 1);
    const double reported = 100 * (load["throughput"].toDouble() / rate - 1);
    report(QString::asprintf("%5d a second: %zu arrived, at %+.3f %%; reported as %+.3f %%", rate, record.size(), error,
                             reported),
           std::ssize(record) == qint64{rate} * seconds && load["requests"] == rate * seconds &&
               std::max(std::abs(error), std::abs(reported)) <= 0.5);
}

void calibrateLoss(double percent, std::mt19937& random) {
    pinToCore(1);
    const FaultyRelay relay([&](int, qint64) { return std::bernoulli_distribution(percent / 100)(random) ? 0 : 1; });
    pinToCore(0);
    const Exit run = Workspace().run(experiment(levels("8", "5s"), "kind = 'rtp'\nrelay = '" + relay.address() + '\''));
    const double truth = 100 * static_cast<double>(relay.dropped()) / static_cast<double>(relay.offered());
    const double ours = loadOf(run.json)["loss_percent"].toDouble(-1);
    report(QString::asprintf("loss of %6.3f %%: %+.3f points", truth, ours - truth), std::abs(ours - truth) <= 0.1);
}

void calibrateLatencies(std::mt19937& random) {
    calibrateLatency("always 1 ms", [] { return 1ms; });
    calibrateLatency("exponential, 10 ms", [&] { return fromSeconds(std::exponential_distribution(100.0)(random)); });
    calibrateLatency("5 ms, 3 % at 200", [&] { return std::bernoulli_distribution(0.03)(random) ? 200ms : 5ms; });
}

/// A virtual machine can take milliseconds to wake a core that has halted. This keeps core 0 from halting, and yields
/// to anything else.
std::jthread keepCoreAwake() {
    return std::jthread([](const std::stop_token& stop) {
        const sched_param none{};
        sched_setscheduler(0, SCHED_IDLE, &none);
        while (!stop.stop_requested()) {
        }
    });
}

void measure() {
    std::mt19937 random(1);
    report("The true latency, and our error:", true);
    calibrateLatencies(random);
    {
        const std::jthread awake = keepCoreAwake();
        report("The same with the generator's core kept awake:", true);
        calibrateLatencies(random);
    }
    for (const int rate : {1, 10, 100, 1000, 5000, 20'000}) {
        calibrateRate(rate);
    }
    for (const double percent : {0.0, 0.1, 1.0, 5.0, 30.0}) {
        calibrateLoss(percent, random);
    }
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::measure);
}
