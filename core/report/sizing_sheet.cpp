#include "core/report/sizing_sheet.h"

#include "core/common/text.h"
#include "core/tables/sizing_tables.h"

namespace kneepoint {
namespace {

using Look = SheetCell::Look;

constexpr qsizetype fewestRoomSizes = 3;

struct Formula {
    /// Other formulas of its row refer to it as {key}.
    QString key;
    QString text;
    /// For a step of the working, which the table of results has no column for.
    QString heading{};
};

QString whole(const QString& value) {
    return "INT((" + value + ")*(1+1E-12))";
}

QString quoted(QString text) {
    return '"' + text.replace('"', "\"\"") + '"';
}

class SizingSheet {
public:
    SizingSheet(const Sizing& sizing, int firstRow)
        : m_sizing(sizing), m_model(*sizing.model.value), m_firstRow(firstRow) {}

    SheetRows rows() {
        addMachines();
        addHeading(Text::tr("Assumptions"));
        addAssumptions();
        if (hasRooms()) {
            addRooms();
        }
        addHeading(Text::tr("From the run"));
        addMeasured();
        return m_rows;
    }

private:
    [[nodiscard]] bool hasRooms() const {
        return m_sizing.unit == WorkUnit::Tracks || m_sizing.unit == WorkUnit::Plain;
    }
    [[nodiscard]] QString nextRow() const { return QString::number(m_firstRow + m_rows.size() + 1); }

    void addHeading(const QString& text) { m_rows << QList<SheetCell>() << QList<SheetCell>{{text, Look::Heading}}; }

    void addValue(const QString& label, const QString& name, std::optional<double> value, Look look = Look::Working,
                  const QString& formula = {}) {
        m_rows.append({{label}, {value, look, formula, name}});
    }

    void addAssumptions() {
        const SizingRequest& request = m_sizing.request;
        addValue(Text::tr("Highest CPU use (%)"), "headroom", request.headroomPercent, Look::Input);
        addValue(Text::tr("Demand"), "demand", request.demand, Look::Input);
        addValue(Text::tr("Base (cores)"), "base_cores", m_model.base, Look::Input);
        addValue(Text::tr("Cores per unit"), "cores_per_unit", m_model.perUnit, Look::Input);
    }

