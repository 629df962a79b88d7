#include "tests/support/room_runs.h"

#include "core/load/webrtc/room_traffic.h"
#include "core/load/webrtc/webrtc_kind.h"
#include "core/sizing/rooms.h"
#include "tests/support/runs.h"

namespace kneepoint::test {
namespace {

RoomModel browsersOnLiveKit() {
    return webrtc::roomModelOf({{{"server", "livekit"}, {"client", "browser"}}, webRtcKind().description.fields});
}

} // namespace

double coresFor(const QString& room) {
    const Traffic traffic = browsersOnLiveKit().trafficIn().of(RoomMix::parseShares(room).first(), {});
    return 2e-5 * (3 * traffic.packetsIn + traffic.packetsOut);
}

RunRecord runOfRooms(const QString& room, qint64 id) {
    RunRecord run = emptyRun(LevelUnit::Plain, WorkUnit::Tracks);
    run.id = id;
    RoomModel model = browsersOnLiveKit();
    model.mix = RoomMix::parseShares(room);
    run.outline.workloads[0].rooms = RoomModel::fromJson(model.toJson());
    for (const int cores : {1, 2, 3}) {
        const auto rooms = static_cast<int>(cores / coresFor(room));
        const Traffic traffic = model.trafficIn().of(model.mix.first(), {}) * rooms;
        addStage(run, rooms,
                 {{metric::units, traffic.tracks},
                  {metric::throughput, traffic.packetsOut},
                  {metric::packetsSentRate, traffic.packetsIn},
                  {metric::participants, rooms * model.mix.first().size}},
                 {{metric::cpuMean, 0.1 + rooms * coresFor(room)}});
    }
    return run;
}

} // namespace kneepoint::test
