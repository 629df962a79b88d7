// Received tracks per generator core of the webrtc workload, as a ratio to lk's, on one livekit-server in alternating
// rounds. Our bitrates are set to what lk's subscribers received.

#include "core/analysis/statistics.h"
#include "core/common/error.h"
#include "core/common/program.h"
#include "tests/support/experiments.h"
#include "tests/support/private_network.h"
#include "tests/support/sfu.h"

#include <QCoreApplication>

#include <cstdio>

namespace kneepoint::test {
namespace {

constexpr int rounds = 3;
constexpr int audioKbps = 20;

struct Round {
    double tracks;
    double cores;
    double mbit;
};

Round measure(const QString& workload) {
    const QJsonValue load = loadOf(Workspace().run(experiment(levels("1", "20s") + "warmup = '3s'", workload)).json);
    if (load["tracks_missing_percent"] != 0) {
        throw Error("Not every track arrived, so this round shows nothing.");
    }
    return {load["tracks_received"].toDouble(), load["generator"]["cpu_cores"].toDouble(),
            load["mbit_per_s"].toDouble()};
}

void compare(const Sfu& server, int publishers, int subscribers) {
    const QString room =
        QStringLiteral("layout = '5x5'\npublishers = %1\nsubscribers = %2\n").arg(publishers).arg(subscribers);
    QList<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        const Round lk = measure(server.workload("lk") + room + "codec = 'vp8'");
        const auto lowKbps = static_cast<int>(lk.mbit * 1000 / (publishers * subscribers)) - audioKbps;
        const Round ours =
            measure(server.workload() + room + QStringLiteral("video_kbps = [%1, 600, 2000]").arg(lowKbps));
        ratios << (ours.tracks / ours.cores) / (lk.tracks / lk.cores);
        std::printf("  lk %.0f tracks a core at %.1f Mbit/s; webrtc %.0f at %.1f\n", lk.tracks / lk.cores, lk.mbit,
                    ours.tracks / ours.cores, ours.mbit);
    }
    std::printf("%d x %d: %.1f x lk (%.1f to %.1f over %d rounds)\n", publishers, subscribers, *median(ratios),
                std::ranges::min(ratios), std::ranges::max(ratios), rounds);
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) try {
    using namespace kneepoint::test;
    const QCoreApplication application(argc, argv);
    kneepoint::initialiseProgram();
    if (!Sfu::isOnPath("lk") || !Sfu::isOnPath("livekit-server")) {
        std::puts("The media benchmark is skipped: it needs lk and livekit-server on PATH.");
        return 0;
    }
    enterPrivateNetwork();
    qputenv("SFU_SECRET", Sfu::secret);
    const Sfu server(Sfu::Kind::LiveKit);
    compare(server, 12, 12);
    compare(server, 5, 40);
} catch (const kneepoint::Error& error) {
    std::puts(error.what());
    return 1;
}
