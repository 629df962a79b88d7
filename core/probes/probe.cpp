#include "core/probes/probe.h"

#include "core/common/procfs.h"
#include "core/metrics/server_series.h"
#include "core/probes/containers/cgroup_probe.h"
#include "core/probes/containers/docker_probe.h"
#include "core/probes/drills/readiness_probe.h"
#include "core/probes/drills/webhook_probe.h"
#include "core/probes/postgres/postgres_probe.h"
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

ProbeNews Probe::takeNews() {
    const std::scoped_lock lock(m_newsMutex);
    return std::exchange(m_news, {});
}

void Probe::warn(const QString& text) {
    const std::scoped_lock lock(m_newsMutex);
    if (!m_news.warnings.contains(text)) {
        m_news.warnings << text;
    }
}

void Probe::note(Moment moment, Instant at) {
    moment.at = at.time_since_epoch();
    const std::scoped_lock lock(m_newsMutex);
    m_news.moments << moment;
}

void Probe::cover(std::optional<Instant> since) {
    const std::scoped_lock lock(m_newsMutex);
    m_news.coversSince = since;
}

void addOpenFileLimit(Gauges& gauges, const QSet<int>& pids) {
    std::optional<double> highest;
    for (const int pid : pids) {
        highest = std::max(highest, procfs::openFileLimit(pid));
    }
    if (highest) {
        series::put(gauges, series::openFileLimit, *highest, false);
    }
}

const QList<ProbeKind>& probeKinds() {
    static const QList<ProbeKind> kinds{processKind(),  dockerKind(),    cgroupKind(), prometheusKind(),
                                        postgresKind(), readinessKind(), webhookKind()};
    return kinds;
}

} // namespace kneepoint
