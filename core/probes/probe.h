#pragma once

#include "core/experiment/kind.h"
#include "core/metrics/reading.h"

#include <QSet>

#include <memory>
#include <mutex>

namespace kneepoint {

/// The processes that probes count as the target, so that the host probe can tell them from bystanders.
class TargetProcesses {
public:
    void claim(const void* probe, const QSet<int>& pids);
    [[nodiscard]] QSet<int> all() const;
    /// Whether two probes count the same process.
    [[nodiscard]] bool overlap() const;

private:
    mutable std::mutex m_mutex;
    QMap<const void*, QSet<int>> m_claims;
};

/// One source of measurements. It is sampled about once a second on a thread of its own, so it may block.
class Probe {
public:
    Probe() = default;
    Q_DISABLE_COPY_MOVE(Probe)
    virtual ~Probe() = default;

    /// Rates cover the time since the previous call and are absent from the first. Throws Error to leave a gap.
    virtual Gauges sample() = 0;
};

struct ProbeKind {
    Kind description;
    std::function<std::unique_ptr<Probe>(const Settings&, std::shared_ptr<TargetProcesses>)> create;
};

/// Every kind of probe that an experiment can name. A new kind is registered in this function and nowhere else.
const QList<ProbeKind>& probeKinds();

} // namespace kneepoint
