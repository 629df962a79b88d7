#include "core/tables/sizing_answer.h"

#include "core/common/text.h"
#include "core/wording/bottleneck_words.h"

#include <cmath>

namespace kneepoint {
namespace {

Phrase describePrice(double amount, const SizingRequest& request) {
    // Fractions of a cent matter in a low price by the hour.
    const auto isWholeIn = [&](double parts) { return std::abs(amount * parts - std::round(amount * parts)) < 1e-6; };
    const Phrase number =
        isWholeIn(1) ? Phrase(amount) : Phrase(QString::number(amount, 'f', amount < 1 && !isWholeIn(100) ? 4 : 2));
    const bool isSign = request.currency.size() == 1 && !request.currency.front().isLetter();
    Phrase price = isSign ? Phrase("%1%2", request.currency, number) : join({number, request.currency}, " ");
    if (!request.period) {
        return request.currency.isEmpty() ? Phrase(Text::tr("at a price of %1"), price) : price;
    }
    const std::array patterns{Text::tr("%1 an hour"), Text::tr("%1 a month"), Text::tr("%1 a year")};
    return {patterns.at(static_cast<std::size_t>(*request.period)), price};
}

Phrase limitOf(const Sizing& sizing, const SizingRow& row) {
    const Phrase limit = describeLimit(sizing, row.binding);
    return row.tier.isEmpty() ? limit : Phrase(Text::tr("%1 in `%2`"), limit, row.tier);
}

Phrase questionOf(const Sizing& sizing) {
    return {sizing.hasThresholds ? Text::tr("For %1 %2 within your thresholds") : Text::tr("For %1 %2"),
            sizing.demand(), describe(sizing.request.demandIn(), sizing.unit)};
}

Answer recommend(const Sizing& sizing, const SizingRow& row) {
    const Phrase nodes(Text::tr("%1 × %2"), row.nodes, describeMachine(row.machine));
    return {Phrase(Text::tr("%1: %2."), questionOf(sizing),
                   join({nodes, row.totalPrice ? describePrice(*row.totalPrice, sizing.request) : Phrase()},
                        Text::tr(", "))),
            Phrase(Text::tr("Each holds %1, limited by %2."), row.serves, limitOf(sizing, row))};
}

Phrase explainShortfall(const Sizing& sizing) {
    const SizingRow best = std::ranges::max(sizing.rows, {}, &SizingRow::serves);
    if (best.serves <= 0) {
        return {Text::tr("%1: none of these machines will do, because of the limit set by %2."), questionOf(sizing),
                limitOf(sizing, best)};
    }
    if (const auto shared = sizing.sharedLimit()) {
        return {Text::tr("%1: no number of machines will do. All instances together hold %2, limited by the database."),
                questionOf(sizing), *shared * best.serves / best.units};
    }
    const bool metItsLimits =
        std::ranges::all_of(sizing.scaling->curve.points.last(2),
                            [](const ScalingCurve::Point& point) { return point.capacity.tooMuch.has_value(); });
    return {metItsLimits
                ? Text::tr("%1: no number of machines will do, since each added replica gained less than the last.")
                : Text::tr("%1: these runs do not show how many machines will do. Raise the load until each degrades."),
            questionOf(sizing)};
}

Phrase describeFirstRow(const Sizing& sizing) {
    const SizingRow& row = sizing.rows.first();
    const DemandUnit unit = sizing.request.demandIn();
    Phrase load = unit == DemandUnit::Journeys || unit == DemandUnit::Users
                      ? Phrase(Text::tr("%1 %2"), row.serves, describe(unit, sizing.unit))
                      : Phrase(Text::tr("%1 %2"), row.units, describeWorkUnit(sizing.unit));
    if (row.participants) {
        load = Phrase(Text::tr("%1, or %n participant(s)", nullptr, static_cast<int>(std::min(*row.participants, 2e9))),
                      load);
    }
    if (row.machine.cores <= 0) {
        return {Text::tr("At up to %1 % use, the machine that was tested carries %2, limited by %3."),
                sizing.request.headroomPercent, load, limitOf(sizing, row)};
    }
    const bool extrapolated = row.reach == Reach::BeyondKnee || row.reach == Reach::BeyondMeasured;
    return {extrapolated ? Text::tr("By extrapolation, a %1-core machine at up to %2 % use carries %3, limited by %4.")
                         : Text::tr("A %1-core machine at up to %2 % use carries %3, limited by %4."),
            row.machine.cores, sizing.request.headroomPercent, load, limitOf(sizing, row)};
}

Phrase describeScaling(const MeasuredScaling& scaling, const QString& unit) {
    Phrases points;
    for (const ScalingCurve::Point& point : scaling.curve.points) {
        points << Phrase(Text::tr("%1 on %2"), point.capacity.ceiling, point.size);
    }
    const double serial = scaling.curve.serialShare;
    return {
        scaling.by == ScaledBy::Cores ? Text::tr("Measured %1 by cores: %2. %3")
                                      : Text::tr("Measured %1 by replicas: %2. %3"),
        unit, join(points, Text::tr(", ")),
        serial < 1
            ? Phrase(
                  Text::tr(
                      "Twice the last size is assumed to carry %1 times as much, and further doublings to gain less."),
                  2 / (1 + serial))
            : Phrase(Text::tr("Beyond that, no gain is assumed."))};
}

Phrases describeRooms(const Sizing& sizing) {
    Phrases sentences;
    const double perTrack = sizing.tiers.first().model.perUnit;
    const auto& pricing = sizing.roomPricing;
    if (pricing && pricing->isMeasured) {
        sentences << Phrase(
            Text::tr(
                "Over all the kinds of room, a presenter costs %1 cores, and each track received from one costs %2."),
            perTrack * pricing->tracksForPublisher(), perTrack * pricing->tracksForSubscribedTrack());
    }
    if (const RoomMix& rooms = sizing.request.rooms; pricing && !rooms.shares.isEmpty()) {
        sentences << Phrase(Text::tr("A mean room of %1 costs %2 cores, as much as %3 of the run's tracks."),
                            rooms.sharesAsText(), perTrack * rooms.meanTracks(), rooms.meanTracks());
    }
    return sentences;
}

} // namespace

Phrase describeMachine(const Machine& machine) {
    const Phrase cores =
        machine.cores == 1 ? Phrase(Text::tr("1 core")) : Phrase(Text::tr("%1 cores", "a machine"), machine.cores);
    return machine.cores <= 0       ? Phrase(Text::tr("the machine that was tested"))
           : machine.name.isEmpty() ? cores
                                    : Phrase(Text::tr("%1 (%2)"), machine.name, cores);
}

Phrase describeLimit(const Sizing& sizing, Resource resource) {
    if (resource == Resource::Instance && sizing.bottleneck && !sizing.scalesBy(ScaledBy::Cores)) {
        return sizing.growsWithCores() ? Phrase(Text::tr("CPU")) : nameOf(*sizing.bottleneck);
    }
    const bool oneThread = std::ranges::all_of(sizing.tiers, [](const Tier& tier) { return tier.mostCores < 1.5; });
    const std::array words{Text::tr("CPU"),
                           oneThread ? Text::tr("one thread") : Text::tr("its busiest thread"),
                           sizing.scalesBy(ScaledBy::Cores) ? Text::tr("its measured scaling")
                                                            : Text::tr("the highest load tested"),
                           Text::tr("memory"),
                           Text::tr("bandwidth"),
                           Text::tr("ports"),
                           Text::tr("what its verification measured"),
                           Text::tr("the database")};
    return words.at(static_cast<std::size_t>(resource));
}

QString describe(DemandUnit unit, WorkUnit work) {
    const std::array words{describeWorkUnit(work), describeWorkUnit(WorkUnit::Requests), Text::tr("journeys/s"),
                           Text::tr("concurrent users"), Text::tr("participants")};
    return words.at(static_cast<std::size_t>(unit));
}

Answer sizingAnswer(const Sizing& sizing) {
    if (sizing.rows.isEmpty()) {
        return {sizing.refusal.isEmpty() ? Phrase(Text::tr("Add a machine to size it.")) : sizing.refusal};
    }
    const SizingRow* best = sizing.recommended();
    Answer answer = best != nullptr
                        ? recommend(sizing, *best)
                        : Answer{sizing.request.demand ? explainShortfall(sizing) : describeFirstRow(sizing)};
    if (sizing.request.isLinear()) {
        answer.detail =
            join({answer.detail, Text::tr("That assumes that capacity grows in proportion to cores.")}, " ");
    }
    return answer;
}

std::optional<double> coresForDemand(const Sizing& sizing, const Tier& tier) {
    const SizingRow* row = sizing.recommended();
    if (row == nullptr) {
        return std::nullopt;
    }
    const double units = *sizing.demand() * row->units / row->serves;
    return std::max(0.0, tier.consumption().neededFor(units)) / sizing.request.headroom();
}

Phrase describeRecommendation(const Sizing& sizing) {
    const SizingRow* row = sizing.recommended();
    if (row == nullptr) {
        return {};
    }
    const SizingRequest& request = sizing.request;
    const auto spares = static_cast<int>(request.spareNodes);
    Phrases sentences{
        QList{Resource::Memory, Resource::Bandwidth, Resource::Ports}.contains(row->binding)
            ? Phrase(Text::tr("The count includes %n spare node(s), and lets each use all of its %1.", nullptr, spares),
                     describeLimit(sizing, row->binding))
            : Phrase(Text::tr("The count includes %n spare node(s), and keeps each at or under %1 % of its limit.",
                              nullptr, spares),
                     request.headroomPercent)};
    if (row->binding == Resource::Instance && !sizing.growsWithCores() && !sizing.scaling && sizing.hasKnee) {
        const Capacity& capacity = sizing.instance->points.first().capacity;
        sentences << Phrase(capacity.ceiling > capacity.held
                                ? Text::tr("That limit is the %1 %2 that it still served when overloaded.")
                                : Text::tr("That limit is the %1 %2 that it served at the highest level that it held."),
                            capacity.ceiling, describeWorkUnit(sizing.unit));
    }
    if (row->machine.price) {
        sentences << Phrase(Text::tr("One node: %1."), describePrice(*row->machine.price, request));
    }
    if (row->serves != row->units) {
        sentences << Phrase(Text::tr("On one node, %1 %2 take up to %3 %4."), row->serves,
                            describe(request.demandIn(), sizing.unit), row->units, describeWorkUnit(sizing.unit));
    }
    if (request.growth != 1) {
        sentences << Phrase(Text::tr("The demand is %1 times today's %2."), request.growth, request.demand);
    }
    if (sizing.scalesBy(ScaledBy::Replicas) && sizing.scaling->curve.points.first().size > 1) {
        sentences << Phrase(Text::tr("Each node runs %1 replicas."), sizing.scaling->curve.points.first().size);
    }
    if (row->packedNodes && row->packedNodes < row->nodes) {
        sentences << Phrase(Text::tr("You may save by running several instances on one node. It has room for %1, which "
                                     "would make it %2 nodes; test that first."),
                            row->instancesPerMachine, row->packedNodes);
    }
    const QString bought = row->tier.isEmpty() ? sizing.tiers.value(0).probe : row->tier;
    for (const Tier& tier : sizing.tiers) {
        if (tier.probe != bought) {
            sentences << Phrase(Text::tr("Beside these nodes for `%1`, `%2` needs %3 cores of its own."), bought,
                                tier.probe, coresForDemand(sizing, tier));
        }
    }
    return join(sentences, " ");
}

Phrase describeCertainty(const Sizing& sizing) {
    if (sizing.rows.isEmpty()) {
        return {};
    }
    const SizingRow& row = sizing.recommended() != nullptr ? *sizing.recommended() : sizing.rows.first();
    const QString unit = describeWorkUnit(sizing.unit);
    const double highest = sizing.measuredUnits.value_or(std::pair(0.0, 0.0)).second;
    Phrases sentences;
    if (row.verification) {
        sentences << Phrase(row.reach == Reach::Verified
                                ? Text::tr("Verified: on such a machine, it held %1 %2.")
                                : Text::tr("A higher estimate failed verification: on such a machine, it held %1 %2."),
                            row.verification->held, unit);
    } else if (row.reach == Reach::Unmeasured) {
        sentences << Text::tr("No measurement supports this figure.");
    } else if (row.units > highest) {
        sentences << Phrase(Text::tr("Extrapolated: each instance would get %1 %2, but the test only showed that it "
                                     "holds %3. Verify this on one such machine before buying."),
                            row.units, unit, highest);
    } else if (row.reach == Reach::BelowMeasured) {
        sentences << Phrase(Text::tr("Extrapolated: each instance would get %1 %2, and the test never went below %3."),
                            row.units, unit, sizing.measuredUnits->first);
    } else if (row.binding != Resource::Instance || sizing.growsWithCores()) {
        // The highest load held is not quoted here, because it may have needed a larger machine.
        sentences << Phrase(
            Text::tr("Measured: each instance would get %1 %2, which is within the loads that it held in the test."),
            row.units, unit);
    } else {
        sentences << Phrase(Text::tr("Measured: each instance would get %1 %2, and it held up to %3 in the test."),
                            row.units, unit, highest);
    }
    if (row.nodes && row.fewestNodes && row.mostNodes && row.fewestNodes != row.mostNodes) {
        sentences << Phrase(Text::tr("Given the uncertainty of the measurements, you need %1 to %2 nodes."),
                            row.fewestNodes, row.mostNodes);
    } else if (row.nodes && row.range && !row.fewestNodes) {
        sentences << Text::tr("Fewer nodes may be enough. Run higher levels to find out.");
    }
    return join(sentences, " ");
}

Phrase describeModel(const Sizing& sizing) {
    const QString unit = describeWorkUnit(sizing.unit);
    if (sizing.scaling) {
        return describeScaling(*sizing.scaling, unit);
    }
    if (sizing.tiers.isEmpty()) {
        return {};
    }
    const CostModel& model = sizing.tiers.first().model;
    Phrases sentences{under(
        sizing.tiers.size() > 1 ? sizing.tiers.first().probe : QString(),
        {Text::tr("cores = %1 + %2 × %3, by %4."), model.base, model.perUnit, unit, describeMethod(model.method)})};
    if (sizing.measuredUnits && !sizing.points.isEmpty()) {
        const auto levels = static_cast<int>(std::ranges::count(sizing.points, true, &CostPoint::healthy));
        const auto [lowest, highest] = *sizing.measuredUnits;
        sentences << (levels == 1 ? Phrase(Text::tr("One healthy level, at %1 %2."), highest, unit)
                                  : Phrase(Text::tr("%n healthy level(s), from %1 to %2 %3.", nullptr, levels), lowest,
                                           highest, unit));
    }
    if (model.fit) {
        sentences << Phrase(Text::tr("R² %1; ranges are 90 % confidence."), model.fit->rSquared);
    }
    return join(sentences + describeRooms(sizing), " ");
}

} // namespace kneepoint
