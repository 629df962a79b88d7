#include "core/tables/sizing_tables.h"

#include "core/common/text.h"
#include "core/tables/run_tables.h"

namespace kneepoint {
namespace {

Phrase describeSpan(double low, double high) {
    return low == high ? Phrase(low) : Phrase(Text::tr("%1 to %2"), low, high);
}

Phrase describeRange(const std::optional<UnitRange>& range) {
    if (!range) {
        return {};
    }
    return range->high ? describeSpan(range->low, *range->high) : Phrase(Text::tr("%1 or more"), range->low);
}

std::optional<double> ifAboveZero(double cores) {
    return cores > 0 ? std::optional(cores) : std::nullopt;
}

QString headingOf(WorkUnit unit) {
    const std::array headings{Text::tr("Units"), Text::tr("Requests/s"), Text::tr("Tracks"), Text::tr("Levels"),
                              Text::tr("Open connections")};
    return headings.at(static_cast<std::size_t>(unit));
}

Phrase describeNodeRange(const SizingRow& row) {
    if (row.fewestNodes && row.mostNodes) {
        return describeSpan(*row.fewestNodes, *row.mostNodes);
    }
    return row.fewestNodes ? Phrase(Text::tr("%1 or more"), row.fewestNodes)
           : row.mostNodes ? Phrase(Text::tr("%1 or fewer"), row.mostNodes)
                           : Phrase();
}

Cell basisOf(const SizingRow& row) {
    const bool sound = row.reach == Reach::Measured || row.reach == Reach::Verified;
    return {describe(row.reach), row.reach == Reach::Refuted ? Cell::Tone::Bad
                                 : sound                     ? Cell::Tone::Good
                                                             : Cell::Tone::Doubtful};
}

Phrases limitsOf(const SizingRow& row, const Sizing& sizing) {
    Phrases limits;
    for (const auto& [resource, units] : row.allowed.asKeyValueRange()) {
        if (resource == Resource::Cpu && sizing.request.isLinear()) {
            const CostModel& model = sizing.tiers.first().model;
            limits << Phrase(Text::tr("CPU allows (%1 usable − %2 base) ÷ %3 a unit = %4."), row.usableCores,
                             model.base, model.perUnit, units);
        } else if (resource == Resource::Cpu) {
            limits << Phrase(Text::tr("CPU allows %1 on %2 usable cores, by the model and the stages on either side."),
                             units, row.usableCores);
        } else if (resource == Resource::Instance) {
            limits << Phrase(
                sizing.growsWithCores()
                    ? Text::tr("The load that it held in the test, scaled to these cores, is %1.")
                    : Text::tr("Its own limit, minus the headroom and capped at the load that it held, is %1."),
                units);
        } else {
            limits << Phrase(Text::tr("The limit by %1 is %2."), describeLimit(sizing, resource), units);
        }
    }
    return limits;
}

/// How each figure of a row came about, by column key.
QMap<QString, Phrase> workingOf(const SizingRow& row, const Sizing& sizing) {
    const RoomMix& mix = sizing.request.rooms;
    const Phrases limits = limitsOf(row, sizing);
    QMap<QString, Phrase> working{
        {"usable_cores", Phrase(Text::tr("%1 cores × %2 % not reserved × %3 % highest use = %4."), row.machine.cores,
                                100 - row.machine.reservedPercent, sizing.request.headroomPercent, row.usableCores)},
        {"units", join(limits, " ")},
        {"bound_by", join(limits, " ")},
        {"range", Text::tr("The range comes from how much the CPU cost varied between stages, and from the gap between "
                           "the last good and the first bad level.")},
        {"node_range", Text::tr("The nodes at either end of the range.")},
        {"instances_per_machine",
         Text::tr("One instance cannot use the whole machine. This many fit its usable cores, memory and network.")},
        {"packed_nodes", Text::tr("The nodes if each runs as many instances as fit, with the spares.")},
        {"connections", Phrase(Text::tr("%1 units × %2 each, the fewest in any healthy stage."), row.units,
                               sizing.otherCosts.connectionsPerUnit)},
        {"largest_room",
         Phrase(Text::tr("A room of %1 takes %2 of the %3 tracks."), row.largestRoom,
                mix.tracksOf({static_cast<int>(std::min(row.largestRoom.value_or(0), 2e9))}), row.units)},
        {"nodes", Phrase(sizing.scalesBy(ScaledBy::Replicas)
                             ? Text::tr("A demand of %1, read off the measured scaling curve, and %3 spare.")
                             : Text::tr("A demand of %1 ÷ %2 on each node, rounded up, and %3 spare."),
                         sizing.demand(), row.serves, sizing.request.spareNodes)},
        {"total_price", Phrase(Text::tr("%1 nodes × %2."), row.nodes, row.machine.price)}};
    if (!mix.shares.isEmpty()) {
        working["rooms"] =
            row.rooms == 0 ? Phrase(Text::tr("The largest room does not fit on one node."))
                           : Phrase(Text::tr("%1 tracks ÷ %2 in a room, rounded down."), row.units, mix.meanTracks());
        working["participants"] = Phrase(Text::tr("%1 rooms × %2 people."), row.rooms, mix.meanSize());
    }
    if (sizing.measuredUnits) {
        working["basis"] = Phrase(Text::tr("The healthy stages did %1 to %2 units of work."),
                                  sizing.measuredUnits->first, sizing.measuredUnits->second);
    }
    return working;
}

} // namespace

QString describe(Reach reach) {
    const std::array words{Text::tr("measured range"),
                           Text::tr("extrapolated: below the measured range"),
                           Text::tr("extrapolated: beyond the measured range"),
                           Text::tr("extrapolated: beyond the knee"),
                           Text::tr("not measured"),
                           Text::tr("verified"),
                           Text::tr("refuted")};
    return words.at(static_cast<std::size_t>(reach));
}

QStringList machineHeadings() {
    return {Text::tr("Name"),
            Text::tr("Cores"),
            Text::tr("Reserved (%)"),
            Text::tr("Memory (GiB)"),
            Text::tr("Network (Mbit/s)"),
            Text::tr("Ports"),
            Text::tr("Price")};
}

Table everySizingColumn(const Sizing& sizing) {
    Table table{{{Text::tr("Machine"), "machine"},
                 {Text::tr("Cores"), "cores"},
                 {Text::tr("Usable cores"), "usable_cores"},
                 {headingOf(sizing.unit), "units"},
                 {Text::tr("Range"), "range"},
                 {Text::tr("Connections or users"), "connections"},
                 {Text::tr("Rooms"), "rooms"},
                 {Text::tr("Participants"), "participants"},
                 {Text::tr("Largest room"), "largest_room"},
                 {Text::tr("Nodes with spares"), "nodes"},
                 {Text::tr("Range of nodes"), "node_range"},
                 {Text::tr("Total price"), "total_price"},
                 {Text::tr("Instances that fit"), "instances_per_machine"},
                 {Text::tr("Nodes if fully packed"), "packed_nodes"},
                 {Text::tr("Limited by"), "bound_by"},
                 {Text::tr("Tier"), "tier"},
                 {Text::tr("Based on"), "basis"},
                 {Text::tr("Load held when verified"), "verified_units"}},
                {}};
    for (const SizingRow& row : sizing.rows) {
        QList<Cell> cells{row.machine.name,
                          ifAboveZero(row.machine.cores),
                          ifAboveZero(row.usableCores),
                          row.units,
                          describeRange(row.range),
                          row.connections,
                          row.rooms,
                          row.participants,
                          row.largestRoom,
                          row.nodes,
                          describeNodeRange(row),
                          row.totalPrice,
                          row.instancesPerMachine,
                          row.packedNodes,
                          describeLimit(sizing, row.binding),
                          row.tier,
                          basisOf(row),
                          row.verification ? Cell(row.verification->held) : Cell()};
        const QMap<QString, Phrase> working = workingOf(row, sizing);
        for (qsizetype column = 0; column < cells.size(); ++column) {
            cells[column].help = cells[column].text.isEmpty() ? Phrase() : working.value(table.columns[column].key);
        }
        table.rows << cells;
    }
    return table;
}

Table sizingTable(const Sizing& sizing) {
    Table table = everySizingColumn(sizing);
    table.dropEmptyColumns();
    return table;
}

Table fullSizingTable(const Sizing& sizing, const RunRecord& run) {
    Table table = sizingTable(sizing);
    for (const QString key : {"unit", "headroom_percent", "model", "base", "per_unit", "host", "caveats"}) {
        table.columns.append({key, key});
    }
    for (QList<Cell>& row : table.rows) {
        const CostModel model = sizing.tiers.value(0).model;
        row << workUnitName(sizing.unit) << sizing.request.headroomPercent;
        row += sizing.tiers.isEmpty() ? QList<Cell>(3)
                                      : QList<Cell>{QString(costMethodName(model.method)), model.base, model.perUnit};
        row << hostSummary(run) << join(sizing.caveats, " ");
    }
    return table;
}

Table tierTable(const Sizing& sizing) {
    Table table{{{Text::tr("Tier")},
                 {Text::tr("Base (cores)")},
                 {Text::tr("Cores per unit")},
                 {Text::tr("Cores at the highest healthy load")},
                 {Text::tr("Cores that its threads can use")},
                 {Text::tr("Cores for the demand")}},
                {}};
    for (const Tier& tier : sizing.tiers.size() > 1 ? sizing.tiers : QList<Tier>()) {
        table.rows.append({tier.probe, tier.model.base, tier.model.perUnit, tier.proven.last().x(), tier.mostCores,
                           coresForDemand(sizing, tier)});
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace kneepoint
