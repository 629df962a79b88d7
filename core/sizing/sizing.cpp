#include "core/sizing/sizing.h"

#include "core/analysis/findings.h"
#include "core/analysis/resources.h"
#include "core/common/error.h"
#include "core/common/text.h"
#include "core/experiment/suggest.h"
#include "core/metrics/reading.h"
#include "core/wording/caveats.h"

#include <cmath>

namespace kneepoint {
namespace {

constexpr double poorFit = 0.9;

/// The margin keeps a quotient such as 1.2 / 0.006 at 200.
double wholePart(double value) {
    return std::floor(value * (1 + 1e-12));
}

void require(bool holds, const QString& message) {
    if (!holds) {
        throw InputError(message);
    }
}

void validate(const SizingRequest& request) {
    require(request.headroomPercent >= 1 && request.headroomPercent <= 100,
            Text::tr("Headroom is the highest CPU use allowed, in percent from 1 to 100."));
    require(request.method != CostMethod::Typed || (request.base >= 0 && request.perUnit >= 1e-12),
            Text::tr("Typed coefficients need a base of zero or more and a cost per unit above zero."));
    require(request.demand.value_or(1) > 0, Text::tr("The demand must be above zero."));
    for (const Machine& machine : request.machines) {
        machine.validate();
    }
}

Refusable<Curve> chooseCurve(const RunRecord& run, const SizingRequest& request) {
    const QList<Curve> curves = curvesOf(run);
    QStringList turns;
    for (const Curve& curve : curves) {
        const QString name = curve.turn.isEmpty() ? curve.workloads.value(0).name : curve.turn;
        if (request.workload.isEmpty() ? curves.size() == 1 : request.workload == name) {
            return {curve};
        }
        turns << name;
    }
    require(request.workload.isEmpty(), Text::tr("No workload named `%1` had a turn of its own; %2")
                                            .arg(request.workload, suggest(request.workload, turns)));
    return {.refusal = curves.isEmpty()
                           ? Text::tr("The run has no stages.")
                           : Text::tr("The workloads took turns, so choose one to size: %1.").arg(turns.join(", "))};
}

class Sizer {
public:
    Sizer(const RunRecord& run, SizingRequest request, Curve curve)
        : m_run(run), m_request(std::move(request)), m_curve(std::move(curve)), m_knee(findKnee(m_curve)) {
        m_request.rooms.tracksEach = m_curve.workloads.value(0).tracksEach;
    }

    Sizing run() {
        m_sizing.request = m_request;
        m_sizing.unit = m_curve.workUnit;
        m_sizing.hasKnee = m_knee.firstBad.has_value();
        m_sizing.points = costPointsOf(m_curve, m_knee, m_request.probe);
        m_sizing.model = m_request.method == CostMethod::Typed
                             ? Refusable<CostModel>{CostModel{.base = m_request.base, .perUnit = m_request.perUnit}}
                             : fitCostModel(m_sizing.points, m_request.method);
        if (m_sizing.unit == WorkUnit::Levels && m_request.method != CostMethod::Typed) {
            m_sizing.model = {.refusal = Text::tr("Different kinds of work grew together, and they cannot be added up. "
                                                  "Hold one workload at a fixed `level`, or set `each_workload`.")};
        }
        require(
            m_request.rooms.shares.isEmpty() || m_sizing.unit == WorkUnit::Tracks || m_sizing.unit == WorkUnit::Plain,
            Text::tr("A room size applies to media, and this run measured %1.").arg(describeWorkUnit(m_sizing.unit)));
        learnOtherCosts();
        if (m_sizing.model.value) {
            for (const Machine& machine : m_request.machines) {
                m_sizing.rows << size(machine);
            }
            addCaveats();
        }
        return m_sizing;
    }

private:
    void learnOtherCosts() {
        QList<QPointF> memory;
        for (const CostPoint& point : std::as_const(m_sizing.points)) {
            if (!point.healthy) {
                continue;
            }
            const auto [low, high] = m_sizing.measuredUnits.value_or(std::pair(point.units, point.units));
            m_sizing.measuredUnits = {std::min(low, point.units), std::max(high, point.units)};
            if (const double each = static_cast<double>(m_curve.leaders()) * point.level / point.units;
                waitsForReplies(m_curve.levelUnit)) {
                m_costs.connectionsPerUnit = std::min(m_costs.connectionsPerUnit.value_or(each), each);
            }
            if (point.memoryMib) {
                memory.append({point.units, *point.memoryMib});
            }
            if (point.mbitPerSecond) {
                m_costs.mbitPerUnit = std::max(m_costs.mbitPerUnit.value_or(0), *point.mbitPerSecond / point.units);
            }
        }
        m_costs.memory = fitLine(memory);
    }

