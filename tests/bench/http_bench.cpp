// Requests per CPU-second of Kneepoint's two HTTP paths, as ratios to wrk's, against one nginx in alternating rounds.

#include "core/analysis/statistics.h"
#include "core/common/program.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cstdio>
#include <sys/resource.h>

namespace kneepoint::test {
namespace {

constexpr int rounds = 5;

/// Of every process that has been waited for, so the runner counts as well as its worker.
double childCpuSeconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double perCpuSecond(const std::function<double()>& countRequests) {
    const double before = childCpuSeconds();
    const double requests = countRequests();
    return requests / (childCpuSeconds() - before);
}

double wrkRequests(const QString& url) {
    static const QRegularExpression total(R"((\d+) requests in)");
    QProcess wrk;
    wrk.start("wrk", {"--threads", "1", "--connections", "50", "--duration", "5s", url});
    return total.match(finish(wrk).out).captured(1).toDouble();
}

int measure() {
    const Nginx nginx;
    const QString url = nginx.url("/unlogged");
    QMap<QString, QList<double>> ratios;
    for (int round = 0; round < rounds; ++round) {
        const double wrk = perCpuSecond([&] { return wrkRequests(url); });
        if (!(wrk > 0)) {
            std::puts("wrk did not run. Install it first.");
            return 1;
        }
        for (const auto& [path, setting] : {std::pair{"direct", ""}, {"libcurl", "follow_redirects = true"}}) {
            const QString toml = experiment(levels("50", "5s"), httpByConnections(url) + setting);
            ratios[path] << perCpuSecond([&] { return loadOf(Workspace().run(toml).json)["requests"].toDouble(); }) /
                                wrk;
        }
    }
    for (const auto& [path, values] : ratios.asKeyValueRange()) {
        std::printf("%-8s %.2f x wrk (%.2f to %.2f over %d rounds)\n", qPrintable(path), *median(values),
                    std::ranges::min(values), std::ranges::max(values), rounds);
    }
    return 0;
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    kneepoint::initialiseProgram();
    return kneepoint::test::measure();
}
