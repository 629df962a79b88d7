#pragma once

#include "core/experiment/experiment.h"

#include <QDateTime>

namespace kneepoint {

enum class RunStatus { Running, Finished, Stopped, Failed, Interrupted };
constexpr EnumNames<RunStatus, 5> runStatusName{{"running", "finished", "stopped", "failed", "interrupted"}};
QString describeStatus(RunStatus status);

struct WorkloadOutline {
    QString name{};
    QString kind{};
    LevelUnit levelUnit = LevelUnit::Plain;
    WorkUnit workUnit = WorkUnit::Plain;
    bool fixedLevel = false;
    Millis thinkTime{0};
    /// Its target is on the generator's machine.
    bool local = false;
    int tracksEach = 2;
    /// As its kind declared them; see `WorkloadTraits`.
    Families families{};
    QList<KindCaveat> caveats{};
    bool arrivesAtRandom = false;
    std::optional<RoomModel> rooms{};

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
    /// Those of `[limits]` too.
    QList<Threshold> thresholds{};
    std::optional<SearchSpec> search{};
    int repeats = 1;
    /// Zero when it is not known in advance.
    int plannedStages = 0;
    Millis stageLength{0};
    /// Of all its passes, if it follows a profile.
    std::optional<Millis> profileLength{};
    std::optional<double> cpuBudget{};
    QStringList skippedWorkloads{};
    /// The facts of every machine but the run's host that carried workers or probes, by site.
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
    /// The workload, if it had a turn of its own.
    QString turn{};
    double cores = 0;
    double promised = 0;
    double held = 0;
    /// A higher load was too much.
    bool degraded = false;

    [[nodiscard]] QJsonObject toJson() const;
    static Verification fromJson(const QJsonValue& json);
};

/// What the user has added to a run.
struct Annotations {
    struct Mark {
        /// Since the run began.
        Nanos at{0};
        QString text{};
    };

    QStringList tags{};
    QString note{};
    QList<Mark> marks{};
    /// The inputs that it was last sized with, if any.
    QJsonObject sizing{};
    /// The oldest first.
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
    /// Those of them that tell of no failure. Only a trial asks, so it is not stored.
    QStringList advice{};
    QList<StageResult> stages{};
    Evidence evidence{};
    Annotations annotations{};
    /// Later runs of the same experiment are gated against it.
    bool pinned = false;
    /// Its experiment, if it has one, is never run.
    bool imported = false;

    /// "#7 two-web", or the experiment's name if there is no label.
    [[nodiscard]] QString title() const;
    /// The same, but only "#7" if there is no label.
    [[nodiscard]] QString shortTitle() const { return label.isEmpty() ? QStringLiteral("#%1").arg(id) : title(); }
    /// The workloads that had stages to themselves; empty if all ran together.
    [[nodiscard]] QStringList turns() const;
};

QJsonArray overridesToJson(const QList<Override>& overrides);
QList<Override> overridesFromJson(const QJsonValue& json);

} // namespace kneepoint
