#include "core/load/workload.h"

#include "core/load/http/http_kind.h"
#include "core/load/rtp/rtp_kind.h"

namespace kneepoint {

const QList<WorkloadKind>& workloadKinds() {
    static const QList<WorkloadKind> kinds{httpKind(), rtpKind()};
    return kinds;
}

} // namespace kneepoint
