#pragma once

#include "core/experiment/experiment.h"

#include <QDateTime>

namespace kneepoint {

enum class RunStatus { Running, Finished, Stopped, Failed, Interrupted };
constexpr EnumNames<RunStatus, 5> runStatusName{{"running", "finished", "stopped", "failed", "interrupted"}};
QString describeStatus(RunStatus status);

/// What analysis and charts need to know of one workload.
struct WorkloadOutline {
    QString name{};
    QString kind{};
    LevelUnit levelUnit = LevelUnit::Plain;
    WorkUnit workUnit = WorkUnit::Plain;
    bool fixedLevel = false;
    Millis thinkTime{0};
    /// The workload's target is on the generator's machine.
    bool local = false;
    int tracksEach = 2;
    /// The families and caveats are those that the workload's kind declared; see `WorkloadTraits`.
    Families families{};
    QList<KindCaveat> caveats{};
    bool arrivesAtRandom = false;
    std::optional<RoomModel> rooms{};
    Millis meanRampTime{0};

    /// Whether a stage is long enough for the last steps of journeys to get their load while it is measured.
    [[nodiscard]] bool reachesFullLoad(const StageTiming& timing) const {
        return meanRampTime <= timing.warmup + timing.duration * 3 / 4;
    }
    [[nodiscard]] bool isFromTable() const { return kind.isEmpty(); }
    [[nodiscard]] Families measures() const { return families ? families : usualFamilies(workUnit); }
    [[nodiscard]] bool has(KindCaveat caveat) const { return caveats.contains(caveat); }
    /// The key that limits how much work may be under way at a set rate.
    [[nodiscard]] QString poolKey() const { return levelUnit == LevelUnit::Arrivals ? "max_users" : "max_connections"; }
};

/// What analysis and charts need to know of an experiment. It holds no secret.
struct RunOutline {
    QList<WorkloadOutline> workloads{};
    /// The probes that measure the target's CPU.
    QStringList probes{};
    /// The thresholds include those of `[limits]`.
    QList<Threshold> thresholds{};
    std::optional<SearchSpec> search{};
    int repeats = 1;
    /// The count is zero if it is not known in advance.
    int plannedStages = 0;
    Millis stageLength{0};
    /// The length of all passes together, if the run follows a profile.
    std::optional<Millis> profileLength{};
    std::optional<double> cpuBudget{};
    QStringList skippedWorkloads{};
    /// Describes, by site, each machine other than the run's host that carried workers or probes.
    QJsonObject machines{};
    /// The headings of an imported table that were not understood, and could have shown degradation.
    QStringList unreadColumns{};

    static RunOutline of(const Experiment& experiment);
    [[nodiscard]] WorkloadOutline workload(const QString& name) const;

    [[nodiscard]] QJsonObject toJson() const;
    static RunOutline fromJson(const QJsonObject& json);
};

/// What another run showed of one of this run's sizing rows. Loads are in units of work.
struct Verification {
    qint64 run = 0;
    /// The workload's name, if it had stages to itself.
    QString turn{};
    double cores = 0;
    double promised = 0;
    double held = 0;
    /// The target degraded at a load above `held`.
    bool degraded = false;

    [[nodiscard]] QJsonObject toJson() const;
    static Verification fromJson(const QJsonValue& json);
};

/// What the user has added to a run.
struct Annotations {
    struct Mark {
        /// The time counts from the start of the run.
        Nanos at{0};
        QString text{};
    };

    QStringList tags{};
    QString note{};
    QList<Mark> marks{};
    /// The inputs that the run was last sized with, if any.
    QJsonObject sizing{};
    /// The oldest verification comes first.
    QList<Verification> verifications{};

    [[nodiscard]] QJsonObject toJson() const;
    static Annotations fromJson(const QJsonObject& json);
};

/// One run as it is stored.
struct RunRecord {
    qint64 id = 0;
    QString label{};
    QString name{};
    RunStatus status = RunStatus::Running;
    /// Why the run ended early.
    QString message{};
    QDateTime startedAt{};
    /// The experiment as written, with `${env:...}` unresolved; empty for another tool's results.
    QString experimentText{};
    QString sourcePath{};
    QList<Override> overrides{};
    RunOutline outline{};
    /// The target's machine, as far as the probes tell. It has a `site` unless Kneepoint itself ran there.
    QJsonObject host{};
    QJsonObject versions{};
    QStringList warnings{};
    /// The warnings that report no failure. Only a trial needs this list, so it is not stored.
    QStringList advice{};
    QList<StageResult> stages{};
    Evidence evidence{};
    Annotations annotations{};
    /// A pinned run is the baseline against which later runs of the same experiment are gated.
    bool pinned = false;
    /// The experiment of an imported run, if it has one, is never run.
    bool imported = false;

    /// Returns the id and the label, as in "#7 two-web". Without a label, it uses the experiment's name.
    [[nodiscard]] QString title() const;
    /// Returns `title()`, or only the id, as in "#7", if there is no label.
    [[nodiscard]] QString shortTitle() const { return label.isEmpty() ? QStringLiteral("#%1").arg(id) : title(); }
    /// The workloads that had stages to themselves; empty if all ran together.
    [[nodiscard]] QStringList turns() const;
};

QJsonArray overridesToJson(const QList<Override>& overrides);
QList<Override> overridesFromJson(const QJsonValue& json);

} // namespace kneepoint
