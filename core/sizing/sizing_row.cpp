#include "core/sizing/sizing_row.h"

#include <cmath>

namespace kneepoint {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

double roundedUp(double value) {
    return std::ceil(value * (1 - 1e-12));
}

class RowMaker {
public:
    RowMaker(const Sizing& sizing, const Machine& machine)
        : m_sizing(sizing), m_request(sizing.request), m_costs(sizing.otherCosts), m_machine(machine),
          m_row{.machine = machine, .usableCores = machine.freeCores() * m_request.headroom(), .units = unlimited} {}

    SizingRow make() {
        std::ranges::for_each(m_sizing.tiers, [this](const Tier& tier) { limitBy(tier); });
        if (m_sizing.instance) {
            limitBy(*m_sizing.instance);
        }
        if (const auto shared = m_sizing.sharedLimit(); shared && m_sizing.scalesBy(ScaledBy::Replicas)) {
            limit(Resource::Database, *shared);
        }
        limitByMachine();
        m_row.reach = reach();
        applyVerification();
        addRange();
        addPeople();
        addNodes();
        return m_row;
    }

private:
    /// Records a resource's limit, and returns whether it is the lowest so far.
    bool limit(Resource resource, double units, double low, double high) {
        m_row.allowed[resource] = std::min(m_row.allowed.value(resource, unlimited), wholePart(units));
        m_low = std::min(m_low, low);
        m_high = std::min(m_high, high);
        if (wholePart(units) >= m_row.units) {
            return false;
        }
        m_row.units = wholePart(units);
        m_row.binding = resource;
        m_row.tier.clear();
        return true;
    }

    void limit(Resource resource, double units) { limit(resource, units, units, units); }

    void limitBy(const Tier& tier) {
        const double cores = tier.coresWithin(m_row.usableCores, m_request.headroom());
        const double units = tier.unitsOn(cores);
        m_proven = std::min(m_proven, tier.consumption().provenOn(cores));
        const UnitRange range = tier.model.rangeAt(cores).value_or(UnitRange{units, units});
        if (limit(cores < m_row.usableCores ? Resource::Threads : Resource::Cpu, units,
                  std::max(range.low, tier.consumption().provenOn(cores)), range.high.value_or(unlimited)) &&
            m_sizing.tiers.size() > 1) {
            m_row.tier = tier.probe;
        }
    }

    void limitBy(const ScalingCurve& curve) {
        const auto at = [&](ScalingCurve::Estimate estimate) {
            const double cores = m_row.usableCores <= m_sizing.degradedCores
                                     ? std::min(m_machine.freeCores(), curve.points.last().size)
                                     : m_machine.freeCores();
            const double units = curve.at(cores, estimate, m_request.headroom()).value_or(unlimited);
            // Scaling the held load down must not give less than a stage really did with no more cores.
            return m_sizing.degradedCores ? std::max(units, m_proven) : units;
        };
        using enum ScalingCurve::Estimate;
        if (limit(Resource::Instance, at(Safe), at(Low), at(High))) {
            m_row.tier = m_sizing.tierOfBottleneck;
        }
    }

    [[nodiscard]] double freeMib() const { return *m_machine.memoryGib * 1024 * (1 - m_machine.reservedPercent / 100); }

    void limitByMachine() {
        if (m_machine.memoryGib && m_costs.memory) {
            if (const double units = m_costs.memory->unitsOn(freeMib()); units < boundlessUnits) {
                limit(Resource::Memory, units);
            }
        }
        if (m_machine.mbitPerSecond && m_costs.mbitPerUnit > 0) {
            limit(Resource::Bandwidth,
                  std::max(0.0, *m_machine.mbitPerSecond - m_costs.baseMbit) / *m_costs.mbitPerUnit);
        }
        if (const RoomMix& mix = m_request.rooms; m_machine.ports && !mix.shares.isEmpty()) {
            limit(Resource::Ports,
                  std::ceil(wholePart(*m_machine.ports / portsEach / mix.meanSize()) * mix.meanTracks()));
        }
    }

    [[nodiscard]] Reach reach() const {
        if (!m_sizing.measuredUnits) {
            return Reach::Unmeasured;
        }
        if (m_row.units > m_sizing.measuredUnits->second) {
            return m_sizing.hasKnee ? Reach::BeyondKnee : Reach::BeyondMeasured;
        }
        return m_row.units < m_sizing.measuredUnits->first ? Reach::BelowMeasured : Reach::Measured;
    }

    void applyVerification() {
        const auto test = verificationOf(m_sizing, m_machine);
        if (test && m_row.units <= test->held * promiseTolerance) {
            m_row.reach = Reach::Verified;
            m_row.verification = test;
        } else if (test && test->degraded) {
            limit(Resource::Verification, test->held * m_request.headroom());
            m_row.reach = Reach::Refuted;
            m_row.verification = test;
        }
    }

    void addRange() {
        if (m_request.method == CostMethod::Typed) {
            return;
        }
        // An assumed line may be wrong from the knee on.
        const double low = m_request.isLinear() && m_row.reach == Reach::BeyondKnee
                               ? std::min(m_low, m_sizing.measuredUnits->second)
                               : m_low;
        m_row.range = {std::min(wholePart(low), m_row.units),
                       m_high < unlimited ? std::optional(std::max(wholePart(m_high), m_row.units)) : std::nullopt};
    }

