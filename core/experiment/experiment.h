#pragma once

#include "core/experiment/key_path.h"
#include "core/experiment/kind.h"
#include "core/experiment/profile.h"
#include "core/experiment/site.h"
#include "core/experiment/variables.h"
#include "core/metrics/stage_result.h"
#include "core/metrics/threshold.h"

namespace kneepoint {

/// What a workload measures unless its kind says otherwise.
Families usualFamilies(WorkUnit unit);

struct WorkloadSpec {
    QString name;
    QString kind;
    int workers = 1;
    std::optional<int> fixedLevel;
    /// The kind's own fields, secrets included.
    Settings settings;
    WorkloadTraits traits;
    KeyPath place;
    /// The workers take these in turn.
    QList<Site> sites{Site()};
    /// They tell which settings name a file, which has to go with them.
    Fields fields{};

    [[nodiscard]] Families families() const {
        return traits.families ? traits.families : usualFamilies(traits.workUnit);
    }
    /// Its part in a set of stages that follow each other without a pause.
    [[nodiscard]] LoadProfile profileOf(const QList<StageHeader>& stages) const;
    [[nodiscard]] const Site& siteOf(int worker) const { return sites[worker % sites.size()]; }
};

struct ProbeSpec {
    QString name;
    QString kind;
    Settings settings;
    bool givesCpu = true;
    KeyPath place{};
    /// Where its target is. Only over SSH does the probe itself go there.
    Site site{};
    Fields fields{};
};

struct CheckSpec {
    QString name;
    QString kind;
    Settings settings;
    KeyPath place;
};

/// A shell command at a set time of a stage's measured window.
struct Action {
    QString name;
    QString command;
    Millis at{0};
    /// Empty for every stage.
    std::optional<int> level;
    KeyPath place;

    /// In a profile, one without a level runs once.
    [[nodiscard]] bool isDueIn(const StageHeader& stage) const {
        return level ? level == stage.level && !stage.isSlice() : !stage.continues();
    }
};

/// One run for each value of a variable.
struct Sweep {
    QString variable;
    QStringList values;
    /// The values take turns, each doing one repeat of every level at a time.
    bool interleave = false;
};

struct Hooks {
    QString beforeRun;
    QString beforeStage;
    QString afterStage;
    QString afterRun;
    Millis timeout{0};
};

struct SearchSpec {
    int from = 0;
    int to = 0;
    double precisionPercent = 0;
    /// The stages that its curve had before it began.
    qsizetype earlierStages = 0;
};

/// A value that did not come from the file.
struct Override {
    enum class Source { CommandLine, Environment, Sweep, On };

    QString key;
    /// Empty for the environment, whose values are never kept.
    QString value;
    Source source = Source::CommandLine;
};
constexpr EnumNames<Override::Source, 4> overrideSourceName{{"--set", "environment", "sweep", "--on"}};

/// A valid experiment with every reference resolved. It holds secrets, so it is never stored.
struct Experiment {
    QString name;
    QString directory;
    /// One of these three is given.
    QList<int> levels;
    std::optional<SearchSpec> search;
    QList<ProfileEntry> profile;
    /// Beside a profile, it is for the stages that refine the run.
    StageTiming timing;
    Millis cooldown{0};
    int repeats = 1;
    int seed = 1;
    bool eachWorkload = false;
    bool stopWhenDegraded = false;
    QList<WorkloadSpec> workloads;
    /// The optional workloads that are left out.
    QStringList skippedWorkloads;
    QList<ProbeSpec> probes;
    QList<CheckSpec> checks;
    QList<Action> actions;
    /// Empty once an override has given the variable its value.
    std::optional<Sweep> sweep;
    Hooks hooks;
    /// How to reach the sites that are not local.
    Settings remote;
    /// The values that shell commands refer to.
    QMap<QString, QString> shellEnvironment;
    /// Those of `[limits]` too.
    QList<Threshold> thresholds;
    /// They only end a run, and judge no stage.
    QList<Threshold> abortLimits;
    std::optional<double> demoCpuCores;
    QList<Override> overrides;
    Redactor redact;

    /// The workloads that take turns, or one empty name when all run together.
    [[nodiscard]] QStringList turns() const;
    [[nodiscard]] StageHeader stage(const QString& turn, int level, int repeat) const;

    /// The stages of one pass through the profile.
    [[nodiscard]] QList<StageHeader> pass(const QString& turn, int repeat) const;

    /// Every stage in order: turn by turn, level by level, each level repeated on the spot. A profile repeats whole.
    [[nodiscard]] QList<StageHeader> stages() const;
    /// Every level that the file names, or the two ends of its search.
    [[nodiscard]] QList<int> namedLevels() const;
    [[nodiscard]] int topLevel() const { return std::ranges::max(namedLevels() << 0); }

    /// That of the first probe of the target's CPU. Its machine is the run's host.
    [[nodiscard]] Site targetSite() const;

    /// These leave out starting workers and waiting for their last replies. A search has no planned length.
    [[nodiscard]] Millis stageLength() const { return timing.end() + cooldown; }
    [[nodiscard]] Millis plannedLength() const;
};

} // namespace kneepoint
