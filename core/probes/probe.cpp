#include "core/probes/probe.h"

#include "core/probes/process_probe.h"

namespace kneepoint {

void TargetProcesses::claim(const void* probe, const QSet<int>& pids) {
    const std::scoped_lock lock(m_mutex);
    m_claims[probe] = pids;
}

QSet<int> TargetProcesses::all() const {
    const std::scoped_lock lock(m_mutex);
    QSet<int> pids;
    for (const QSet<int>& claim : m_claims) {
        pids += claim;
    }
    return pids;
}

const QList<ProbeKind>& probeKinds() {
    static const QList<ProbeKind> kinds{processKind()};
    return kinds;
}

} // namespace kneepoint
