// How well the cost of publishers and subscribed tracks, fitted on meetings and on a webinar, predicts livekit-server's
// CPU for rooms of other shapes. The server has core 0 and the clients core 1.

#include "core/common/error.h"
#include "tests/support/bench.h"
#include "tests/support/experiments.h"
#include "tests/support/private_network.h"
#include "tests/support/sfu.h"

#include <QCoreApplication>

#include <cmath>
#include <cstdio>

namespace kneepoint::test {
namespace {

QJsonValue runRooms(const Workspace& work, const Sfu& server, const QString& counts, const QString& room) {
    const Exit run = work.run(experiment(levels(counts, "12s") + "warmup = '10s'\ncooldown = '1s'",
                                         server.workload() + "client = 'browser'\njoin_rate = 30" + room) +
                              probeOf(server.pid()));
    if (run.status != 0) {
        throw Error(run.errors);
    }
    return run.json;
}

void predict(const Workspace& work, const Sfu& server, const QString& size, const QString& room, int rooms) {
    const Exit sized = work.command({"size", "1", "2", "--room-size", size, "--cores", "1", "--json"});
    const QJsonValue cost = sized.json["room_cost"];
    if (!cost["weight_is_measured"].toBool()) {
        throw Error("The two runs gave no model. " + sized.errors);
    }
    const double predicted = sized.json["model"]["base"].toDouble() + rooms * cost["cores_per_room"].toDouble();
    const double used =
        runRooms(work, server, QString::number(rooms), room)["stages"][0]["probes"]["server"]["cpu_cores_mean"]
            .toDouble();
    report(
        QString::asprintf("%d rooms of %s: %.3f cores predicted, %.3f used (%+.1f %%); a published packet weighs %.1f",
                          rooms, qPrintable(size), predicted, used, 100 * (predicted / used - 1),
                          cost["published_packet_weight"].toDouble()),
        std::abs(predicted / used - 1) <= 0.15);
}

} // namespace
} // namespace kneepoint::test

int main(int argc, char** argv) {
    using namespace kneepoint::test;
    const QCoreApplication application(argc, argv);
    return runBenchmark([] {
        if (!Sfu::isOnPath("livekit-server")) {
            std::puts("The rooms benchmark is skipped: it needs livekit-server on PATH.");
            return;
        }
        enterPrivateNetwork();
        qputenv("SFU_SECRET", Sfu::secret);
        pinToCore(0);
        const Sfu server(Sfu::Kind::LiveKit);
        pinToCore(1);
        const Workspace work;
        runRooms(work, server, "6, 12, 18", roomOf(4));
        runRooms(work, server, "2, 4, 6", roomOf(25, "presenters = 1"));
        predict(work, server, "2", roomOf(2), 30);
        predict(work, server, "10", roomOf(10), 2);
        predict(work, server, "3+12", roomOf(15, "presenters = 3"), 4);
    });
}
