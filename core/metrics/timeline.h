#pragma once

#include "core/metrics/heat.h"
#include "core/metrics/reading.h"
#include "core/metrics/stage_result.h"
#include "core/metrics/workload_totals.h"

namespace kneepoint {

/// A run second by second, ready to chart: x is seconds since the run began.
class Timeline {
public:
    using ServerKey = std::pair<QString, QString>;

    /// The last stage again only updates it.
    void add(const StageHeader& stage);
    void add(const WorkerFrame& frame);
    void add(const Reading& reading);

    [[nodiscard]] const QList<StageHeader>& stages() const { return m_stages; }

    /// `source` is a workload's or a probe's name.
    [[nodiscard]] Series series(const QString& source, Metric metric, const TimeView& view = {}) const;
    [[nodiscard]] Heat heat(const QString& workload, const TimeView& view) const {
        return heatIn(m_heat.value(workload), view);
    }

    /// The steps that have a series of their p95, and the source that names one.
    [[nodiscard]] QStringList steps(const QString& workload) const { return m_steps.value(workload); }
    static QString stepSource(const QString& workload, const QString& step) { return workload + '\n' + step; }

    /// The series that targets report of themselves, by probe and name.
    [[nodiscard]] const QMap<ServerKey, LongSeries>& serverSeries() const { return m_serverSeries; }
    /// The x of the newest point.
    [[nodiscard]] double end() const { return m_end; }

    /// A form that is quick to read, for a cache. Unpacking gives nothing if it is another version's.
    [[nodiscard]] QByteArray pack() const;
    static std::optional<Timeline> unpack(const QByteArray& bytes);

private:
    /// A second stays open so that slower workers' frames still merge into it.
    struct OpenTick {
        double x = 0;
        qsizetype frames = 0;
        WorkloadTotals totals{WorkloadTotals::Coverage::Everything};
    };

    void put(const QString& source, Metric metric, SeriesPoint point);
    void putHeat(const QString& workload, const OpenTick& tick, Nanos span);
    void putSteps(const QString& workload, const OpenTick& tick);
    void putWorkerCpu(int sequence, double x);

    QList<StageHeader> m_stages;
    QMap<std::pair<QString, Metric>, LongSeries> m_series;
    QMap<QString, Heat> m_heat;
    QMap<int, QMap<QString, OpenTick>> m_open;
    QMap<ServerKey, LongSeries> m_serverSeries;
    QMap<QString, QStringList> m_steps;
    double m_end = 0;
};

} // namespace kneepoint
