#pragma once

#include "core/common/units.h"
#include "core/experiment/field.h"
#include "core/experiment/room_model.h"
#include "core/metrics/definitions.h"

#include <functional>

namespace kneepoint {

/// A fault that only the kind can see, such as two keys that exclude each other. Its message never quotes a value,
/// which may be a secret.
struct Objection {
    QString key;
    QString message;
    /// If the key is in a nested table, `list` and `item` locate that table as in `KeyPath`.
    QString list{};
    int item = -1;
};

/// What to check of the target before and after a stage of held connections.
struct AuditPlan {
    /// A probe's series that counts the target's open connections.
    QString gauge{};
    /// The clients stay connected, so the gauge has to reach their number.
    bool checksPeak = true;
    std::optional<double> memoryGrowthMib{};
    int freshClients = 0;
    Millis settle{0};

    [[nodiscard]] bool isEmpty() const { return gauge.isEmpty() && !memoryGrowthMib && freshClients == 0; }
};

/// What a media workload's subscribers should receive at one level.
struct Forecast {
    double tracks = 0;
    std::optional<double> mbitPerSecond{};
};

/// A limitation of a workload kind that changes how its figures must be read.
enum class KindCaveat {
    /// The kind reports discarded frames as its loss, and its figures also cover joining and warm-up.
    CountsDiscardedFrames,
    /// The server decides when to send, so latency and throughput say nothing of a regression.
    PacedByServer,
    /// The kind does not report the requests that are in flight when it cuts a journey short.
    HidesUnfinishedWork,
};
constexpr EnumNames<KindCaveat, 3> kindCaveatName{
    {"counts_discarded_frames", "paced_by_server", "hides_unfinished_work"}};

/// What a workload's settings mean for the run as a whole.
struct WorkloadTraits {
    LevelUnit levelUnit = LevelUnit::Plain;
    WorkUnit workUnit = WorkUnit::Plain;
    int lowestLevel = 1;
    int highestLevel = 0;
    /// Every host that may receive load.
    QStringList hosts{};
    /// How long the worker may go on after the measured window.
    Millis longestDrain{0};
    /// The mean pause that a user takes in one request or journey, and after it.
    Millis thinkTime{0};
    /// The tracks that each publisher sends.
    int tracksEach = 2;
    /// This text is appended to the error about too high a level, if the user can raise the limit.
    QString highestLevelReason{};
    /// How long the load takes to become steady after the start. The mean is over a mix of journeys.
    Millis rampTime{0};
    Millis meanRampTime{0};
    AuditPlan audit{};
    /// A shell command that takes the place of `kneepoint-worker`.
    QString workerCommand{};
    /// Whether a stage can be made longer while it runs. Other programs are told its length in advance.
    bool extendable = true;
    /// Whether the workload can run on another machine. A script or a command cannot, as it may need any local file.
    bool portable = true;
    std::function<Forecast(int level)> forecast{};
    /// The metric families that the workload measures. If this is empty, `usualFamilies` applies.
    Families families{};
    QList<KindCaveat> caveats{};
    /// The names of the steps and journeys that are timed separately. It is `nullopt` if another program names them at
    /// run time.
    std::optional<QStringList> steps = QStringList();
    /// Warnings about settings that are allowed, but are probably not what the user means.
    QList<Objection> warnings{};
    /// `usersAtFirst` is how many users log in before a stage of that level, and each makes `loginSteps` requests to do
    /// so.
    std::function<int(int level)> usersAtFirst{};
    int loginSteps = 0;
    /// `followsProfile` says that the level can change under load, and `reconnects` that all clients can be dropped at
    /// once.
    bool followsProfile = true;
    bool reconnects = false;
    bool arrivesAtRandom = false;
    std::optional<RoomModel> rooms{};
    /// The lowest level that is allowed but unwise, and the warning that it and any higher level get.
    std::optional<std::pair<int, QString>> unwiseLevel{};
};

/// The description of one kind of workload, probe or check.
struct Kind {
    QString name{};
    QString label{};
    Fields fields{};
    /// Called only once every field is valid on its own.
    std::function<QList<Objection>(const Settings&)> check = [](const Settings&) { return QList<Objection>(); };
    /// Only workloads have traits.
    std::function<WorkloadTraits(const Settings&)> traits{};
    /// A trial applies these keys to a workload, to make level 1 its lightest load. A null value removes the key.
    QJsonObject lightest{};
    /// Whether a probe with these settings measures the target's CPU. Other kinds ignore it.
    std::function<bool(const Settings&)> givesCpu = [](const Settings&) { return true; };
};

struct Catalog {
    QList<Kind> workloads;
    QList<Kind> probes;
    QList<Kind> checks;
};

} // namespace kneepoint
