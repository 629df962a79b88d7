#include "core/sizing/sizing.h"

#include "core/common/error.h"
#include "core/common/text.h"
#include "core/experiment/suggest.h"
#include "core/metrics/reading.h"
#include "core/sizing/sizing_caveats.h"
#include "core/sizing/sizing_row.h"
#include "core/wording/conclusion.h"

namespace kneepoint {
namespace {

/// The points are units against MiB. Without a rising line through them, the memory is all base.
std::optional<Consumption> memoryConsumptionOf(QList<QPointF> points) {
    constexpr double noGrowth = 1e-15;
    if (points.isEmpty()) {
        return std::nullopt;
    }
    const auto line = fitLine(points);
    std::ranges::transform(points, points.begin(), &QPointF::transposed);
    return line && line->slope > noGrowth
               ? Consumption{line->intercept, line->slope, provenBy(points)}
               : Consumption{std::ranges::max(points, {}, &QPointF::x).x(), noGrowth, provenBy(points)};
}

/// Derives from one run's stages the costs and limits that the rows are computed from.
class Basis {
public:
    Basis(const RunRecord& run, const CurveFindings& findings, const SizingRequest& request)
        : m_run(run), m_findings(findings), m_curve(findings.curve), m_knee(findings.knee) {
        m_sizing.request = request;
        const WorkloadOutline workload = m_curve.workloads.value(0);
        RoomMix& rooms = m_sizing.request.rooms;
        rooms.meeting = rooms.webinar = {.perView = 1.0 * workload.tracksEach};
        if (rooms.shares.isEmpty() && workload.rooms && !workload.rooms->mix.isEmpty() && m_curve.leaders() == 1) {
            rooms.shares = workload.rooms->mix;
            rooms.visible = rooms.visible || rooms.hasLayout ? rooms.visible : workload.rooms->tiles;
        }
    }

    /// `shapes` are the curves of the same target that may have other rooms.
    Sizing learn(const QList<CurveFindings>& shapes = {}) {
        m_sizing.run = m_run.id;
        m_sizing.unit = m_curve.workUnit;
        m_sizing.hasKnee = m_knee.firstBad.has_value();
        m_sizing.hasThresholds = !m_curve.thresholds.isEmpty();
        m_sizing.bottleneck = m_findings.bottleneck;
        m_sizing.points = costPointsOf(m_curve, m_knee, m_request.probe);
        if (!m_request.rooms.shares.isEmpty() && m_sizing.unit != WorkUnit::Tracks &&
            m_sizing.unit != WorkUnit::Plain) {
            throw InputError(Text::tr("A room size applies to media, and this run measured %1.")
                                 .arg(describeWorkUnit(m_sizing.unit)));
        }
        if (m_request.demandIn() == DemandUnit::Participants && m_request.rooms.shares.isEmpty()) {
            throw InputError(Text::tr("A demand in participants needs a room size."));
        }
        if (m_sizing.unit == WorkUnit::Levels && m_request.method != CostMethod::Typed) {
            m_sizing.refusal = Text::tr("Different kinds of work grew together, and they cannot be added up. "
                                        "Hold one workload at a fixed `level`, or set `each_workload`.");
        } else if (!m_curve.unreadColumns.isEmpty() && !m_knee.firstBad) {
            m_sizing.refusal = conclusionOf(m_findings);
        } else if (m_request.isLinear()) {
            assumeLine();
        } else {
            measureInstance();
        }
        learnOtherCosts();
        // Typed coefficients are for each subscribed track, whatever the run showed.
        if (m_request.method != CostMethod::Typed) {
            learnCostOfRooms(shapes);
        }
        if (m_sizing.refusal.isEmpty()) {
            m_costs.demandPerUnit = demandPerUnit();
        }
        return m_sizing;
    }

private:
    void assumeLine() {
        const auto model = m_request.method == CostMethod::Typed
                               ? Refusable<CostModel>{CostModel{.base = m_request.base, .perUnit = m_request.perUnit}}
                               : fitCostModel(m_sizing.points, m_request.method);
        m_sizing.refusal = model.refusal;
        if (model.value) {
            m_sizing.tiers.append({m_request.probe, m_sizing.points, *model.value});
        }
    }

