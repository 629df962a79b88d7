// Received tracks per generator core of the webrtc workload, as a ratio to lk's, on one livekit-server in alternating
// rounds. Our bitrates are set to what lk's subscribers received.

#include "core/common/error.h"
#include "core/common/program.h"
#include "tests/support/experiments.h"
#include "tests/support/private_network.h"
#include "tests/support/sfu.h"

#include <QCoreApplication>

#include "tests/support/bench.h"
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
    QMap<QString, QList<double>> ratios;
    for (int round = 0; round < rounds; ++round) {
        const Round lk = measure(server.workload("lk") + room + "codec = 'vp8'");
        const auto lowKbps = static_cast<int>(lk.mbit * 1000 / (publishers * subscribers)) - audioKbps;
        std::printf("  lk %.0f tracks a core at %.1f Mbit/s\n", lk.tracks / lk.cores, lk.mbit);
        for (const QString client : {"steady", "browser"}) {
            const Round ours =
                measure(server.workload() + room +
                        QStringLiteral("video_kbps = [%1, 600, 2000]\nclient = '%2'").arg(lowKbps).arg(client));
            ratios[client] << (ours.tracks / ours.cores) / (lk.tracks / lk.cores);
            std::printf("  %s %.0f at %.1f\n", qPrintable(client), ours.tracks / ours.cores, ours.mbit);
        }
    }
    for (const auto& [client, each] : std::as_const(ratios).asKeyValueRange()) {
        std::printf("%d x %d, %s: %s x lk\n", publishers, subscribers, qPrintable(client),
                    qPrintable(medianAndRange(each, 1)));
    }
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
