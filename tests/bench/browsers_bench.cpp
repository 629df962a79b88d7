// What livekit-server uses for one room of Chromium's clients and for the same room of ours, in alternating rounds. The
// server has core 0 and the clients core 1. Our bitrates are set to what the browser sent. An argument names one case.

#include "core/analysis/statistics.h"
#include "core/common/error.h"
#include "core/common/json.h"
#include "core/common/procfs.h"
#include "tests/support/bench.h"
#include "tests/support/experiments.h"
#include "tests/support/private_network.h"
#include "tests/support/servers.h"
#include "tests/support/sfu.h"

#include <QCoreApplication>
#include <QTest>

#include <cstdio>
#include <unistd.h>

namespace kneepoint::test {
namespace {

constexpr int rounds = 3;
/// Long enough for the browser to reach its bitrates, and for the server to pause the layers that nobody watches.
constexpr Millis settling = 12s;
/// Everyone has as many turns to speak in it.
constexpr Millis window = 16s;

struct Case {
    QString name;
    int publishers;
    int subscribers;
    bool video;
    int lossPercent;
};

struct Use {
    double cores = 0;
    double mib = 0;
    /// To the server and from it.
    double packets = 0;
};

Use useSoFar(const Sfu& server) {
    clockid_t clock{};
    timespec cpu{};
    clock_getcpuclockid(static_cast<pid_t>(server.pid()), &clock);
    clock_gettime(clock, &cpu);
    const QByteArrayList pages = procfs::read(QStringLiteral("/proc/%1/statm").arg(server.pid())).split(' ');
    const QByteArray counters = procfs::read("/proc/net/snmp");
    return {toSeconds(std::chrono::seconds(cpu.tv_sec) + Nanos(cpu.tv_nsec)),
            pages.value(1).toDouble() * getpagesize() / 0x1p20,
            counters.mid(counters.lastIndexOf("\nUdp: ")).split(' ').value(1).toDouble()};
}

Use useOverWindow(const Sfu& server) {
    const Use before = useSoFar(server);
    QTest::qSleep(window.count());
    const Use after = useSoFar(server);
    return {(after.cores - before.cores) / toSeconds(window), after.mib,
            (after.packets - before.packets) / toSeconds(window)};
}

std::unique_ptr<Sfu> startPinnedServer() {
    pinToCore(0);
    auto server = std::make_unique<Sfu>(Sfu::Kind::LiveKit);
    pinToCore(1);
    return server;
}

QByteArray nextLineOf(QProcess& browser) {
    while (!browser.canReadLine()) {
        if (!browser.waitForReadyRead(60'000)) {
            throw Error("Chromium did not answer. " + browser.readAllStandardError());
        }
    }
    return browser.readLine();
}

/// Also gives the lines that set a workload to its bitrates.
std::pair<Use, QString> measureChromium(const Case& room) {
    const auto server = startPinnedServer();
    std::optional<PacketFilter> loss;
    if (room.lossPercent > 0) {
        // RTP and RTCP begin with their version, 2.
        loss.emplace(QStringLiteral("meta l4proto udp @th,64,2 2 numgen random mod 100 < %1").arg(room.lossPercent));
    }
    ChildProcess browser;
    startPeer(browser, "browsers.cjs",
              {compactJson({{"url", server->url()},
                            {"key", "tester"},
                            {"secret", Sfu::secret},
                            {"publishers", room.publishers},
                            {"subscribers", room.subscribers},
                            {"video", room.video}})});
    nextLineOf(browser);
    QTest::qSleep(settling.count());
    const auto bytesSent = [&] {
        browser.write("\n");
        return QJsonDocument::fromJson(nextLineOf(browser));
    };
    const QJsonDocument before = bytesSent();
    const Use use = useOverWindow(*server);
    const QJsonDocument after = bytesSent();
    browser.closeWriteChannel();
    browser.waitForFinished();
    const auto kbps = [&](const QString& stream) {
        return static_cast<int>((after[stream].toDouble() - before[stream].toDouble()) * 8e-3 / toSeconds(window));
    };
    return {use, QStringLiteral("audio_kbps = %1\nvideo_kbps = [%2]\n")
                     .arg(kbps("audio") * room.publishers)
                     .arg(room.video ? QStringLiteral("%1, %2").arg(kbps("q")).arg(kbps("h")) : "0")};
}

Use measureOurs(const Case& room, const QString& bitrates) {
    const auto server = startPinnedServer();
    QString workload = server->workload() + bitrates +
                       QStringLiteral("client = 'browser'\nlayout = 'speaker'\npublishers = %1\nsubscribers = %2\n")
                           .arg(room.publishers)
                           .arg(room.subscribers);
    if (room.lossPercent > 0) {
        workload += clientNetwork("lossy", 100, QStringLiteral("loss_percent = %1").arg(room.lossPercent));
    }
    const Workspace work;
    const auto running = work.startRun(experiment(levels("1", "60s"), workload));
    awaitProgress(*running, "Stage 1");
    QTest::qSleep(settling.count());
    const Use use = useOverWindow(*server);
    running->terminate();
    if (loadOf(finish(*running).json)["tracks_missing_percent"] != 0) {
        throw Error("Not every track arrived, so this round shows nothing.");
    }
    return use;
}

void compare(const Case& room) {
    QList<double> cpu;
    QList<double> memory;
    QList<double> packets;
    for (int round = 0; round < rounds; ++round) {
        const auto [theirs, bitrates] = measureChromium(room);
        const Use ours = measureOurs(room, bitrates);
        std::printf("  Chromium %.4f cores, %.0f MiB, %.0f packets/s; ours %.4f, %.0f, %.0f (%s)\n", theirs.cores,
                    theirs.mib, theirs.packets, ours.cores, ours.mib, ours.packets, qPrintable(bitrates.simplified()));
        cpu << ours.cores / theirs.cores;
        memory << ours.mib / theirs.mib;
        packets << ours.packets / theirs.packets;
    }
    report(QStringLiteral("%1, as a ratio to Chromium: CPU %2, memory %3, packets %4")
               .arg(room.name, medianAndRange(cpu), medianAndRange(memory), medianAndRange(packets)),
           std::abs(median(cpu).value() - 1) <= 0.1);
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    using namespace kneepoint::test;
    const QCoreApplication application(argc, argv);
    return runBenchmark([] {
        if (!Sfu::isOnPath("livekit-server")) {
            std::puts("The browsers benchmark is skipped: it needs livekit-server on PATH.");
            return;
        }
        enterPrivateNetwork();
        qputenv("SFU_SECRET", Sfu::secret);
        for (const Case& room :
             {Case{"audio", 4, 8, false, 0}, {"simulcast", 2, 6, true, 0}, {"loss", 2, 6, true, 2}}) {
            if (QCoreApplication::arguments().value(1, room.name) == room.name) {
                compare(room);
            }
        }
    });
}