    void measureInstance() {
        for (const QString& probe : m_request.probe.isEmpty() ? m_curve.probes : QStringList{m_request.probe}) {
            if (const auto tier = measureTier(m_curve, m_knee, probe, m_request.method).value) {
                m_sizing.tiers << *tier;
            }
        }
        std::ranges::stable_sort(m_sizing.tiers, std::greater(),
                                 [](const Tier& tier) { return tier.proven.last().x(); });
        const auto capacity = capacityOf(m_findings);
        // One or two levels without a knee say too little for a table, unless the user gives a demand.
        const bool thin = m_sizing.tiers.isEmpty() || (!m_sizing.hasKnee && m_knee.healthyLevels.size() < 3 &&
                                                       !fitCostModel(m_sizing.points, m_request.method).value);
        if (!capacity || (thin && !m_request.demand)) {
            m_sizing.refusal =
                join({fitCostModel(m_sizing.points, m_request.method).refusal,
                      capacity ? Text::tr("Give a demand to see how many instances it needs.") : QString()},
                     " ");
            if (m_sizing.refusal.isEmpty()) {
                m_sizing.refusal = Text::tr("No stage was healthy, trusted and had its throughput measured.");
            }
            return m_sizing.tiers.clear();
        }
        const QString source = m_findings.bottleneck ? m_findings.bottleneck->source : QString();
        if (m_curve.probes.size() > 1 && m_curve.probes.contains(source) && source != m_request.probe) {
            m_sizing.tierOfBottleneck = source;
        }
        const bool scales = isShortOfCores(m_findings.bottleneck) &&
                            std::ranges::count(m_sizing.tiers, m_findings.bottleneck->source, &Tier::probe) > 0;
        m_sizing.instance = scalingOf(m_run, m_findings, *capacity, scales);
        if (scales) {
            std::ranges::find(m_sizing.tiers, m_findings.bottleneck->source, &Tier::probe)->ranOut = true;
            m_sizing.degradedCores =
                mean(samplesOf(m_knee.badRepeats, m_curve.measure(metric::cpuMean, m_findings.bottleneck->source)));
        }
        if (!m_sizing.tiers.isEmpty()) {
            m_sizing.points = m_sizing.tiers.first().points;
        }
    }

    /// The figure at each healthy level that has it, against that level's units.
    [[nodiscard]] QList<QPointF> againstUnits(const Measure& measure) const {
        QList<QPointF> points;
        for (const int level : m_knee.healthyLevels) {
            QList<AssessedStage> stages = m_curve.at(level).trusted;
            stages.removeIf([](const AssessedStage& stage) { return stage.assessment.verdict == Verdict::Degraded; });
            const auto units = median(samplesOf(stages, m_curve.measure(metric::units)));
            if (const auto figure = median(samplesOf(stages, measure)); figure && units > 0) {
                points.append({*units, *figure});
            }
        }
        return points;
    }

    [[nodiscard]] std::optional<std::pair<double, double>> perUnit(const Measure& measure) const {
        QList<double> ratios;
        for (const QPointF& point : againstUnits(measure)) {
            ratios << point.y() / point.x();
        }
        return ratios.isEmpty() ? std::nullopt
                                : std::optional(std::pair(std::ranges::min(ratios), std::ranges::max(ratios)));
    }

    [[nodiscard]] std::optional<double> leastPerUnit(const Measure& measure) const {
        const auto range = perUnit(measure);
        return range ? std::optional(range->first) : std::nullopt;
    }

    [[nodiscard]] double usedByFixedWorkloads(Metric metric) const {
        double sum = 0;
        for (const WorkloadOutline& workload : m_curve.workloads.sliced(m_curve.leaders())) {
            const QList<QPointF> points = againstUnits(m_curve.measure(metric, workload.name));
            sum += points.isEmpty() ? 0 : std::ranges::max(points, {}, &QPointF::y).y();
        }
        return sum;
    }

    void learnOtherCosts() {
        if (const QList<QPointF> loads = againstUnits(m_curve.measure(metric::units)); !loads.isEmpty()) {
            const auto [low, high] = std::ranges::minmax(loads, {}, &QPointF::x);
            m_sizing.measuredUnits = {low.x(), high.x()};
        }
        if (waitsForReplies(m_curve.levelUnit)) {
            m_costs.connectionsPerUnit = leastPerUnit([this](const StageResult& stage) {
                return static_cast<double>(m_curve.leaders()) * *m_curve.effectiveLevel()(stage);
            });
        }
        for (const Metric direction : {metric::mbitPerSecond, metric::sentMbitPerSecond}) {
            if (const auto range = perUnit(m_curve.measure(direction))) {
                m_costs.mbitPerUnit = std::max(m_costs.mbitPerUnit.value_or(0), range->second);
            }
            m_costs.baseMbit = std::max(m_costs.baseMbit, usedByFixedWorkloads(direction));
        }
        const QString probe = m_sizing.tiers.isEmpty() ? m_request.probe : m_sizing.tiers.first().probe;
        m_costs.memory = memoryConsumptionOf(againstUnits(m_curve.measure(metric::memoryMax, probe)));
    }

