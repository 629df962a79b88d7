#pragma once

#include "core/sizing/capacity.h"
#include "core/sizing/room_pricing.h"
#include "core/sizing/sizing_request.h"
#include "core/sizing/tier.h"

namespace kneepoint {

/// The resources that can limit a row. `Instance` is what the runs showed one instance to carry, whatever its
/// bottleneck. `Database` is what several replicas carried together when they all waited for one.
enum class Resource { Cpu, Threads, Instance, Memory, Bandwidth, Ports, Verification, Database };

/// How a row's load relates to the healthy loads that were measured.
enum class Reach { Measured, BelowMeasured, BeyondMeasured, BeyondKnee, Unmeasured, Verified, Refuted };
constexpr EnumNames<Reach, 7> reachName{
    {"measured", "below_measured", "beyond_measured", "beyond_knee", "unmeasured", "verified", "refuted"}};

struct SizingRow {
    /// The machine has zero cores if the target's CPU was not measured and the request did not name exactly one
    /// machine.
    Machine machine{};
    /// The cores that the target may use after the reserve and the headroom.
    double usableCores = 0;
    /// What one instance carries.
    double units = 0;
    std::optional<UnitRange> range{};
    Resource binding = Resource::Cpu;
    /// If there are several tiers, this names the one that runs out first.
    QString tier{};
    Reach reach = Reach::Unmeasured;
    std::optional<Verification> verification{};
    std::optional<double> connections{};
    std::optional<double> rooms{};
    std::optional<double> participants{};
    std::optional<double> largestRoom{};
    /// `units` in the demand's unit.
    double serves = 0;
    /// The nodes that the demand needs, with one instance on each, plus the spares. It is empty if no number of nodes
    /// meets the demand.
    std::optional<double> nodes{};
    std::optional<double> fewestNodes{};
    std::optional<double> mostNodes{};
    std::optional<double> totalPrice{};
    /// Where one instance cannot use the whole machine, these say how many instances fit on it and how many nodes are
    /// then needed.
    std::optional<double> instancesPerMachine{};
    std::optional<double> packedNodes{};
    /// The units that each resource would allow on its own.
    QMap<Resource, double> allowed{};
};

/// Prefers a row that meets the demand, then the cheaper row, and then the one with fewer cores in total.
bool isBetterBuy(const SizingRow& one, const SizingRow& other);

/// What a unit of work costs besides CPU, and how it converts to connections and to the demand, judged by the healthy
/// stages.
struct OtherCosts {
    /// Memory is in MiB.
    std::optional<Consumption> memory{};
    std::optional<double> mbitPerUnit{};
    /// What the workloads at a fixed level take of a link.
    double baseMbit = 0;
    /// This is set only where the level counts connections or users.
    std::optional<double> connectionsPerUnit{};
    /// Empty for a demand in participants, which is converted through the rooms instead.
    std::optional<double> demandPerUnit{};
};

constexpr double portsEach = 2;
/// If memory allows this many units, it does not grow with the load and so is no limit.
constexpr double boundlessUnits = 1e9;

struct Sizing {
    SizingRequest request;
    /// The run whose stages give the costs.
    qint64 run = 0;
    WorkUnit unit = WorkUnit::Plain;
    /// Why there are no rows.
    Phrase refusal;
    /// The tier that used the most cores comes first. The list is empty if the target's CPU was not measured.
    QList<Tier> tiers;
    /// The points of the first tier, or of all probes together if there is no tier.
    QList<CostPoint> points;
    /// The lowest and the highest healthy load, in units.
    std::optional<std::pair<double, double>> measuredUnits;
    OtherCosts otherCosts;
    /// Empty unless the run counted its media packets and describes its rooms.
    std::optional<RoomPricing> roomPricing;
    bool hasKnee = false;
    bool hasThresholds = false;
    std::optional<Bottleneck> bottleneck;
    /// The tier in which the bottleneck lies, if the run probed several.
    QString tierOfBottleneck;
    /// What an instance carries for a given number of cores. It is empty if capacity is assumed to be linear in CPU.
    std::optional<ScalingCurve> instance;
    /// The cores that the target used at the first bad level. With no more cores than that, it cannot carry more than
    /// it held.
    std::optional<double> degradedCores;
    /// This is set when several runs are sized together. If they differ in cores, `instance` is built from its curve.
    std::optional<MeasuredScaling> scaling;
    QList<Verification> verifications;
    QList<SizingRow> rows;
    Phrases caveats;

    [[nodiscard]] bool scalesBy(ScaledBy what) const { return scaling && scaling->by == what; }
    /// Whether more cores carry more, as far as the instance's own limit goes.
    [[nodiscard]] bool growsWithCores() const { return !instance || instance->points.first().size > 0; }
    /// The units that all instances together may be given, if they would all wait for the same thing.
    [[nodiscard]] std::optional<double> sharedLimit() const;
    /// The demand after growth, in its own unit.
    [[nodiscard]] std::optional<double> demand() const;
    /// The best buy, if it meets the demand.
    [[nodiscard]] const SizingRow* recommended() const;
};

/// Returns the curve that the request selects. Throws InputError if it names a probe or a workload that the run lacks.
Refusable<CurveFindings> curveToSize(const RunRecord& run, const SizingRequest& request);

/// Throws InputError when the request makes no sense. Too little data gives a refusal and no rows.
Sizing sizeMachines(const RunRecord& run, const SizingRequest& request);
/// Several runs at different cores or replicas give a measured scaling curve. Runs with different shapes of room
/// separate the cost of a publisher from that of a subscribed track.
Sizing sizeMachines(const QList<RunRecord>& runs, const SizingRequest& request);

} // namespace kneepoint
