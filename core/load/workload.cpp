#include "core/load/workload.h"

#include "core/load/command/command_kind.h"
#include "core/load/held/sse_kind.h"
#include "core/load/held/websocket_kind.h"
#include "core/load/http/http_kind.h"
#include "core/load/journey/journey_kind.h"
#include "core/load/k6/k6_kind.h"
#include "core/load/lk/lk_kind.h"
#include "core/load/rtp/rtp_kind.h"
#include "core/load/webrtc/webrtc_kind.h"

namespace kneepoint {

const QList<WorkloadKind>& workloadKinds() {
    static const QList<WorkloadKind> kinds{httpKind(),   journeyKind(), sseKind(), webSocketKind(), rtpKind(),
                                           webRtcKind(), lkKind(),      k6Kind(),  commandKind()};
    return kinds;
}

} // namespace kneepoint