    void learnCostOfRooms(const QList<CurveFindings>& shapes) {
        RoomMix& rooms = m_sizing.request.rooms;
        m_sizing.roomPricing = priceRooms(m_findings, shapes, rooms, m_sizing.tiers.value(0).probe);
        if (!m_sizing.roomPricing) {
            return;
        }
        const RoomPricing& pricing = *m_sizing.roomPricing;
        // The formula for the largest room divides by one of these.
        const auto inTracks = [&](const Traffic& traffic) { return std::max(1e-6, pricing.tracksFor(traffic)); };
        rooms.meeting = pricing.layout.meeting.converted(inTracks);
        rooms.webinar = pricing.layout.webinar.converted(inTracks);
        if (rooms.shares.isEmpty()) {
            return;
        }
        const Traffic asked = rooms.meanTraffic(pricing.layout) * (1 / rooms.meanTracks());
        m_costs.mbitPerUnit = std::max(asked.mbitIn, asked.mbitOut);
        if (m_costs.memory && pricing.peoplePerTrack > 0) {
            // Memory is spent on both people and tracks, and one run cannot separate the two, so the larger factor is
            // used.
            const double more = std::max(asked.tracks, rooms.meanSize() / rooms.meanTracks() / pricing.peoplePerTrack);
            m_costs.memory->perUnit *= more;
            for (QPointF& stage : m_costs.memory->proven) {
                stage.ry() /= more;
            }
        }
    }

    /// While the load rises, completed journeys lag behind those that began. At a healthy level they all complete.
    [[nodiscard]] std::optional<double> journeyRateIn(const StageResult& stage) const {
        constexpr double lagging = 0.8;
        const auto completed = m_curve.measure(metric::journeyRate)(stage);
        const auto begun = static_cast<double>(m_curve.leaders() * stage.header.level);
        if (m_curve.levelUnit != LevelUnit::Arrivals || !completed) {
            return completed;
        }
        if (stage.header.isSlice()) {
            // A slice is too brief to count in, so the level that the ramp held is set against its busiest slice. A
            // whole stage above the ramp gives a better figure.
            const auto units = m_curve.measure(metric::units)(stage);
            const bool endsInSlice = m_curve.at(m_knee.healthyLevels.last()).trusted.first().result.header.isSlice();
            const auto held = static_cast<double>(m_curve.leaders() * *m_knee.lastGood);
            return endsInSlice && units > 0 ? std::optional(*units * held / m_sizing.measuredUnits->second)
                                            : std::nullopt;
        }
        // The unfinished journeys of a short stage have made about half of their requests.
        return *completed < lagging * begun ? (*completed + begun) / 2 : *completed;
    }

    [[nodiscard]] std::optional<double> usersPerUnit() const {
        if (m_sizing.unit == WorkUnit::Connections) {
            return 1;
        }
        // By Little's law, the users under way are the journeys a second times a journey's length with its pauses.
        return m_costs.connectionsPerUnit ? m_costs.connectionsPerUnit : leastPerUnit([this](const StageResult& stage) {
            const auto rate = journeyRateIn(stage);
            const auto busyMs = m_curve.measure(metric::journeyP50)(stage);
            const Millis thinking =
                std::ranges::min(m_curve.workloads.first(m_curve.leaders()), {}, &WorkloadOutline::thinkTime).thinkTime;
            return rate && busyMs ? std::optional(*rate * (*busyMs / 1000 + toSeconds(thinking))) : std::nullopt;
        });
    }

    [[nodiscard]] std::optional<double> demandPerUnit() const {
        const auto known = [](std::optional<double> factor, const QString& otherwise) {
            return factor > 0 ? factor : throw InputError(otherwise);
        };
        switch (m_request.demandIn()) {
        case DemandUnit::Participants:
            return std::nullopt;
        case DemandUnit::Journeys:
            return known(leastPerUnit([this](const StageResult& stage) { return journeyRateIn(stage); }),
                         Text::tr("This run made no journeys, so a demand cannot be stated in them."));
        case DemandUnit::Users:
            return known(usersPerUnit(), Text::tr("This run does not show how much one user asks for. State the demand "
                                                  "in requests a second, or run a journey with users."));
        case DemandUnit::Requests:
            return known(m_sizing.unit == WorkUnit::Requests || m_sizing.unit == WorkUnit::Plain ? 1 : 0,
                         Text::tr("This run measured %1, so a demand cannot be stated in requests.")
                             .arg(describeWorkUnit(m_sizing.unit)));
        case DemandUnit::Units:
            break;
        }
        return 1;
    }

