#pragma once

#include "core/analysis/bottleneck.h"
#include "core/analysis/resources.h"

namespace kneepoint {

/// What the probes show of a bottleneck in one degraded stage. The curve must outlive it.
class ResourceSigns {
public:
    ResourceSigns(const RunRecord& run, const Curve& curve, const StageResult& stage);

    [[nodiscard]] std::optional<Bottleneck> memory() const;
    [[nodiscard]] std::optional<Bottleneck> cpu() const;
    [[nodiscard]] std::optional<Bottleneck> database() const;
    [[nodiscard]] std::optional<Bottleneck> disk() const;
    /// Of open files, or of a database's connections.
    [[nodiscard]] std::optional<Bottleneck> fullTables() const;
    [[nodiscard]] std::optional<Bottleneck> network() const;
    [[nodiscard]] std::optional<Bottleneck> listenQueue() const;

    /// The cores that the target used, if CPU is ruled out.
    [[nodiscard]] std::optional<double> coresIfFarFromLimit() const;
    /// Something on the machine stalls on CPU, memory or a disk, and the probes do not say what.
    [[nodiscard]] bool hasUnexplainedWaits() const;
    [[nodiscard]] QList<Bottleneck::Kind> ruledOut() const;

private:
    struct Highest {
        QString probe;
        double value = 0;
    };

    /// Over all probes and their replicas. Empty if none has the series.
    [[nodiscard]] std::optional<Highest> highest(const QString& series) const;
    [[nodiscard]] double valueOf(const QString& series) const { return highest(series).value_or(Highest()).value; }
    [[nodiscard]] double valueOf(const QString& series, const QString& probe) const {
        return m_stage.servers.value(probe).series.value(series);
    }
    [[nodiscard]] double coresOf(const QString& probe) const {
        return m_stage.probes.value(probe)[metric::cpuMean].value_or(0);
    }
    [[nodiscard]] std::optional<ResourceUse> fullest(ResourceUse::Kind kind) const;
    [[nodiscard]] std::optional<Bottleneck> hotThreads() const;
    [[nodiscard]] std::optional<Bottleneck> fullCores() const;

    const Curve& m_curve;
    StageResult m_stage;
    QList<ResourceUse> m_uses;
};

} // namespace kneepoint
