#pragma once

#include "core/sizing/cost_model.h"
#include "core/sizing/rooms.h"

namespace kneepoint {

/// A resource that is left empty sets no limit.
struct Machine {
    QString name{};
    double cores = 0;
    /// The share of CPU and memory kept for other services.
    double reservedPercent = 0;
    std::optional<double> memoryGib{};
    std::optional<double> mbitPerSecond{};
    std::optional<double> ports{};
    std::optional<double> price{};

    /// Throws InputError when a value makes no sense.
    void validate() const;
};

struct SizingRequest {
    QList<Machine> machines{{.cores = 2}, {.cores = 4}, {.cores = 8}, {.cores = 16}};
    /// The highest CPU use allowed.
    double headroomPercent = 60;
    CostMethod method = CostMethod::LeastSquares;
    /// For `CostMethod::Typed`.
    double base = 0;
    double perUnit = 0;
    RoomMix rooms{};
    /// Participants if there are rooms, otherwise units.
    std::optional<double> demand{};
    /// Needed only when workloads took turns.
    QString workload{};
    /// Empty adds up all of the target's probes.
    QString probe{};
};

enum class Resource { Cpu, Memory, Bandwidth, Ports };
constexpr EnumNames<Resource, 4> resourceName{{"cpu", "memory", "bandwidth", "ports"}};

/// How a row's load relates to the healthy loads that were measured.
enum class Reach { Measured, BelowMeasured, BeyondMeasured, BeyondKnee, Unmeasured };
constexpr EnumNames<Reach, 5> reachName{{"measured", "below_measured", "beyond_measured", "beyond_knee", "unmeasured"}};

struct SizingRow {
    Machine machine{};
    /// The cores that the target may use after the reserve and the headroom.
    double usableCores = 0;
    double units = 0;
    std::optional<UnitRange> range{};
    Resource binding = Resource::Cpu;
    Reach reach = Reach::Unmeasured;
    std::optional<double> connections{};
    std::optional<double> rooms{};
    std::optional<double> participants{};
    std::optional<double> largestRoom{};
    /// For the demand, with one spare.
    std::optional<double> nodes{};
    std::optional<double> totalPrice{};
    /// The units that each resource would allow on its own.
    QMap<Resource, double> allowed{};
};

/// What the healthy stages show a unit of work to cost beside CPU.
struct OtherCosts {
    /// In MiB.
    std::optional<LineFit> memory{};
    std::optional<double> mbitPerUnit{};
    /// Only where the level counts connections or users.
    std::optional<double> connectionsPerUnit{};
};

constexpr double portsEach = 2;

struct Sizing {
    SizingRequest request;
    WorkUnit unit = WorkUnit::Plain;
    QList<CostPoint> points;
    Refusable<CostModel> model;
    /// The lowest and the highest healthy load, in units.
    std::optional<std::pair<double, double>> measuredUnits;
    OtherCosts otherCosts;
    bool hasKnee = false;
    QList<SizingRow> rows;
    Phrases caveats;
};

/// Throws InputError when the request makes no sense. Too little data gives a refused model and no rows.
Sizing sizeMachines(const RunRecord& run, const SizingRequest& request);

} // namespace kneepoint