    const RunRecord& m_run;
    const CurveFindings& m_findings;
    const Curve& m_curve;
    const Knee& m_knee;
    Sizing m_sizing;
    const SizingRequest& m_request = m_sizing.request;
    OtherCosts& m_costs = m_sizing.otherCosts;
};

/// `curves` holds one curve for each run, and `smallest` is that of the run with the fewest cores.
void scaleByCores(Sizing& sizing, const QList<CurveFindings>& curves, const CurveFindings& smallest) {
    ScalingCurve curve = sizing.scaling->curve;

    Capacity before;
    for (ScalingCurve::Point& point : curve.points) {
        // A run that never reached its knee does not show that more cores carry less.
        if (Capacity& capacity = point.capacity; !capacity.tooMuch) {
            capacity = {std::max(capacity.held, before.held), std::max(capacity.ceiling, before.ceiling)};
        }
        before = point.capacity;
        sizing.measuredUnits->second = std::max(sizing.measuredUnits->second, before.held);
    }
    for (const CurveFindings& each : curves) {
        const QList<AssessedStage> lightest = each.curve.at(each.knee.healthyLevels.first()).trusted;
        double& lowest = sizing.measuredUnits->first;
        lowest = std::min(lowest, median(samplesOf(lightest, each.curve.measure(metric::units))).value_or(lowest));
    }
    for (Tier& tier : sizing.tiers) {
        for (const CurveFindings& each : curves) {
            if (const auto other = measureTier(each.curve, each.knee, tier.probe, sizing.request.method).value) {
                tier.proven = provenBy(tier.proven + other->proven);
                tier.mostCores =
                    tier.mostCores && other->mostCores ? std::max(tier.mostCores, other->mostCores) : std::nullopt;
            }
        }
    }
    curve.largestUsefulSize = sizing.tiers.value(0).mostCores;
    // A target that did not need all of its cores carries as much on those that it used.
    if (ScalingCurve::Point fewer = curve.points.first();
        !sizing.tiers.isEmpty() && !isShortOfCores(smallest.bottleneck)) {
        fewer.size = sizing.tiers.first().consumption().neededFor(fewer.capacity.held);
        if (fewer.size > 0 && fewer.size < curve.points.first().size) {
            curve.points.prepend(fewer);
        }
    }
    sizing.instance = curve;
    sizing.degradedCores.reset();
}

/// The generator's share of a shared machine varies between runs, so a small difference in cores is ignored.
bool hadSameCores(const QList<RunRecord>& runs, const QList<CurveFindings>& curves) {
    constexpr double sameWithin = 1.25;
    QList<double> cores;
    for (qsizetype index = 0; index < runs.size(); ++index) {
        cores << coresGiven(runs[index], curves[index]).value_or(1);
    }
    return std::ranges::max(cores) <= sameWithin * std::ranges::min(cores);
}

Sizing finish(Sizing sizing, const RunRecord& run, const CurveFindings& findings) {
    if (!sizing.refusal.isEmpty()) {
        return sizing;
    }
    sizing.verifications = run.annotations.verifications;
    sizing.verifications.removeIf([&](const Verification& each) { return each.turn != findings.curve.turn; });
    QList<Machine> machines = sizing.request.machines;
    // Without the target's CPU figures, nothing says which of several machines is like the one that it was tested on.
    if (sizing.tiers.isEmpty() && !sizing.scalesBy(ScaledBy::Cores) && machines.size() != 1) {
        machines = {Machine()};
    }
    for (const Machine& machine : std::as_const(machines)) {
        sizing.rows << sizeRow(sizing, machine);
    }
    sizing.caveats = sizingCaveats(sizing, run, findings);
    return sizing;
}

} // namespace

std::optional<double> Sizing::sharedLimit() const {
    if (!instance || !(scaling ? scaling->endsAtSharedLimit : isShared(bottleneck))) {
        return std::nullopt;
    }
    // Contention for the database can make the largest run carry less than a smaller one.
    const ScalingCurve& curve = scalesBy(ScaledBy::Replicas) ? scaling->curve : *instance;
    return wholePart(
        std::ranges::max(curve.line(ScalingCurve::Estimate::Safe, request.headroom()), {}, &QPointF::y).y());
}

std::optional<double> Sizing::demand() const {
    return request.demand ? std::optional(*request.demand * request.growth) : std::nullopt;
}

bool isBetterBuy(const SizingRow& one, const SizingRow& other) {
    const auto rank = [](const SizingRow& row) {
        return std::tuple(!row.nodes, !row.totalPrice, row.totalPrice, row.nodes.value_or(0) * row.machine.cores,
                          row.nodes);
    };
    return rank(one) < rank(other);
}

const SizingRow* Sizing::recommended() const {
    const auto best = std::ranges::min_element(rows, isBetterBuy);
    return best != rows.end() && best->nodes ? &*best : nullptr;
}

Refusable<CurveFindings> curveToSize(const RunRecord& run, const SizingRequest& request) {
    QStringList probes = run.outline.probes;
    probes << hostProbe;
    if (!request.probe.isEmpty() && !probes.contains(request.probe)) {
        throw InputError(Text::tr("The run has no probe `%1`; %2").arg(request.probe, suggest(request.probe, probes)));
    }
    const QList<CurveFindings> curves = analyse(run).curves;
    if (request.workload.isEmpty() && !request.rooms.shares.isEmpty() && differInRoomShape(curves)) {
        return {curves[mostAlike(curves, request.rooms)]};
    }
    QStringList turns;
    for (const CurveFindings& each : curves) {
        const QString name = each.curve.turn.isEmpty() ? each.curve.workloads.value(0).name : each.curve.turn;
        if (request.workload.isEmpty() ? curves.size() == 1 : request.workload == name) {
            return {each};
        }
        turns << name;
    }
    if (!request.workload.isEmpty()) {
        throw InputError(Text::tr("No workload named `%1` ran on its own; %2")
                             .arg(request.workload, suggest(request.workload, turns)));
    }
    return {
        .refusal =
            curves.isEmpty()
                ? Text::tr("The run has no stages.")
                : Text::tr("The workloads ran one after another, so choose one to size: %1.").arg(turns.join(", "))};
}

Sizing sizeMachines(const RunRecord& run, const SizingRequest& request) {
    request.validate();
    const Refusable<CurveFindings> chosen = curveToSize(run, request);
    const CurveFindings findings = chosen.value.value_or(CurveFindings());
    Sizing sizing = Basis(run, findings, request)
                        .learn(findings.curve.turn.isEmpty() ? QList<CurveFindings>() : analyse(run).curves);
    if (!chosen.value && !sizing.refusal.isEmpty()) {
        sizing.refusal = chosen.refusal;
    }
    return finish(sizing, run, findings);
}

Sizing sizeMachines(const QList<RunRecord>& runs, const SizingRequest& request) {
    if (runs.size() == 1) {
        return sizeMachines(runs.first(), request);
    }
    request.validate();
    QList<CurveFindings> curves;
    for (const RunRecord& run : runs) {
        const Refusable<CurveFindings> chosen = curveToSize(run, request);
        curves << (chosen.value ? *chosen.value : throw InputError(under(run.title(), chosen.refusal)));
        if (curves.last().curve.workUnit != curves.first().curve.workUnit) {
            throw InputError(Text::tr("These runs measured different kinds of work."));
        }
    }
    if (differInRoomShape(curves) && hadSameCores(runs, curves)) {
        const qsizetype index = mostAlike(curves, request.rooms);
        return finish(Basis(runs[index], curves[index], request).learn(curves), runs[index], curves[index]);
    }
    if (request.isLinear()) {
        throw InputError(
            Text::tr("Several runs give a measured scaling curve, so a straight line cannot be assumed for them."));
    }
    const MeasuredScaling scaling = measureScaling(runs, curves, request.probe, request.headroom());
    const auto indexOf = [&](const ScalingCurve::Point& point) {
        return std::ranges::find(runs, point.run, &RunRecord::id) - runs.begin();
    };
    // The run with the most cores best shows the limits that more cores would meet. With replicas, the run with the
    // fewest stands for one instance.
    const qsizetype index =
        indexOf(scaling.by == ScaledBy::Cores ? scaling.curve.points.last() : scaling.curve.points.first());
    SizingRequest asked = request;
    // A placeholder demand stops `Basis` from refusing a run with few levels, since the scaling curve is worth showing
    // anyway.
    asked.demand = request.demand.value_or(1);
    Sizing sizing = Basis(runs[index], curves[index], asked).learn();
    sizing.request.demand = request.demand;
    if (sizing.refusal.isEmpty()) {
        sizing.scaling = scaling;
    }
    if (sizing.scalesBy(ScaledBy::Cores)) {
        scaleByCores(sizing, curves, curves[indexOf(scaling.curve.points.first())]);
    }
    return finish(sizing, runs[index], curves[index]);
}

} // namespace kneepoint