    /// The units that each resource other than CPU allows.
    QMap<Resource, double> otherLimits(const Machine& machine) {
        QMap<Resource, double> limits;
        const auto note = [&](const QString& caveat) {
            if (!m_sizing.caveats.contains(Phrase(caveat))) {
                m_sizing.caveats << caveat;
            }
        };
        if (machine.memoryGib && m_costs.memory) {
            const double spare =
                *machine.memoryGib * 1024 * (1 - machine.reservedPercent / 100) - m_costs.memory->intercept;
            if (spare <= 0 || m_costs.memory->slope > 0) {
                limits[Resource::Memory] = spare <= 0 ? 0 : spare / m_costs.memory->slope;
            }
        } else if (machine.memoryGib) {
            note(Text::tr("Memory was not checked: it was not measured at two healthy levels."));
        }
        if (machine.mbitPerSecond && m_costs.mbitPerUnit.value_or(0) > 0) {
            limits[Resource::Bandwidth] = *machine.mbitPerSecond / *m_costs.mbitPerUnit;
            note(Text::tr("Bandwidth counts bodies and payloads. Headers and encryption come on top."));
        } else if (machine.mbitPerSecond) {
            note(Text::tr("Bandwidth was not checked: it was not measured."));
        }
        if (const RoomMix& mix = m_request.rooms; machine.ports && !mix.shares.isEmpty()) {
            limits[Resource::Ports] =
                std::ceil(wholePart(*machine.ports / portsEach / mix.meanSize()) * mix.meanTracks());
        } else if (machine.ports) {
            note(Text::tr("Ports were not checked: that needs a room size."));
        }
        return limits;
    }

    SizingRow size(const Machine& machine) {
        const CostModel& model = *m_sizing.model.value;
        SizingRow row{.machine = machine};
        row.usableCores = machine.cores * (1 - machine.reservedPercent / 100) * m_request.headroomPercent / 100;
        row.units = wholePart(model.unitsAt(row.usableCores));
        row.range = model.rangeAt(row.usableCores);
        const QMap<Resource, double> limits = otherLimits(machine);
        row.allowed[Resource::Cpu] = row.units;
        for (const auto& [resource, limit] : limits.asKeyValueRange()) {
            row.allowed[resource] = wholePart(limit);
            if (wholePart(limit) < row.units) {
                row.units = wholePart(limit);
                row.binding = resource;
            }
            if (row.range) {
                row.range = {std::min(row.range->low, limit), std::min(row.range->high.value_or(limit), limit)};
            }
        }
        if (row.range) {
            row.range = {wholePart(row.range->low),
                         row.range->high ? std::optional(wholePart(*row.range->high)) : std::nullopt};
        }
        row.reach = reachOf(row.units);
        // If CPU did not cause the knee, no machine gets past it.
        if (row.range && row.reach == Reach::BeyondKnee) {
            row.range->low = std::min(row.range->low, wholePart(m_sizing.measuredUnits->second));
        }
        addPeople(row);
        return row;
    }

    [[nodiscard]] Reach reachOf(double units) const {
        if (!m_sizing.measuredUnits) {
            return Reach::Unmeasured;
        }
        if (units > m_sizing.measuredUnits->second) {
            return m_knee.firstBad ? Reach::BeyondKnee : Reach::BeyondMeasured;
        }
        return units < m_sizing.measuredUnits->first ? Reach::BelowMeasured : Reach::Measured;
    }

    void addPeople(SizingRow& row) const {
        const RoomMix& mix = m_request.rooms;
        if (m_costs.connectionsPerUnit) {
            row.connections = wholePart(row.units * *m_costs.connectionsPerUnit);
        }
        if (m_sizing.unit == WorkUnit::Tracks || !mix.shares.isEmpty()) {
            row.largestRoom = std::min(static_cast<double>(mix.largestRoom(row.units)),
                                       wholePart(row.machine.ports.value_or(1e18) / portsEach));
        }
        if (!mix.shares.isEmpty()) {
            // A room lives on one node, so a node too small for the mix's largest room cannot serve the mix.
            const bool allFit = std::ranges::max(mix.shares, {}, &RoomMix::Share::size).size <= *row.largestRoom;
            row.rooms = allFit ? wholePart(row.units / mix.meanTracks()) : 0;
            row.participants = wholePart(*row.rooms * mix.meanSize());
        }
        if (const double each = row.participants.value_or(row.units); m_request.demand && each > 0) {
            row.nodes = std::ceil(*m_request.demand / each) + 1;
            row.totalPrice = row.machine.price ? std::optional(*row.machine.price * *row.nodes) : std::nullopt;
        }
    }

