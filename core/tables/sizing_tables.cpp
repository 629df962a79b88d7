#include "core/tables/sizing_tables.h"

#include "core/common/text.h"
#include "core/tables/run_tables.h"

namespace kneepoint {
namespace {

Phrase describeRange(const std::optional<UnitRange>& range) {
    if (!range) {
        return {};
    }
    return range->high ? Phrase(Text::tr("%1 to %2"), range->low, range->high)
                       : Phrase(Text::tr("%1 or more"), range->low);
}

QString headingOf(WorkUnit unit) {
    const std::array headings{Text::tr("Units"), Text::tr("Requests/s"), Text::tr("Tracks"), Text::tr("Levels"),
                              Text::tr("Open connections")};
    return headings.at(static_cast<std::size_t>(unit));
}

/// How each figure of a row came about, by column key.
QMap<QString, Phrase> workingOf(const SizingRow& row, const Sizing& sizing) {
    const CostModel& model = *sizing.model.value;
    const RoomMix& mix = sizing.request.rooms;
    Phrases limits{Phrase(Text::tr("CPU allows (%1 usable − %2 base) ÷ %3 a unit = %4."), row.usableCores, model.base,
                          model.perUnit, row.allowed[Resource::Cpu])};
    for (const Resource resource : row.allowed.keys().mid(1)) {
        limits << Phrase(Text::tr("The limit by %1 is %2."), describe(resource), row.allowed[resource]);
    }
    QMap<QString, Phrase> working{
        {"usable_cores", Phrase(Text::tr("%1 cores × %2 % not reserved × %3 % highest use = %4."), row.machine.cores,
                                100 - row.machine.reservedPercent, sizing.request.headroomPercent, row.usableCores)},
        {"units", join(limits, " ")},
        {"bound_by", join(limits, " ")},
        {"range",
         QString((model.fit ? Text::tr("Where the fit's 90 % confidence band reaches the usable cores.")
                            : Text::tr("The usable cores at the dearest and at the cheapest stage's cost.")) +
                 (row.reach == Reach::BeyondKnee
                      ? ' ' + Text::tr("It reaches down to the last healthy load, in case CPU did not cause the knee.")
                      : QString()))},
        {"connections", Phrase(Text::tr("%1 units × %2 each, the fewest in any healthy stage."), row.units,
                               sizing.otherCosts.connectionsPerUnit)},
        {"largest_room", Phrase(Text::tr("A room of %1 takes %2 of the %3 tracks."), row.largestRoom,
                                mix.tracksOfRoom(static_cast<qint64>(row.largestRoom.value_or(0))), row.units)},
        {"nodes", Phrase(Text::tr("A demand of %1 ÷ %2 on each node, rounded up, and one spare."),
                         sizing.request.demand, row.participants.value_or(row.units))},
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

QString describe(Resource resource) {
    const std::array words{Text::tr("CPU"), Text::tr("memory"), Text::tr("bandwidth"), Text::tr("ports")};
    return words.at(static_cast<std::size_t>(resource));
}

QString describe(Reach reach) {
    const std::array words{Text::tr("measured range"), Text::tr("extrapolated: below the measured range"),
                           Text::tr("extrapolated: beyond the measured range"),
                           Text::tr("extrapolated: beyond the knee"), Text::tr("not measured")};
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
                 {Text::tr("Nodes with a spare"), "nodes"},
                 {Text::tr("Total price"), "total_price"},
                 {Text::tr("Bound by"), "bound_by"},
                 {Text::tr("Basis"), "basis"}},
                {}};
    for (const SizingRow& row : sizing.rows) {
        QList<Cell> cells{
            row.machine.name,
            row.machine.cores,
            row.usableCores,
            row.units,
            describeRange(row.range),
            row.connections,
            row.rooms,
            row.participants,
            row.largestRoom,
            row.nodes,
            row.totalPrice,
            describe(row.binding),
            Cell(describe(row.reach), row.reach == Reach::Measured ? Cell::Tone::Good : Cell::Tone::Doubtful)};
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
        const CostModel& model = *sizing.model.value;
        row << workUnitName(sizing.unit) << sizing.request.headroomPercent << costMethodName(model.method) << model.base
            << model.perUnit << hostSummary(run) << join(sizing.caveats, " ");
    }
    return table;
}

Phrase sizingConclusion(const Sizing& sizing) {
    if (!sizing.model.value) {
        return sizing.model.refusal;
    }
    if (sizing.rows.isEmpty()) {
        return Text::tr("Add a machine to size it.");
    }
    const SizingRow& row = sizing.rows.first();
    Phrase load(Text::tr("%1 %2"), row.units, describeWorkUnit(sizing.unit));
    if (row.participants) {
        load = Phrase(Text::tr("%1, or %n participant(s)", nullptr, static_cast<int>(std::min(*row.participants, 2e9))),
                      load);
    }
    Phrases sentences{Phrase(row.reach == Reach::Measured
                                 ? Text::tr("A %1-core machine at up to %2 % CPU carries %3.")
                                 : Text::tr("By extrapolation, a %1-core machine at up to %2 % CPU carries %3."),
                             row.machine.cores, sizing.request.headroomPercent, load)};
    if (row.reach == Reach::BeyondKnee) {
        sentences << Phrase(Text::tr("That holds only if CPU caused the knee: the run degraded beyond %1 and never "
                                     "used more than %2 cores."),
                            sizing.measuredUnits->second, std::ranges::max(sizing.points, {}, &CostPoint::cores).cores);
    }
    return join(sentences, " ");
}

Phrase describeModel(const Sizing& sizing) {
    if (!sizing.model.value) {
        return {};
    }
    const CostModel& model = *sizing.model.value;
    const QString unit = describeWorkUnit(sizing.unit);
    Phrases sentences{Phrase(Text::tr("cores = %1 + %2 × %3, by %4."), model.base, model.perUnit, unit,
                             describeMethod(model.method))};
    if (sizing.measuredUnits) {
        const auto levels = static_cast<int>(std::ranges::count(sizing.points, true, &CostPoint::healthy));
        sentences << Phrase(Text::tr("%n healthy level(s), from %1 to %2 %3.", nullptr, levels),
                            sizing.measuredUnits->first, sizing.measuredUnits->second, unit);
    }
    if (model.fit) {
        sentences << Phrase(Text::tr("R² %1; ranges are 90 % confidence."), model.fit->rSquared);
    }
    return join(sentences, " ");
}

} // namespace kneepoint