    [[nodiscard]] double largestRoom(double units) const {
        return std::min(m_request.rooms.largestRoom(units), wholePart(m_machine.ports.value_or(1e18) / portsEach));
    }

    /// A room lives on one node, so a node too small for the mix's largest room cannot serve the mix.
    [[nodiscard]] double rooms(double units) const {
        const RoomMix& mix = m_request.rooms;
        const bool allFit = std::ranges::all_of(mix.shares, [&](const RoomShare& room) {
            return mix.tracksOf(room) <= units && room.size * portsEach <= m_machine.ports.value_or(unlimited);
        });
        return allFit ? wholePart(units / mix.meanTracks()) : 0;
    }

    [[nodiscard]] double participants(double units) const {
        return wholePart(rooms(units) * m_request.rooms.meanSize());
    }

    [[nodiscard]] double served(double units) const {
        return m_costs.demandPerUnit ? units * *m_costs.demandPerUnit : participants(units);
    }

    void addPeople() {
        if (m_costs.connectionsPerUnit) {
            m_row.connections = wholePart(m_row.units * *m_costs.connectionsPerUnit);
        }
        if (m_sizing.unit == WorkUnit::Tracks || !m_request.rooms.shares.isEmpty()) {
            m_row.largestRoom = largestRoom(m_row.units);
        }
        if (!m_request.rooms.shares.isEmpty()) {
            m_row.rooms = rooms(m_row.units);
            m_row.participants = participants(m_row.units);
        }
        m_row.serves = served(m_row.units);
    }

    /// How many instances the demand takes if each carries that much.
    [[nodiscard]] std::optional<double> instancesAt(std::optional<double> units) const {
        if (!m_request.demand || !units || served(*units) <= 0) {
            return std::nullopt;
        }
        if (const auto shared = m_sizing.sharedLimit(); shared && *m_sizing.demand() > served(*shared)) {
            return std::nullopt;
        }
        const double factor = *m_sizing.demand() / served(*units);
        if (m_sizing.scalesBy(ScaledBy::Replicas)) {
            const ScalingCurve& curve = m_sizing.scaling->curve;
            const auto replicas = curve.sizeFor(factor, m_request.headroom());
            return replicas ? std::optional(roundedUp(*replicas / curve.points.first().size)) : std::nullopt;
        }
        return roundedUp(factor);
    }

    [[nodiscard]] std::optional<double> nodesAt(std::optional<double> units) const {
        const auto instances = instancesAt(units);
        return instances ? std::optional(*instances + m_request.spareNodes) : std::nullopt;
    }

    /// Each instance needs the cores that the most expensive tier uses at the row's load, and its share of the other
    /// resources.
    [[nodiscard]] double instancesThatFit() const {
        double fit = m_row.usableCores / m_sizing.tiers.first().consumption().neededFor(m_row.units);
        if (m_machine.memoryGib && m_costs.memory) {
            fit = std::min(fit, freeMib() / std::max(1.0, m_costs.memory->neededFor(m_row.units)));
        }
        for (const Resource shared : {Resource::Bandwidth, Resource::Ports}) {
            fit = std::min(fit, m_row.allowed.value(shared, unlimited) / m_row.units);
        }
        return std::max(1.0, wholePart(fit));
    }

    [[nodiscard]] bool leavesCoresIdle() const {
        return m_row.binding == Resource::Threads ||
               (m_row.binding == Resource::Instance && !m_sizing.growsWithCores());
    }

    void addNodes() {
        m_row.nodes = nodesAt(m_row.units);
        if (m_row.nodes && m_row.range) {
            m_row.fewestNodes = nodesAt(m_row.range->high);
            m_row.mostNodes = nodesAt(m_row.range->low);
        }
        if (m_row.nodes && m_machine.price) {
            m_row.totalPrice = *m_machine.price * *m_row.nodes;
        }
        if (mayShareMachines(m_sizing) && m_row.units > 0 && leavesCoresIdle()) {
            m_row.instancesPerMachine = instancesThatFit();
            if (const auto instances = instancesAt(m_row.units)) {
                m_row.packedNodes = roundedUp(*instances / *m_row.instancesPerMachine) + m_request.spareNodes;
            }
        }
    }

    const Sizing& m_sizing;
    const SizingRequest& m_request;
    const OtherCosts& m_costs;
    const Machine& m_machine;
    SizingRow m_row;
    /// The most work that a stage did with no more cores than the row has, taking the lowest over the tiers.
    double m_proven = unlimited;
    double m_low = unlimited;
    double m_high = unlimited;
};

} // namespace

double wholePart(double value) {
    return std::floor(value * (1 + 1e-12));
}

SizingRow sizeRow(const Sizing& sizing, const Machine& machine) {
    return RowMaker(sizing, machine).make();
}

bool mayShareMachines(const Sizing& sizing) {
    using enum Bottleneck::Kind;
    const bool ownLimit = !sizing.bottleneck || !QList{Disk, Network, Database}.contains(sizing.bottleneck->kind());
    const bool isSized = sizing.tierOfBottleneck.isEmpty() || sizing.tiers.size() > 1;
    return ownLimit && isSized && sizing.instance && !sizing.tiers.isEmpty() && !sizing.scaling;
}

std::optional<Verification> verificationOf(const Sizing& sizing, const Machine& machine) {
    std::optional<Verification> last;
    for (const Verification& each : sizing.verifications) {
        if (qFuzzyCompare(each.cores, machine.freeCores())) {
            last = each;
        }
    }
    return last;
}

} // namespace kneepoint
