#include "core/report/sizing_sheet.h"

#include "core/common/text.h"
#include "core/report/sizing_formulas.h"
#include "core/tables/sizing_tables.h"
#include <cmath>

namespace kneepoint {
namespace {

using Look = SheetCell::Look;

constexpr qsizetype fewestRoomSizes = 3;

class SizingSheet {
public:
    SizingSheet(const Sizing& sizing, int firstRow) : m_sizing(sizing), m_firstRow(firstRow) {}

    SheetRows rows() {
        addMachines();
        addHeading(Text::tr("Assumptions"));
        addAssumptions();
        if (mayHaveRooms(m_sizing)) {
            addRooms();
        }
        addHeading(Text::tr("From the run"));
        addMeasured();
        for (qsizetype tier = 0; tier < m_sizing.tiers.size(); ++tier) {
            addTier(tier);
        }
        if (m_sizing.instance) {
            addHeading(Text::tr("What an instance carried, by its cores (0 for any)"));
            addCurve("instance", *m_sizing.instance);
        }
        if (m_sizing.scalesBy(ScaledBy::Replicas)) {
            addHeading(Text::tr("What the target carried, by its replicas"));
            addCurve("replica", m_sizing.scaling->curve);
        }
        addVerifications();
        return m_rows;
    }

private:
    [[nodiscard]] QString nextRow() const { return QString::number(m_firstRow + m_rows.size() + 1); }

    void addHeading(const QString& text) { m_rows << QList<SheetCell>() << QList<SheetCell>{{text, Look::Heading}}; }

    void addValue(const QString& label, const QString& name, std::optional<double> value, Look look = Look::Working,
                  const QString& formula = {}) {
        m_rows.append({{label}, {value, look, formula, name}});
    }

    void addAssumptions() {
        const SizingRequest& request = m_sizing.request;
        addValue(Text::tr("Highest use (%)"), "headroom", request.headroomPercent, Look::Input);
        addValue(Text::tr("Demand"), "demand", request.demand, Look::Input);
        addValue(Text::tr("Growth (times)"), "growth", request.growth, Look::Input);
        addValue(Text::tr("Spare nodes"), "spare_nodes", request.spareNodes, Look::Input);
    }

    void addRooms() {
        const RoomMix& mix = m_sizing.request.rooms;
        addRoomTerms();
        addValue(Text::tr("People seen at most"), "tiles", mix.visible, Look::Input);
        m_rows.append({{},
                       {Text::tr("Room size"), Look::Heading},
                       {Text::tr("Share"), Look::Heading},
                       {Text::tr("Weight"), Look::Heading},
                       {Text::tr("Tracks"), Look::Heading},
                       {Text::tr("Presenters"), Look::Heading}});
        const QString first = nextRow();
        QString last;
        for (qsizetype index = 0; index < std::max(fewestRoomSizes, mix.shares.size()); ++index) {
            const auto given = [&](double value) { return index < mix.shares.size() ? Cell(value) : Cell(); };
            last = nextRow();
            m_rows.append(
                {{index == 0 ? Text::tr("Rooms") : QString()},
                 {given(mix.shares.value(index).size), Look::Input, {}, index == 0 ? "room_size" : ""},
                 {given(mix.shares.value(index).weight), Look::Input},
                 {{}, Look::Working, QStringLiteral("IF(N(B%1)>=2,IF(ISNUMBER(C%1),C%1,1),0)").arg(last)},
                 {{},
                  Look::Working,
                  QStringLiteral("IF(N(B#)<2,0,IF(N(F#)>0,%1,%2))")
                      .arg(tracksOfRoom("webinar_", "F#"), tracksOfRoom({}, "B#"))
                      .replace('#', last)},
                 {mix.shares.value(index).presenters ? Cell(*mix.shares[index].presenters) : Cell(), Look::Input}});
        }
        const auto column = [&](char letter) { return QStringLiteral("%1%2:%1%3").arg(QChar(letter), first, last); };
        const auto mean = [&](char letter) {
            return QStringLiteral("IF(SUM(%1)>0,SUMPRODUCT(%1,%2)/SUM(%1),0)").arg(column('D'), column(letter));
        };
        addValue(Text::tr("Mean room size"), "mean_size", {}, Look::Working, mean('B'));
        addValue(Text::tr("Mean tracks in a room"), "mean_tracks", {}, Look::Working, mean('E'));
        addValue(Text::tr("Largest room of the mix"), "largest_size", {}, Look::Working, "MAX(" + column('B') + ')');
        addValue(Text::tr("Most tracks in a room"), "largest_tracks", {}, Look::Working, "MAX(" + column('E') + ')');
    }

