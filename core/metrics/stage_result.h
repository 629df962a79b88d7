#pragma once

#include "core/metrics/evidence.h"
#include "core/metrics/figures.h"
#include "core/metrics/load_profile.h"
#include "core/metrics/series_key.h"

#include <QJsonObject>

namespace kneepoint {

struct Measurements;

struct WorkerResult {
    /// The machine on which the worker ran.
    QString site{};
    Figures figures{};
    /// Why the worker was lost, if it was.
    QString failure{};
};

/// One step of a workload, or one journey of its mix.
struct StepResult {
    /// The step's position in the script.
    int order = 0;
    QString name{};
    Figures figures{};
    /// One example of why the step failed.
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
    /// The measurements behind the figures, which the store keeps. They stay JSON because histograms are smaller that
    /// way.
    QJsonObject measurements{};
    /// The figures for each server address, where a host name has several.
    QList<StepResult> addresses{};
    /// What the participants on each client network experienced.
    QList<StepResult> networks{};

    /// Adds every missing figure, so that a stored stage gains the metrics of later releases.
    void derive(const Measurements& data);
    /// Returns the step of that name, or else the journey, or else null.
    [[nodiscard]] const StepResult* step(const QString& name) const;
};

/// A target's own metrics over a stage.
struct ServerFigures {
    QMap<QString, double> counters;
    QMap<QString, double> series;
    QMap<QString, double> peaks;
};

/// Describes a stage's place in a load profile, in which the load never pauses between stages.
struct ProfilePart {
    /// The stage's index in the profile, counted from zero.
    int leg = 0;
    Slope slope{};
    bool reconnects = false;
    /// Whether a higher level came earlier, so that its backlog may still be there.
    bool followsHigher = false;
    /// The index of the profile entry in the experiment file that this stage comes from.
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
    /// When workloads take turns, this names the one that the stage tests. It is empty when all run together.
    QString turn{};
    /// The start counts from the start of the run.
    Nanos start{0};
    StageTiming timing{};
    QMap<QString, int> workloadLevels{};
    /// Where each worker of each workload runs.
    QMap<QString, QStringList> workerSites{};
    std::optional<ProfilePart> part{};
    /// Whether refining added the stage, so that another run of the experiment need not have its level.
    bool refines = false;

    /// Whether the stage follows the previous one without a pause and with the same workers.
    [[nodiscard]] bool continues() const { return part && part->leg > 0; }
    /// Whether the stage is a slice of a ramp, in which case its level is the mean over that slice.
    [[nodiscard]] bool isSlice() const { return part && part->slope.ramp > timing.warmup; }
    [[nodiscard]] bool falls() const { return part && part->falls; }
    /// Whether the stage shows the effects of an overload or a reconnect storm, and so says nothing about capacity.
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
    /// The key is the probe's name.
    QMap<QString, ServerFigures> servers;
    /// Mean cores of the busiest programs that are neither the target nor ours.
    QMap<QString, double> bystanders;
    /// The bystanders on other machines, keyed by the name of each machine's host probe.
    QMap<QString, QMap<QString, double>> bystandersElsewhere;
    /// Why the stage is degraded whatever its figures say: it reached an abort limit, or an imported table says so.
    QString breach;
    /// The names of the flags that an imported table gives the stage.
    QStringList statedFlags;
    QList<Check> checks;
    /// An imported table gives the stage the verdict ok.
    bool statedOk = false;

    /// The stage's part of the commands' JSON.
    [[nodiscard]] QJsonObject toJson() const;
    /// Adds each workload's measurements to `toJson`, so that `fromJson` can derive figures from them.
    [[nodiscard]] QJsonObject toStoredJson() const;
    static StageResult fromJson(const QJsonObject& json);
};

} // namespace kneepoint