    void addRooms() {
        const RoomMix& mix = m_sizing.request.rooms;
        addValue(Text::tr("Tracks that each person sends"), "tracks_each", mix.tracksEach, Look::Input);
        addValue(Text::tr("People seen at most"), "tiles", mix.visible, Look::Input);
        m_rows.append({{},
                       {Text::tr("Room size"), Look::Heading},
                       {Text::tr("Share"), Look::Heading},
                       {Text::tr("Weight"), Look::Heading},
                       {Text::tr("Tracks"), Look::Heading}});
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
                 {{}, Look::Working, QStringLiteral("tracks_each*N(B%1)*MAX(0,MIN(N(B%1)-1,tiles))").arg(last)}});
        }
        const auto column = [&](char letter) { return QStringLiteral("%1%2:%1%3").arg(QChar(letter), first, last); };
        const auto mean = [&](char letter) {
            return QStringLiteral("IF(SUM(%1)>0,SUMPRODUCT(%1,%2)/SUM(%1),0)").arg(column('D'), column(letter));
        };
        addValue(Text::tr("Mean room size"), "mean_size", {}, Look::Working, mean('B'));
        addValue(Text::tr("Mean tracks in a room"), "mean_tracks", {}, Look::Working, mean('E'));
        addValue(Text::tr("Largest room of the mix"), "largest_size", {}, Look::Working, "MAX(" + column('B') + ')');
    }

    void addMeasured() {
        const OtherCosts& costs = m_sizing.otherCosts;
        const auto& measured = m_sizing.measuredUnits;
        addValue(Text::tr("Lowest healthy load"), "measured_low",
                 measured ? std::optional(measured->first) : std::nullopt);
        addValue(Text::tr("Highest healthy load"), "measured_high",
                 measured ? std::optional(measured->second) : std::nullopt);
        addValue(Text::tr("Memory at no load (MiB)"), "memory_base",
                 costs.memory ? std::optional(costs.memory->intercept) : std::nullopt);
        addValue(Text::tr("Memory per unit (MiB)"), "memory_per_unit",
                 costs.memory ? std::optional(costs.memory->slope) : std::nullopt);
        addValue(Text::tr("Bandwidth per unit (Mbit/s)"), "mbit_per_unit", costs.mbitPerUnit);
        addValue(Text::tr("Connections or users per unit"), "users_per_unit", costs.connectionsPerUnit);
        if (const auto& fit = m_model.fit) {
            addValue(Text::tr("Fit: mean load"), "fit_mean", fit->meanX);
            addValue(Text::tr("Fit: variance of the mean"), "fit_floor",
                     m_model.band() / static_cast<double>(fit->count));
            addValue(Text::tr("Fit: curvature"), "fit_curvature", {}, Look::Working,
                     "cores_per_unit^2-" + QString::number(m_model.band() / fit->spreadX, 'G', 17));
        } else if (m_model.ratios) {
            addValue(Text::tr("Lowest ratio"), "ratio_low", m_model.ratios->first);
            addValue(Text::tr("Highest ratio"), "ratio_high", m_model.ratios->second);
        }
    }

    /// 1E+18 stands for no limit.
    [[nodiscard]] QList<Formula> limits() const {
        const QString spare = "({memory}*1024*(1-N({reserved})/100)-memory_base)";
        return {{"cpu_units", whole("MAX(0,({usable_cores}-base_cores)/cores_per_unit)"), Text::tr("CPU allows")},
                {"memory_units",
                 "IF(COUNT({memory},memory_base)=2,IF(" + spare + "<=0,0,IF(memory_per_unit>0," +
                     whole(spare + "/memory_per_unit") + ",1E+18)),1E+18)",
                 Text::tr("Memory allows")},
                {"mbit_units",
                 "IF(AND(ISNUMBER({mbit}),N(mbit_per_unit)>0)," + whole("{mbit}/mbit_per_unit") + ",1E+18)",
                 Text::tr("Bandwidth allows")},
                {"port_units",
                 hasRooms()
                     ? QString("IF(AND(ISNUMBER({ports}),mean_size>0),ROUNDUP(" +
                               whole(QStringLiteral("{ports}/%1/mean_size").arg(portsEach)) + "*mean_tracks,0),1E+18)")
                     : QString("1E+18"),
                 Text::tr("Ports allow")}};
    }

    /// The same as `CostModel::rangeAt`.
    [[nodiscard]] QList<Formula> range() const {
        const QString others = "{memory_units},{mbit_units},{port_units}";
        QList<Formula> formulas;
        QString low = "{usable_cores}/ratio_high";
        QString high = "{usable_cores}/ratio_low";
        if (m_model.fit) {
            formulas = {{"gap", "{usable_cores}-base_cores-cores_per_unit*fit_mean", Text::tr("Fit: gap")},
                        {"root", "SQRT(MAX(0,({gap}*cores_per_unit)^2-fit_curvature*({gap}^2-fit_floor)))",
                         Text::tr("Fit: root")}};
            low = "MAX(0,IF(fit_curvature>0,fit_mean+({gap}*cores_per_unit-{root})/"
                  "fit_curvature,IF(AND({gap}>0,{root}>0),fit_mean+({gap}^2-fit_floor)/"
                  "({gap}*cores_per_unit+{root}),0)))";
            high = "IF(fit_curvature>0,MAX(0,fit_mean+({gap}*cores_per_unit+{root})/fit_curvature),1E+18)";
        }
        const QString knee = m_sizing.hasKnee ? ",IF({units}>measured_high,measured_high,1E+18)" : "";
        formulas.append({"most", "MIN(" + high + ',' + others + ')', Text::tr("Top of the range")});
        formulas.append({"least", whole("MIN(" + low + ',' + others + knee + ')'), Text::tr("Foot of the range")});
        const auto phrase = [](const QString& words) {
            return quoted(words).replace("%1", "\"&{least}&\"").replace("%2", "\"&" + whole("{most}") + "&\"");
        };
        return formulas << Formula{"range", "IF({most}>=1E+18," + phrase(Text::tr("%1 or more")) + ',' +
                                                phrase(Text::tr("%1 to %2")) + ')'};
    }

    [[nodiscard]] static QList<Formula> people() {
        return {
            {"rooms", "IF(mean_size>0,IF(largest_size<={largest_room}," + whole("{units}/mean_tracks") + ",0),\"\")"},
            {"participants", "IF(mean_size>0," + whole("{rooms}*mean_size") + ",\"\")"},
            {"mesh", "INT((1+SQRT(1+4*{units}/tracks_each))/2)", Text::tr("Room in which all see all")},
            {"seen", "IF(AND(ISNUMBER(tiles),{mesh}>N(tiles)),INT({units}/(tracks_each*MAX(1,tiles))),{mesh})",
             Text::tr("Room with the layout")},
            {"largest_room",
             QStringLiteral("MIN(IF({seen}<2,0,{seen}),IF(ISNUMBER({ports}),INT({ports}/%1),1E+18))").arg(portsEach)}};
    }

    [[nodiscard]] QList<Formula> formulas() const {
        const auto word = [](auto value) { return quoted(describe(value)); };
        const QString each = hasRooms() ? "IF(mean_size>0,{participants},{units})" : "{units}";
        QList<Formula> all{{"usable_cores", "{cores}*(1-N({reserved})/100)*headroom/100"},
                           {"units", "MIN({cpu_units},{memory_units},{mbit_units},{port_units})"}};
        all += m_model.fit || m_model.ratios ? range() : QList<Formula>();
        if (m_sizing.otherCosts.connectionsPerUnit) {
            all.append({"connections", whole("{units}*users_per_unit")});
        }
        all += hasRooms() ? people() : QList<Formula>();
        all += QList<Formula>{
            {"nodes", "IF(AND(N(demand)>0," + each + ">0),ROUNDUP(demand/" + each + ",0)+1,\"\")"},
            {"total_price", "IF(COUNT({price},{nodes})=2,{price}*{nodes},\"\")"},
            {"bound_by",
             QStringLiteral("IF({units}={cpu_units},%1,IF({units}={memory_units},%2,IF({units}={mbit_units},%3,%4)))")
                 .arg(word(Resource::Cpu), word(Resource::Memory), word(Resource::Bandwidth), word(Resource::Ports))},
            {"basis", QStringLiteral(
                          "IF(ISNUMBER(measured_high),IF({units}>measured_high,%1,IF({units}<measured_low,%2,%3)),%4)")
                          .arg(word(m_sizing.hasKnee ? Reach::BeyondKnee : Reach::BeyondMeasured),
                               word(Reach::BelowMeasured), word(Reach::Measured), word(Reach::Unmeasured))}};
        all += limits();
        std::ranges::stable_partition(all, [](const Formula& formula) { return formula.heading.isEmpty(); });
        return all;
    }

    void addMachines() {
        const Table results = everySizingColumn(m_sizing);
        const auto resultColumn = [&](const QString& key) {
            return std::ranges::find(results.columns, key, &Column::key) - results.columns.begin();
        };
        const QList<Formula> all = formulas();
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
                    const QString letters =
                        (column < 26 ? "" : "A") + QString(QChar(static_cast<char>('A' + column % 26)));
                    formula.text.replace('{' + keys[column] + '}', letters + nextRow());
                }
                cells.append({results.rows[index].value(resultColumn(formula.key)),
                              formula.heading.isEmpty() ? Look::Plain : Look::Working, formula.text});
            }
            m_rows << cells;
        }
    }

    const Sizing& m_sizing;
    const CostModel& m_model;
    int m_firstRow;
    SheetRows m_rows;
};

} // namespace

SheetRows sizingSheet(const Sizing& sizing, int firstRow) {
    return SizingSheet(sizing, firstRow).rows();
}

} // namespace kneepoint