    /// This formula mirrors `RoomTerms::of`, for the room size in column B.
    static QString tracksOfRoom(const QString& kind, const QString& senders) {
        return QStringLiteral("%1per_room+%1per_sender*%2+%1per_listener*(B#-1)+IF(%2>1,%1per_second_speaker,0)+"
                              "%1tracks_each*(%2*MIN(%2-1,tiles)+(B#-%2)*MIN(%2,tiles))")
            .arg(kind, senders);
    }

    void addRoomTerms() {
        using Terms = RoomTerms<double>;
        const RoomMix& mix = m_sizing.request.rooms;
        m_rows.append({{Text::tr("Tracks that cost as much as"), Look::Heading},
                       {Text::tr("In a meeting"), Look::Heading},
                       {Text::tr("In a webinar"), Look::Heading}});
        const auto add = [&](const QString& label, const QString& name, double Terms::*term) {
            m_rows.append({{label},
                           {mix.meeting.*term, Look::Input, {}, name},
                           {mix.webinar.*term, Look::Input, {}, "webinar_" + name}});
        };
        add(Text::tr("Each sender in each person's view"), "tracks_each", &Terms::perView);
        add(Text::tr("Each sender"), "per_sender", &Terms::perSender);
        add(Text::tr("The room's speaker and screen"), "per_room", &Terms::perRoom);
        add(Text::tr("Each person who receives those"), "per_listener", &Terms::perListener);
        add(Text::tr("A second person shown large"), "per_second_speaker", &Terms::perSecondSpeaker);
        if (m_sizing.roomPricing) {
            m_rows.append({{Text::tr(
                "These, bandwidth and memory were worked out for the rooms below. For others, export again.")}});
        }
    }

    void addMeasured() {
        const OtherCosts& costs = m_sizing.otherCosts;
        const auto& measured = m_sizing.measuredUnits;
        addValue(Text::tr("Lowest healthy load"), "measured_low",
                 measured ? std::optional(measured->first) : std::nullopt);
        addValue(Text::tr("Highest healthy load"), "measured_high",
                 measured ? std::optional(measured->second) : std::nullopt);
        addValue(Text::tr("Bandwidth per unit (Mbit/s)"), "mbit_per_unit", costs.mbitPerUnit);
        addValue(Text::tr("Bandwidth of fixed workloads (Mbit/s)"), "mbit_base", costs.baseMbit);
        addValue(Text::tr("Connections or users per unit"), "users_per_unit", costs.connectionsPerUnit);
        addValue(Text::tr("Demand per unit"), "demand_per_unit", costs.demandPerUnit.value_or(1));
        if (m_sizing.degradedCores) {
            addValue(Text::tr("Cores used at the first bad level"), "degraded_cores", m_sizing.degradedCores);
        }
        if (costs.memory) {
            addValue(Text::tr("Memory at no load (MiB)"), "memory_base", costs.memory->base);
            addValue(Text::tr("Memory per unit (MiB)"), "memory_per_unit", costs.memory->perUnit);
            addProven(costs.memory->proven, {"memory_stages", Text::tr("Memory (MiB)")}, "memory_loads");
        }
    }

    void addProven(const QList<QPointF>& proven, const std::pair<QString, QString>& amounts, const QString& loads) {
        SheetRows stages;
        for (const QPointF& point : proven) {
            stages.append({{point.x(), Look::Working}, {point.y(), Look::Working}});
        }
        if (!stages.isEmpty()) {
            addTable({amounts, {loads, Text::tr("Healthy load")}}, stages);
        }
    }

    /// Each column is given as its name and its heading, and the name covers all of its rows.
    void addTable(const QList<std::pair<QString, QString>>& columns, SheetRows rows) {
        QList<SheetCell> headings;
        for (qsizetype column = 0; column < columns.size(); ++column) {
            headings.append({columns[column].second, Look::Heading});
            rows[0][column].name = columns[column].first;
            rows[0][column].namedRows = static_cast<int>(rows.size());
        }
        m_rows << headings << rows;
    }

    void addTier(qsizetype index) {
        const Tier& tier = m_sizing.tiers[index];
        const CostModel& model = tier.model;
        const QString suffix = tierSuffix(index);
        addHeading(under(tier.probe, Text::tr("CPU")));
        addValue(Text::tr("Base (cores)"), "base_cores" + suffix, model.base, Look::Input);
        addValue(Text::tr("Cores per unit"), "cores_per_unit" + suffix, model.perUnit, Look::Input);
        if (tier.mostCores) {
            addValue(Text::tr("Cores that its threads can use"), "most_cores" + suffix, tier.mostCores, Look::Input);
        }
        if (model.fit) {
            addValue(Text::tr("Fit: mean load"), "fit_mean" + suffix, model.fit->meanX);
            addValue(Text::tr("Fit: variance of the mean"), "fit_floor" + suffix,
                     model.band() / static_cast<double>(model.fit->count));
            addValue(Text::tr("Fit: curvature"), "fit_curvature" + suffix, {}, Look::Working,
                     "cores_per_unit" + suffix + "^2-" + QString::number(model.band() / model.fit->spreadX, 'G', 17));
        } else if (model.ratios) {
            addValue(Text::tr("Lowest ratio"), "ratio_low" + suffix, model.ratios->first);
            addValue(Text::tr("Highest ratio"), "ratio_high" + suffix, model.ratios->second);
        }
        addProven(tier.proven, {"stage_cores" + suffix, Text::tr("Cores")}, "stage_units" + suffix);
    }

