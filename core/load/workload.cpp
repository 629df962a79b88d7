#include "core/load/workload.h"

#include "core/load/http/http_kind.h"
#include "core/load/lk/lk_kind.h"
#include "core/load/rtp/rtp_kind.h"
#include "core/load/webrtc/webrtc_kind.h"

namespace kneepoint {

const QList<WorkloadKind>& workloadKinds() {
    static const QList<WorkloadKind> kinds{httpKind(), rtpKind(), webRtcKind(), lkKind()};
    return kinds;
}

} // namespace kneepoint
