#include "core/probes/probe.h"

#include "core/probes/process_probe.h"
#include "core/probes/prometheus/prometheus_probe.h"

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

bool TargetProcesses::overlap() const {
    const std::lock_guard lock(m_mutex);
    QSet<int> seen;
    return std::ranges::any_of(
        m_claims, [&](const QSet<int>& pids) { return std::exchange(seen, seen + pids).intersects(pids); });
}

const QList<ProbeKind>& probeKinds() {
    static const QList<ProbeKind> kinds{processKind(), prometheusKind()};
    return kinds;
}

} // namespace kneepoint