    /// This table mirrors `ScalingCurve::line`.
    void addCurve(const QString& name, const ScalingCurve& curve) {
        addValue(Text::tr("Serial share"), name + "_serial", curve.serialShare);
        const QString share = curve.leavesHeadroom ? "*headroom/100" : "";
        const qsizetype origin = nextRow().toInt() + 1;
        SheetRows rows{QList<SheetCell>(8, {0.0, Look::Working})};
        for (const auto& [size, capacity, run] : curve.points) {
            const auto formula = [&](const QString& text) {
                return SheetCell{{}, Look::Working, QString(text).replace('#', QString::number(origin + rows.size()))};
            };
            rows.append({{size, Look::Working},
                         {capacity.held, Look::Working},
                         {capacity.ceiling, Look::Working},
                         {capacity.tooMuch, Look::Working},
                         formula("B#" + share),
                         formula("MIN(B#,C#" + share + ')'),
                         formula("N(D#)" + share),
                         formula(QStringLiteral("MAX(F%1:F#)").arg(origin))});
        }
        addTable({{name + "_sizes", Text::tr("Size")},
                  {{}, Text::tr("Held")},
                  {{}, Text::tr("Delivered when full")},
                  {{}, Text::tr("First bad load")},
                  {name + "_low", Text::tr("Bottom of the range")},
                  {name + "_safe", Text::tr("Carries")},
                  {name + "_high", Text::tr("Top of the range")},
                  {name + "_best", Text::tr("Most so far")}},
                 rows);
    }

    void addVerifications() {
        SheetRows rows;
        // A look-up takes the first that matches, which must be the newest.
        for (const Verification& test : m_sizing.verifications) {
            rows.prepend({{std::round(test.cores * 1e6) / 1e6, Look::Working},
                          {test.held, Look::Working},
                          {test.degraded ? 1.0 : 0.0, Look::Working}});
        }
        if (!rows.isEmpty()) {
            addHeading(Text::tr("Verifications"));
            addTable({{"tested_cores", Text::tr("Cores")},
                      {"tested_held", Text::tr("Held")},
                      {"tested_degraded", Text::tr("Degraded beyond that")}},
                     rows);
        }
    }

    void addMachines() {
        const Table results = everySizingColumn(m_sizing);
        const auto resultColumn = [&](const QString& key) {
            return std::ranges::find(results.columns, key, &Column::key) - results.columns.begin();
        };
        const QList<Formula> all = sizingFormulas(m_sizing);
        QStringList keys{"machine", "cores", "reserved", "memory", "mbit", "ports", "price"};
        QList<SheetCell> headings;
        for (const QString& heading : machineHeadings()) {
            headings.append({heading, Look::Heading});
        }
        for (const Formula& formula : all) {
            keys << formula.key;
            headings.append(
                {formula.heading.isEmpty() ? results.columns[resultColumn(formula.key)].heading : formula.heading,
                 Look::Heading});
        }
        m_rows << headings;
        for (qsizetype index = 0; index < m_sizing.rows.size(); ++index) {
            const Machine& machine = m_sizing.rows[index].machine;
            QList<SheetCell> cells;
            for (const Cell& cell : QList<Cell>{machine.name, machine.cores, machine.reservedPercent, machine.memoryGib,
                                                machine.mbitPerSecond, machine.ports, machine.price}) {
                cells.append({cell, Look::Input});
            }
            for (Formula formula : all) {
                for (qsizetype column = 0; column < keys.size(); ++column) {
                    formula.text.replace('{' + keys[column] + '}', columnName(column) + nextRow());
                }
                cells.append({results.rows[index].value(resultColumn(formula.key)),
                              formula.heading.isEmpty() ? Look::Plain : Look::Working, formula.text});
            }
            m_rows << cells;
        }
    }

    const Sizing& m_sizing;

    int m_firstRow;
    SheetRows m_rows;
};

} // namespace

QString columnName(qsizetype column) {
    constexpr qsizetype letters = 26;
    QString name;
    for (qsizetype rest = column + 1; rest > 0; rest = (rest - 1) / letters) {
        name.prepend(static_cast<char>('A' + (rest - 1) % letters));
    }
    return name;
}

SheetRows sizingSheet(const Sizing& sizing, int firstRow) {
    return SizingSheet(sizing, firstRow).rows();
}

} // namespace kneepoint
