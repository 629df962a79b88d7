#pragma once

#include "core/metrics/evidence.h"
#include "core/metrics/parts.h"
#include "core/metrics/timing.h"

#include <QJsonObject>

namespace kneepoint {

struct WorkerResult {
    /// Where it ran.
    QString site{};
    Figures figures{};
    /// Why it was lost, if it was.
    QString failure{};
};

/// The figures that each worker has of its own.
const QList<Metric>& workerMetrics();

struct WorkloadResult {
    int level = 0;
    Figures figures;
    QMap<QString, qint64> failures;
    QMap<QString, QString> details;
    /// Everything that an imported tool said, in that tool's own terms.
    QJsonObject report{};
    QList<Part> steps{};
    QList<Part> journeys{};
    /// How many WebSockets ended with each code.
    QMap<QString, qint64> closeCodes{};
    QList<WorkerResult> workers{};
};

/// A target's own metrics over a stage.
struct ServerFigures {
    QMap<QString, double> counters;
    QMap<QString, double> series;
    QMap<QString, double> peaks;
};

/// Where a stage stands in its run.
struct StageHeader {
    int index = 0;
    int level = 0;
    /// Counted from 1.
    int repeat = 1;
    /// The workload whose turn it is; empty when all run together.
    QString turn{};
    /// Since the run began.
    Nanos start{0};
    StageTiming timing{};
    QMap<QString, int> workloadLevels{};
    /// Where each worker of each workload runs.
    QMap<QString, QStringList> workerSites{};

    [[nodiscard]] QJsonObject toJson() const;
    static StageHeader fromJson(const QJsonObject& json);
};

struct StageResult {
    StageHeader header;
    /// Every worker saw the measured window through.
    bool complete = false;
    Nanos measured{0};
    QMap<QString, WorkloadResult> workloads;
    QMap<QString, Figures> probes;
    /// By probe.
    QMap<QString, ServerFigures> servers;
    /// Mean cores of the busiest programs that are neither the target nor ours.
    QMap<QString, double> bystanders;
    /// The same on further machines, by their host probes.
    QMap<QString, QMap<QString, double>> bystandersElsewhere;
    /// Why it is degraded whatever its figures say: it reached an abort limit, or an imported table says so.
    QString breach;
    /// The names of the flags that an imported table gives it.
    QStringList statedFlags;
    QList<Check> checks;

    /// The stored form, which is also the stage's part of the commands' JSON.
    [[nodiscard]] QJsonObject toJson() const;
    static StageResult fromJson(const QJsonObject& json);
};

} // namespace kneepoint
