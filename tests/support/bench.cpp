#include "tests/support/bench.h"

#include "core/analysis/statistics.h"
#include "core/common/error.h"
#include "core/common/program.h"

#include <cstdio>
#include <sched.h>
#include <sys/resource.h>

namespace kneepoint::test {
namespace {

bool missedATarget = false;

double childCpuSeconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

} // namespace

void pinToCore(int core, qint64 pid) {
    cpu_set_t cores{};
    CPU_SET(static_cast<std::size_t>(core), &cores);
    if (sched_setaffinity(static_cast<pid_t>(pid), sizeof cores, &cores) != 0) {
        throw Error("This benchmark needs cores 0 and 1.");
    }
}

double cpuSecondsOfChildren(const std::function<void()>& work) {
    const double before = childCpuSeconds();
    work();
    return childCpuSeconds() - before;
}

QString medianAndRange(const QList<double>& values, int decimals) {
    return QString::asprintf("%.*f (%.*f to %.*f)", decimals, median(values).value(), decimals,
                             std::ranges::min(values), decimals, std::ranges::max(values));
}

void report(const QString& figure, bool meetsTarget) {
    missedATarget = missedATarget || !meetsTarget;
    std::printf("%s%s\n", qPrintable(figure), meetsTarget ? "" : "  MISSED");
}

int runBenchmark(const std::function<void()>& measure) {
    initialiseProgram();
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        measure();
    } catch (const Error& error) {
        report(error.message(), false);
    }
    return missedATarget ? 1 : 0;
}

} // namespace kneepoint::test
