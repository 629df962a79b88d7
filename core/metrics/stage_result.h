#pragma once

#include "core/metrics/evidence.h"
#include "core/metrics/figures.h"
#include "core/metrics/load_profile.h"
#include "core/metrics/series_key.h"

#include <QJsonObject>

namespace kneepoint {

struct Measurements;

struct WorkerResult {
    /// Where it ran.
    QString site{};
    Figures figures{};
    /// Why it was lost, if it was.
    QString failure{};
};

/// One step of a workload, or one journey of its mix.
struct StepResult {
    /// Its place in the script.
    int order = 0;
    QString name{};
    Figures figures{};
    /// One example of why it failed.
    QString failure{};
};

struct WorkloadResult {
    int level = 0;
    Figures figures;
    QMap<QString, qint64> failures;
    QMap<QString, QString> details;
    /// Everything that an imported tool said, in that tool's own terms.
    QJsonObject report{};
    QList<StepResult> steps{};
    QList<StepResult> journeys{};
    /// How many WebSockets ended with each code.
    QMap<QString, qint64> closeCodes{};
    QList<WorkerResult> workers{};
    /// How many replies had each status.
    QMap<QString, qint64> statuses{};
    /// What the figures are derived from, on its way to the store. Histograms are small as JSON.
    QJsonObject measurements{};
    /// The requests to each address of a name that has several.
    QList<StepResult> addresses{};
    /// What the participants on each client network experienced.
    QList<StepResult> networks{};

    /// Adds every figure that it lacks, which is how a stored stage gains those of later releases.
    void derive(const Measurements& data);
    /// The step or else the journey of that name, or null.
    [[nodiscard]] const StepResult* step(const QString& name) const;
};

/// A target's own metrics over a stage.
struct ServerFigures {
    QMap<QString, double> counters;
    QMap<QString, double> series;
    QMap<QString, double> peaks;
};

/// What makes a stage part of a profile, whose load never pauses.
struct ProfilePart {
    /// Its place in the profile, from zero.
    int leg = 0;
    Slope slope{};
    bool reconnects = false;
    /// A higher level came before it, whose backlog may still be there.
    bool followsHigher = false;
    /// Which of the file's entries it comes from.
    int entry = 0;
    /// The load has just come down to a level at which it now stays.
    bool falls = false;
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
    std::optional<ProfilePart> part{};

    /// The stage before it had the same workers, and ended as it began.
    [[nodiscard]] bool continues() const { return part && part->leg > 0; }
    /// It is a stretch of a ramp, and its level is the mean over that stretch.
    [[nodiscard]] bool isSlice() const { return part && part->slope.ramp > timing.warmup; }
    [[nodiscard]] bool falls() const { return part && part->falls; }
    /// It shows what came of an overload or a reconnect storm, and so says nothing of capacity.
    [[nodiscard]] bool isAftermath() const { return part && (part->followsHigher || part->reconnects); }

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

    /// The stage's part of the commands' JSON.
    [[nodiscard]] QJsonObject toJson() const;
    /// The same with each workload's measurements, from which `fromJson` derives its figures.
    [[nodiscard]] QJsonObject toStoredJson() const;
    static StageResult fromJson(const QJsonObject& json);
};

} // namespace kneepoint
