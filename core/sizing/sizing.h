#pragma once

#include "core/sizing/capacity.h"
#include "core/sizing/room_pricing.h"
#include "core/sizing/sizing_request.h"
#include "core/sizing/tier.h"

namespace kneepoint {

/// What can bound a row. `Instance` is what the runs showed one instance to carry, whatever stopped it.
enum class Resource { Cpu, Threads, Instance, Memory, Bandwidth, Ports, Verification };

/// How a row's load relates to the healthy loads that were measured.
enum class Reach { Measured, BelowMeasured, BeyondMeasured, BeyondKnee, Unmeasured, Verified, Refuted };
constexpr EnumNames<Reach, 7> reachName{
    {"measured", "below_measured", "beyond_measured", "beyond_knee", "unmeasured", "verified", "refuted"}};

struct SizingRow {
    /// It has no cores if the target's CPU was not measured and no one machine was named.
    Machine machine{};
    /// The cores that the target may use after the reserve and the headroom.
    double usableCores = 0;
    /// What one instance carries.
    double units = 0;
    std::optional<UnitRange> range{};
    Resource binding = Resource::Cpu;
    /// Of several, the one that runs out first.
    QString tier{};
    Reach reach = Reach::Unmeasured;
    std::optional<Verification> verification{};
    std::optional<double> connections{};
    std::optional<double> rooms{};
    std::optional<double> participants{};
    std::optional<double> largestRoom{};
    /// `units` in the demand's unit.
    double serves = 0;
    /// For the demand, with one instance on each, and the spares. Empty if no number of them meets it.
    std::optional<double> nodes{};
    std::optional<double> fewestNodes{};
    std::optional<double> mostNodes{};
    std::optional<double> totalPrice{};
    /// Where an instance cannot use the whole machine: how many fit on it, and the nodes if that many share each.
    std::optional<double> instancesPerMachine{};
    std::optional<double> packedNodes{};
    /// The units that each resource would allow on its own.
    QMap<Resource, double> allowed{};
};

/// One that meets the demand is better, then the cheaper, then the one with fewer cores in all.
bool isBetterBuy(const SizingRow& one, const SizingRow& other);

/// What the healthy stages show a unit of work to cost beside CPU, and to stand for.
struct OtherCosts {
    /// In MiB.
    std::optional<Consumption> memory{};
    std::optional<double> mbitPerUnit{};
    /// Only where the level counts connections or users.
    std::optional<double> connectionsPerUnit{};
    /// Empty for participants, whom the rooms count.
    std::optional<double> demandPerUnit{};
};

constexpr double portsEach = 2;
/// Memory that allows this much does not grow with the load, and so is no limit.
constexpr double boundlessUnits = 1e9;

struct Sizing {
    SizingRequest request;
    /// The run whose stages give the costs.
    qint64 run = 0;
    WorkUnit unit = WorkUnit::Plain;
    /// Why there are no rows.
    Phrase refusal;
    /// The dearest first. Empty if the target's CPU was not measured.
    QList<Tier> tiers;
    /// Of the first tier, or else of all probes together.
    QList<CostPoint> points;
    /// The lowest and the highest healthy load, in units.
    std::optional<std::pair<double, double>> measuredUnits;
    OtherCosts otherCosts;
    /// Empty unless the run tells what its media was made of.
    std::optional<RoomPricing> roomPricing;
    bool hasKnee = false;
    bool hasThresholds = false;
    std::optional<Bottleneck> bottleneck;
    /// What an instance carries, by its cores. Empty if a line through CPU is assumed.
    std::optional<ScalingCurve> instance;
    /// What the target used at the first bad level. No more than that many cores carry more than it held.
    std::optional<double> degradedCores;
    /// From several runs. By cores, `instance` is its curve.
    std::optional<MeasuredScaling> scaling;
    QList<Verification> verifications;
    QList<SizingRow> rows;
    Phrases caveats;

    [[nodiscard]] bool scalesBy(ScaledBy what) const { return scaling && scaling->by == what; }
    /// Whether more cores carry more, as far as the instance's own limit goes.
    [[nodiscard]] bool growsWithCores() const { return !instance || instance->points.first().size > 0; }
    /// Whether all instances would wait for the same thing, so that adding some adds nothing.
    [[nodiscard]] bool sharesItsLimit() const;
    /// The demand after growth, in its own unit.
    [[nodiscard]] std::optional<double> demand() const;
    /// The best buy, if it meets the demand.
    [[nodiscard]] const SizingRow* recommended() const;
};

/// The curve that the request means. Throws InputError if it names none that the run has.
Refusable<CurveFindings> curveToSize(const RunRecord& run, const SizingRequest& request);

/// Throws InputError when the request makes no sense. Too little data gives a refusal and no rows.
Sizing sizeMachines(const RunRecord& run, const SizingRequest& request);
/// Several runs, at different cores or replicas, give a measured scaling curve. With different shapes of room, they
/// tell the cost of a publisher from that of a subscribed track.
Sizing sizeMachines(const QList<RunRecord>& runs, const SizingRequest& request);

} // namespace kneepoint
