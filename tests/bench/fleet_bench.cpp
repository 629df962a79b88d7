// What 200 workers cost the runner, the store and the window. The workers are this program again, printing the frames
// of 5,000 requests a second with widely spread latencies, so that the machine's CPU is left to what is measured.

#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/procfs.h"
#include "core/experiment/worker_config.h"
#include "core/store/store.h"
#include "tests/support/bench.h"
#include "tests/support/experiments.h"
#include "tests/support/workspace.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <iostream>
#include <random>
#include <thread>

namespace kneepoint::test {
namespace {

constexpr int workers = 200;
constexpr int requestsEach = 5000;
constexpr int seconds = 20;

Frame busySecond(int worker) {
    std::mt19937 random(static_cast<unsigned>(worker));
    std::lognormal_distribution latency(std::log(0.02), 0.7);
    Frame frame;
    std::tie(frame.phase, frame.span) = std::tuple(Phase::Measure, 1s);
    for (const auto& name : {counter::requests, counter::replies, counter::succeeded}) {
        frame.measured.add(name, requestsEach);
    }
    for (int request = 0; request < requestsEach; ++request) {
        frame.measured.histograms[histogram::latency].record(fromSeconds(latency(random)));
    }
    for (int beat = 0; beat < 100; ++beat) {
        frame.health.lag.record(fromSeconds(latency(random) / 200));
    }
    frame.health.cpu = 100ms;
    return frame;
}

int actAsWorker() {
    std::string line;
    std::getline(std::cin, line);
    Frame frame = busySecond(WorkerConfig::fromJson(QJsonDocument::fromJson(line.c_str()).object()).worker);
    std::cout << "ready" << std::endl;
    std::getline(std::cin, line);
    const Instant start = Clock::now();
    for (; frame.sequence < seconds; ++frame.sequence) {
        frame.end += 1s;
        frame.last = frame.end == seconds * 1s;
        std::this_thread::sleep_until(start + frame.end);
        std::cout << compactJson(frame.toJson()).constData() << std::endl;
    }
    return 0;
}

void measure() {
    Workspace work;
    work.environment.insert("KNEEPOINT_WORKER",
                            work.script("worker", "exec '" + programPath("fleet-bench") + "' worker"));
    const auto running =
        work.startRun(experiment(levels(QString::number(workers * requestsEach), QStringLiteral("%1s").arg(seconds)),
                                 httpByRate("http://127.0.0.1:1/") + QStringLiteral("workers = %1").arg(workers)));
    awaitProgress(*running, "Stage 1");
    const auto runner = static_cast<int>(running->processId());
    const Nanos before = procfs::cpuTime(runner).value();
    constexpr Millis watched = (seconds - 2) * 1s;
    running->waitForFinished(watched.count());
    const double cores = toSeconds(procfs::cpuTime(runner).value() - before) / toSeconds(watched);
    const double mib = procfs::memory(runner).value().residentMib;
    if (const Exit run = finish(*running); loadOf(run.json)["requests"] != workers * requestsEach * seconds) {
        throw Error("Frames were lost.\n" + run.errors);
    }
    report(QString::asprintf(
               "%d workers: the runner and store take %.3f cores and %.0f MiB, and store %.1f KiB a frame", workers,
               cores, mib, static_cast<double>(QFileInfo(work.store()).size()) / 1024 / workers / seconds),
           cores < 0.5);
    const Instant reading = Clock::now();
    Store(work.store()).timeline(1);
    const double share = toSeconds(Clock::now() - reading) / seconds;
    report(QString::asprintf("  reading and charting them takes %.3f s for each second of the run", share),
           share < 0.5);
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return argc > 1 ? kneepoint::test::actAsWorker() : kneepoint::test::runBenchmark(kneepoint::test::measure);
}
