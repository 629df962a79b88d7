// Requests per CPU-second of Kneepoint and of the other generators that are installed. They take turns on core 0
// against one nginx on core 1, which does the counting. Arguments choose among the contests by name.

#include "core/analysis/statistics.h"
#include "core/common/error.h"
#include "core/common/procfs.h"
#include "tests/support/bench.h"
#include "tests/support/experiments.h"
#include "tests/support/nginx.h"

#include <QCoreApplication>
#include <QStandardPaths>

namespace kneepoint::test {
namespace {

const int rounds = qEnvironmentVariable("ROUNDS", "5").toInt();

struct Rival {
    QStringList command;
    /// What our figure should be, as a multiple of its own.
    double target = 0;
    QString name = command.first();
};

struct Contest {
    QString name;
    QString experiment;
    QList<Rival> rivals;
    std::optional<double> allowedMib{};
};

QStringList words(const QString& line) {
    return line.split(' ');
}

QList<Contest> contestsAgainst(const Nginx& nginx, const Workspace& work) {
    const QString url = nginx.url("/unlogged");
    const QString tlsUrl = nginx.tlsUrl("localhost", "/unlogged");
    const auto k6 = [&](const QString& name, const QString& body) {
        const QString script = "import http from 'k6/http'; export default function () { " + body.arg(url) + " }";
        return words("k6 run --no-usage-report --quiet --vus 50 --duration 8s") << work.write(name, script.toUtf8());
    };
    const QString lua = work.write(
        "varied.lua", "local sent = 0\nfunction request() sent = sent + 1\n"
                      "return wrk.format(nil, '/unlogged/p/' .. math.random(20000), {['X-Id'] = sent}) end\n");
    const QString fifty = levels("50", "8s");
    const QString steps = "[[workload.step]]\nurl = '/enter'\nextract = { item = 'json: item' }\n"
                          "[[workload.step]]\nurl = '/inside/{{item}}'\n"
                          "[[workload.step]]\nurl = '/inside'\nform = { item = '{{item}}' }\n";
    return {
        {"http",
         experiment(fifty, httpByConnections(url)),
         {{words("wrk -t1 -c50 -d8s " + url), 1.1},
          {words("h2load --h1 -c50 -D8 " + url)},
          {k6("get.js", "http.get('%1');") << "--discard-response-bodies", 10},
          {words("autocannon -c50 -d8 " + url)}}},
        {"libcurl",
         experiment(fifty, httpByConnections(url) + "proxy = '" + nginx.url("") + '\''),
         {{words("wrk -t1 -c50 -d8s " + url)}}},
        {"varied",
         experiment(fifty, httpByConnections(url + "/p/{{$random(1,20000)}}") + "headers = { X-Id = '{{$sequence}}' }"),
         {{words("wrk -t1 -c50 -d8s " + url), 1},
          {words("wrk -t1 -c50 -d8s " + url + " -s") << lua, 0, "wrk with Lua"}}},
        {"crowd",
         experiment(levels("10000", "8s"), httpByConnections(url)),
         {{words("wrk -t1 -c10000 -d8s " + url), 1}},
         100},
        {"tls",
         experiment(fifty, httpByConnections(tlsUrl) + "ca_file = '" + nginx.certificate() + '\''),
         {{words("wrk -t1 -c50 -d8s " + tlsUrl), 1}}},
        {"journey",
         experiment(fifty, workloadAt("journey", url) + steps),
         {{k6("journey.js", "const item = http.get('%1/enter').json('item'); http.get(`%1/inside/${item}`); "
                            "http.post('%1/inside', {item});"),
           5}}}};
}

double perCpuSecond(const Nginx& nginx, const std::function<void()>& generate) {
    const qint64 before = nginx.requests();
    const double seconds = cpuSecondsOfChildren(generate);
    return static_cast<double>(nginx.requests() - before) / seconds;
}

/// Gives the peak memory of the runner and its worker together.
double runOurs(const QString& experiment) {
    const Workspace work;
    const auto running = work.startRun(experiment);
    double runnerMib = 0;
    while (!running->waitForFinished(500)) {
        const auto memory = procfs::memory(static_cast<int>(running->processId()));
        runnerMib = std::max(runnerMib, memory ? memory->residentMib : 0);
    }
    const Exit run = finish(*running);
    if (loadOf(run.json)["failed_percent"] != 0) {
        throw Error("Not every request succeeded, so this round shows nothing.\n" + run.errors);
    }
    return runnerMib + run.json["stages"][0]["probes"]["workers"]["memory_mib_max"].toDouble();
}

void runTheirs(const QStringList& command) {
    ChildProcess rival;
    rival.start(command.first(), command.sliced(1));
    if (const Exit exit = finish(rival); exit.status != 0) {
        throw Error(command.join(' ') + " failed: " + exit.errors);
    }
}

void hold(Contest contest, const Nginx& nginx) {
    contest.rivals.removeIf([&](const Rival& rival) {
        const bool absent = QStandardPaths::findExecutable(rival.command[0]).isEmpty();
        if (absent) {
            report(QStringLiteral("%1: %2 is not on PATH").arg(contest.name, rival.command[0]), rival.target == 0);
        }
        return absent;
    });
    QList<double> ours;
    QMap<QString, QList<double>> ratios;
    double mib = 0;
    for (int round = 0; round < rounds; ++round) {
        ours << perCpuSecond(nginx, [&] { mib = std::max(mib, runOurs(contest.experiment)); });
        for (const Rival& rival : std::as_const(contest.rivals)) {
            ratios[rival.name] << ours.last() / perCpuSecond(nginx, [&] { runTheirs(rival.command); });
        }
    }
    report(QStringLiteral("%1: %2 requests per CPU-second, in %3 MiB")
               .arg(contest.name, medianAndRange(ours, 0))
               .arg(qRound(mib)),
           mib <= contest.allowedMib.value_or(mib));
    for (const auto& [command, target, name] : std::as_const(contest.rivals)) {
        report(QStringLiteral("  %1 x %2").arg(medianAndRange(ratios[name]), name), median(ratios[name]) >= target);
    }
}

void measure() {
    const Nginx nginx;
    const Workspace work;
    pinToCore(1, nginx.workerPid());
    pinToCore(0);
    const QStringList chosen = QCoreApplication::arguments().sliced(1);
    QList<Contest> contests = contestsAgainst(nginx, work);
    contests.removeIf([&](const Contest& each) { return !chosen.isEmpty() && !chosen.contains(each.name); });
    if (contests.size() < chosen.size()) {
        throw Error("The contests are http, libcurl, varied, crowd, tls and journey.");
    }
    for (const Contest& contest : std::as_const(contests)) {
        hold(contest, nginx);
    }
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return kneepoint::test::runBenchmark(kneepoint::test::measure);
}