    /// A quota, where the target has one, is the budget that its headroom counts from.
    void addQuotaCaveats() {
        constexpr double boundByCpu = 0.7;
        const auto stage = stageAtKnee(m_curve, m_knee);
        const auto quota =
            stage ? cpuQuotaIn(*stage, m_request.probe.isEmpty() ? m_curve.probes : QStringList{m_request.probe})
                  : std::nullopt;
        if (!quota) {
            return;
        }
        m_sizing.caveats << Phrase(
            Text::tr("Within its present quota of %1 cores, at up to %2 % of it, the target carries %3 %4."), quota,
            m_request.headroomPercent, size({.cores = *quota}).units, describeWorkUnit(m_sizing.unit));
        const auto used = m_curve.measure(metric::cpuMean, m_request.probe)(*stage);
        if (m_knee.firstBad && used && *used < boundByCpu * *quota) {
            m_sizing.caveats << Phrase(
                Text::tr("At the knee it used only %1 % of that quota, so more cores may not carry it further."),
                100 * *used / *quota);
        }
    }

    void addCaveats() {
        const CostModel& model = *m_sizing.model.value;
        Phrases& caveats = m_sizing.caveats;
        const auto anyRow = [&](Reach reach) {
            return std::ranges::count(m_sizing.rows, reach, &SizingRow::reach) > 0;
        };
        if (anyRow(Reach::BeyondKnee)) {
            caveats << Text::tr(
                "Rows beyond the knee assume that CPU caused it and that the target can use more cores. "
                "Measure on such a machine before buying it.");
        } else if (anyRow(Reach::BeyondMeasured)) {
            caveats << Text::tr("Rows beyond the measured range assume that cost stays linear and that the target can "
                                "use every core. A knee may come first.");
        }
        addQuotaCaveats();
        if (model.fit && model.fit->rSquared < poorFit) {
            caveats << Phrase(Text::tr("A straight line fits these stages poorly (R² %1)."), model.fit->rSquared);
        }
        const auto ratio = fitCostModel(m_sizing.points, CostMethod::Ratio).value;
        if (model.fit && ratio && ratio->perUnit > 1.5 * model.perUnit) {
            caveats << Phrase(
                Text::tr("The choice of model matters: the per-stage ratio puts the cost at %1 cores a unit, not %2."),
                ratio->perUnit, model.perUnit);
        }
        if (m_request.probe.isEmpty() && m_curve.probes.size() > 1) {
            caveats << Text::tr("CPU is the sum of the probes %1.").arg(m_curve.probes.join(", "));
        }
        if (m_curve.workloads.size() > 1 && m_curve.workloads.last().fixedLevel) {
            caveats << Text::tr("Workloads held at a fixed level are part of the base cost.");
        }
        if (m_request.rooms.tracksEach == 1 && m_sizing.unit == WorkUnit::Tracks) {
            caveats << Text::tr("Each person sends one track, as in the run.");
        }
        if (!m_run.message.isEmpty()) {
            caveats << m_run.message;
        }
        caveats += caveatsOf(m_run, analyse(m_run));
        if (!m_run.host["cpu"].toString().isEmpty()) {
            caveats << Text::tr("A core here is one of this host's: %1.").arg(m_run.host["cpu"].toString());
        } else if (m_run.host.contains("site")) {
            caveats << Text::tr("A core here is one of the nodes' on which the target's pods ran.");
        }
        for (const QString& site : m_run.outline.machines.keys()) {
            if (const QJsonValue cpu = m_run.outline.machines[site]["cpu"];
                cpu != m_run.host["cpu"] && m_run.stages.value(0).probes.contains(hostProbeAt(site))) {
                caveats << Text::tr("The probes on %1 measured other cores: %2.").arg(site, cpu.toString());
            }
        }
    }

    const RunRecord& m_run;
    SizingRequest m_request;
    Curve m_curve;
    Knee m_knee;
    Sizing m_sizing;
    OtherCosts& m_costs = m_sizing.otherCosts;
};

} // namespace

void Machine::validate() const {
    require(cores > 0 && cores <= 100'000, Text::tr("A machine's cores must be above 0 and at most 100,000."));
    require(reservedPercent >= 0 && reservedPercent < 100,
            Text::tr("A machine's reserved share must be from 0 to under 100 %."));
    require(memoryGib.value_or(1) > 0 && mbitPerSecond.value_or(1) > 0 && ports.value_or(1) > 0 &&
                price.value_or(0) >= 0,
            Text::tr("A machine's memory, bandwidth and ports must be above zero, and its price not below."));
}

Sizing sizeMachines(const RunRecord& run, const SizingRequest& request) {
    validate(request);
    QStringList probes = run.outline.probes;
    probes << hostProbe;
    require(request.probe.isEmpty() || probes.contains(request.probe),
            Text::tr("The run has no probe `%1`; %2").arg(request.probe, suggest(request.probe, probes)));
    const Refusable<Curve> curve = chooseCurve(run, request);
    Sizing sizing = Sizer(run, request, curve.value.value_or(Curve())).run();
    if (!curve.value && !sizing.model.value) {
        sizing.model.refusal = curve.refusal;
    }
    return sizing;
}

} // namespace kneepoint
