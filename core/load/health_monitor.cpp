#include "core/load/health_monitor.h"

#include "core/common/procfs.h"

#include <unistd.h>

namespace kneepoint {

void HealthMonitor::start(Instant origin) {
    m_nextBeat = origin + beat;
    take();
}

Instant HealthMonitor::onBeat(Instant now) {
    for (; m_nextBeat <= now; m_nextBeat += beat) {
        m_lag.record(now - m_nextBeat);
    }
    return m_nextBeat;
}

WorkerHealth HealthMonitor::take() {
    WorkerHealth health;
    health.lag = std::exchange(m_lag, {});
    if (const auto cpu = procfs::cpuTime(getpid())) {
        health.cpu = *cpu - std::exchange(m_cpu, *cpu);
    }
    if (const QByteArrayList schedule = procfs::read("/proc/self/schedstat").split(' '); schedule.size() > 1) {
        const Nanos waited(schedule[1].toLongLong());
        health.cpuWait = waited - std::exchange(m_cpuWait, waited);
    }
    if (const auto memory = procfs::memory(getpid())) {
        health.memoryMib = memory->residentMib;
    }
    return health;
}

} // namespace kneepoint
