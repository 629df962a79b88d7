#include "core/exchange/sizing_tables.h"

#include "core/common/text.h"
#include "core/exchange/run_tables.h"

namespace kneepoint {
namespace {

QString describeResource(Resource resource) {
    const std::array words{Text::tr("CPU"), Text::tr("memory"), Text::tr("bandwidth"), Text::tr("ports")};
    return words.at(static_cast<std::size_t>(resource));
}

Cell reachCell(Reach reach) {
    const std::array words{Text::tr("measured range"), Text::tr("extrapolated: below the measured range"),
                           Text::tr("extrapolated: beyond the measured range"),
                           Text::tr("extrapolated: beyond the knee"), Text::tr("not measured")};
    return {words.at(static_cast<std::size_t>(reach)),
            reach == Reach::Measured ? Cell::Tone::Good : Cell::Tone::Doubtful};
}

QString describeRange(const std::optional<UnitRange>& range) {
    if (!range) {
        return {};
    }
    return range->high ? Text::tr("%1 to %2").arg(formatNumber(range->low), formatNumber(range->high))
                       : Text::tr("%1 or more").arg(formatNumber(range->low));
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace

Table sizingTable(const Sizing& sizing) {
    Table table{{{Text::tr("Machine"), "machine"},
                 {Text::tr("Cores"), "cores"},
                 {Text::tr("Usable cores"), "usable_cores"},
                 {capitalised(describeWorkUnit(sizing.unit)), "units"},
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
        table.rows.append({row.machine.name, row.machine.cores, row.usableCores, row.units, describeRange(row.range),
                           row.connections, row.rooms, row.participants, row.largestRoom, row.nodes, row.totalPrice,
                           describeResource(row.binding), reachCell(row.reach)});
    }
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
            << model.perUnit << hostSummary(run) << sizing.caveats.join(' ');
    }
    return table;
}

QString sizingConclusion(const Sizing& sizing) {
    if (!sizing.model.value) {
        return sizing.model.refusal;
    }
    if (sizing.rows.isEmpty()) {
        return Text::tr("Add a machine to size it.");
    }
    const SizingRow& row = sizing.rows.first();
    QString load = Text::tr("%1 %2").arg(formatNumber(row.units), describeWorkUnit(sizing.unit));
    if (row.participants) {
        load =
            Text::tr("%1, or %n participant(s)", nullptr, static_cast<int>(std::min(*row.participants, 2e9))).arg(load);
    }
    QString warning;
    if (row.reach == Reach::BeyondKnee) {
        const double cores = std::ranges::max(sizing.points, {}, &CostPoint::cores).cores;
        warning =
            ' ' +
            Text::tr(
                "That holds only if CPU caused the knee: the run degraded beyond %1 and never used more than %2 cores.")
                .arg(formatNumber(sizing.measuredUnits->second), formatNumber(cores));
    }
    return (row.reach == Reach::Measured
                ? Text::tr("A %1-core machine at up to %2 % CPU carries %3.")
                : Text::tr("By extrapolation, a %1-core machine at up to %2 % CPU carries %3."))
               .arg(formatNumber(row.machine.cores), formatNumber(sizing.request.headroomPercent), load) +
           warning;
}

QString describeModel(const Sizing& sizing) {
    if (!sizing.model.value) {
        return {};
    }
    const CostModel& model = *sizing.model.value;
    const QString unit = describeWorkUnit(sizing.unit);
    QString text = Text::tr("cores = %1 + %2 × %3, by %4.")
                       .arg(formatNumber(model.base), formatNumber(model.perUnit), unit, describeMethod(model.method));
    if (sizing.measuredUnits) {
        const auto levels = static_cast<int>(std::ranges::count(sizing.points, true, &CostPoint::healthy));
        text +=
            ' ' + Text::tr("%n healthy level(s), from %1 to %2 %3.", nullptr, levels)
                      .arg(formatNumber(sizing.measuredUnits->first), formatNumber(sizing.measuredUnits->second), unit);
    }
    if (model.fit) {
        text += ' ' + Text::tr("R² %1; ranges are 90 % confidence.").arg(formatNumber(model.fit->rSquared));
    }
    return text;
}

} // namespace kneepoint
