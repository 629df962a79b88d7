#include "core/report/sizing_formulas.h"

#include "core/common/text.h"
#include "core/sizing/sizing_row.h"
#include "core/tables/sizing_tables.h"

namespace kneepoint {
namespace {

// Throughout, 1E+18 stands for no limit.

QString whole(const QString& value) {
    return "INT((" + value + ")*(1+1E-12))";
}

QString upToWhole(const QString& value) {
    return "ROUNDUP((" + value + ")*(1-1E-12),0)";
}

QString quoted(QString text) {
    return '"' + text.replace('"', "\"\"") + '"';
}

QString smallest(const QStringList& values) {
    return "MIN(" + values.join(',') + ')';
}

QString placeAmong(const QString& xs, const QString& x) {
    return QStringLiteral("MATCH(%1*(1+1E-12),%2,1)").arg(x, xs);
}

/// This formula mirrors `interpolate`.
QString between(const QString& xs, const QString& ys, const QString& x) {
    return QStringLiteral("IF(%4=ROWS(%1),INDEX(%2,%4),INDEX(%2,%4)+(INDEX(%2,%4+1)-INDEX(%2,%4))*(%3-INDEX(%1,%4))/"
                          "(INDEX(%1,%4+1)-INDEX(%1,%4)))")
        .arg(xs, ys, x, placeAmong(xs, x));
}

/// This mirrors `Consumption`, with the names of cells in place of its numbers.
struct ConsumptionCells {
    QString base;
    QString perUnit;
    QString amounts;
    QString loads;

    [[nodiscard]] QString byLine(const QString& amount) const {
        return QStringLiteral("MAX(0,(%1-%2)/%3)").arg(amount, base, perUnit);
    }
    [[nodiscard]] QString provenOn(const QString& amount) const {
        return "INDEX(" + loads + ',' + placeAmong(amounts, amount) + ')';
    }
    [[nodiscard]] QString unitsOn(const QString& amount) const {
        return QStringLiteral("MIN(MAX(%1,%2),%3+MAX(0,%4-MAX(%5))/%6)")
            .arg(byLine(amount), provenOn(amount), between(amounts, loads, amount), amount, amounts, perUnit);
    }
    [[nodiscard]] QString neededFor(const QString& units) const {
        return QStringLiteral("MAX(%1+%2*%3,%4)").arg(base, perUnit, units, between(loads, amounts, units));
    }
};

ConsumptionCells cpuCells(const QString& suffix = {}) {
    return {"base_cores" + suffix, "cores_per_unit" + suffix, "stage_cores" + suffix, "stage_units" + suffix};
}

ConsumptionCells memoryCells() {
    return {"memory_base", "memory_per_unit", "memory_stages", "memory_loads"};
}

QString phraseOf(const QString& words, const QString& first, const QString& second = {}) {
    return quoted(words).replace("%1", "\"&" + first + "&\"").replace("%2", "\"&" + second + "&\"");
}

QString spanOf(const QString& low, const QString& high) {
    return QStringLiteral("IF(%1=%2,%3,%4)")
        .arg(low, high, phraseOf("%1", low), phraseOf(Text::tr("%1 to %2"), low, high));
}

class FormulaWriter {
public:
    explicit FormulaWriter(const Sizing& sizing) : m_sizing(sizing) {}

    QList<Formula> write() {
        result("usable_cores", "IF(N({cores})>0,{free}*headroom/100,\"\")");
        step("free", "N({cores})*(1-N({reserved})/100)", Text::tr("Cores not reserved"));
        for (qsizetype tier = 0; tier < m_sizing.tiers.size(); ++tier) {
            limitByTier(tier);
        }
        if (m_sizing.instance) {
            limitByInstance();
        }
        if (m_sizing.sharedLimit() && m_sizing.scalesBy(ScaledBy::Replicas)) {
            limit(Resource::Database,
                  step("database_units", whole("MAX(replica_safe)"), Text::tr("The database allows")));
        }
        limitByMachine();
        addUnits();
        addPeople();
        addNodes();
        addWords();
        std::ranges::stable_partition(m_formulas, [](const Formula& formula) { return formula.heading.isEmpty(); });
        return m_formulas;
    }

private:
    struct Limit {
        QString units;
        QString words;
        QString tier;
    };

    void result(const QString& key, const QString& text) { m_formulas.append({key, text}); }

    QString step(const QString& key, const QString& text, const QString& heading) {
        m_formulas.append({key, text, heading});
        return '{' + key + '}';
    }

    [[nodiscard]] QString word(Resource resource) const { return quoted(describeLimit(m_sizing, resource)); }

    void limit(Resource resource, const QString& units) {
        m_limits.append({units, word(resource), {}});
        m_lows << units;
        m_highs << units;
    }

    /// A ? in these formulas stands for the tier's suffix.
    void limitByTier(qsizetype index) {
        const Tier& tier = m_sizing.tiers[index];
        const QString name = m_sizing.tiers.size() > 1 ? tier.probe : QString();
        const auto own = [&](const QString& key, QString text, const QString& heading) {
            return step(key + tierSuffix(index), text.replace('?', tierSuffix(index)), under(name, heading));
        };
        const QString cores =
            own("used", tier.mostCores ? "MIN({usable_cores},most_cores?*headroom/100)" : "{usable_cores}",
                Text::tr("Cores that its threads can use"));
        const ConsumptionCells consumption = cpuCells(tierSuffix(index));
        QString units = tier.proven.isEmpty() ? consumption.byLine(cores) : consumption.unitsOn(cores);
        if (tier.ranOut) {
            units = "MAX(" + units + ",IF({used?}>MAX(stage_cores?),MAX(stage_units?)*{used?}/MAX(stage_cores?),0))";
        }
        const QString proven =
            tier.proven.isEmpty() ? "0" : own("proven", consumption.provenOn(cores), Text::tr("Proven by a stage"));
        m_proven << proven;
        m_limits.append({own("cpu_units", whole(units), Text::tr("CPU allows")),
                         "IF(" + cores + "<{usable_cores}," + word(Resource::Threads) + ',' + word(Resource::Cpu) + ')',
                         name});
        // These formulas mirror `CostModel::rangeAt`.
        QString low = "{used?}/ratio_high?";
        QString high = "{used?}/ratio_low?";
        if (tier.model.fit) {
            own("gap", "{used?}-base_cores?-cores_per_unit?*fit_mean?", Text::tr("Fit: gap"));
            own("root", "SQRT(MAX(0,fit_curvature?*fit_floor?+{gap?}^2*(cores_per_unit?^2-fit_curvature?)))",
                Text::tr("Fit: root"));
            low = "IF(fit_curvature?>0,fit_mean?+({gap?}*cores_per_unit?-{root?})/fit_curvature?,"
                  "IF(AND({gap?}>0,{root?}>0),fit_mean?+({gap?}^2-fit_floor?)/({gap?}*cores_per_unit?+{root?}),0))";
            high = "IF(fit_curvature?>0,MAX(0,fit_mean?+({gap?}*cores_per_unit?+{root?})/fit_curvature?),1E+18)";
        }
        if (tier.model.fit || tier.model.ratios) {
            m_lows << own("cpu_low", "MAX(" + proven + ',' + low + ')', Text::tr("CPU allows at least"));
            m_highs << own("cpu_high", high, Text::tr("CPU allows at most"));
        }
    }

    /// These formulas mirror `ScalingCurve::at`.
    void limitByInstance() {
        const ScalingCurve& curve = *m_sizing.instance;
        const QString size =
            step("size",
                 m_sizing.degradedCores ? "IF({usable_cores}<=degraded_cores,MIN({free},MAX(instance_sizes)),{free})"
                                        : "{free}",
                 Text::tr("Cores that count"));
        const QString useful = curve.largestUsefulSize ? "MIN({size},most_cores)" : "{size}";
        step("times", m_sizing.growsWithCores() ? QString("MAX(1," + useful + "/MAX(instance_sizes))") : QString("1"),
             Text::tr("Times the largest size tested"));
        const auto at = [&](const QString& estimate) -> QString {
            const QString units =
                between("instance_sizes", "instance_" + estimate, size) + "*{times}/(1+instance_serial*({times}-1))";
            return m_sizing.degradedCores ? QString("MAX(" + units + ',' + smallest(m_proven) + ')') : units;
        };
        m_limits.append({step("instance_units", whole(at("safe")), Text::tr("An instance carries")),
                         word(Resource::Instance), m_sizing.tierOfBottleneck});
        m_lows << step("instance_least", at("low"), Text::tr("An instance carries at least"));
        if (!curve.line(ScalingCurve::Estimate::High, 1).isEmpty()) {
            m_highs << step("instance_most", at("high"), Text::tr("An instance carries at most"));
        }
    }

    void limitByMachine() {
        if (m_sizing.otherCosts.memory) {
            const QString units = memoryCells().unitsOn(
                step("free_memory", "N({memory})*1024*(1-N({reserved})/100)", Text::tr("Memory not reserved (MiB)")));
            limit(Resource::Memory, step("memory_units",
                                         QStringLiteral("IF(AND(ISNUMBER({memory}),%1<%2),%3,1E+18)")
                                             .arg(units, QString::number(boundlessUnits, 'f', 0), whole(units)),
                                         Text::tr("Memory allows")));
        }
        limit(Resource::Bandwidth, step("mbit_units",
                                        "IF(AND(ISNUMBER({mbit}),N(mbit_per_unit)>0)," +
                                            whole("MAX(0,{mbit}-mbit_base)/mbit_per_unit") + ",1E+18)",
                                        Text::tr("Bandwidth allows")));
        limit(Resource::Ports,
              step("port_units",
                   mayHaveRooms(m_sizing) ? QString("IF(AND(ISNUMBER({ports}),mean_size>0),ROUNDUP(" +
                                                    whole(QStringLiteral("{ports}/%1/mean_size").arg(portsEach)) +
                                                    "*mean_tracks,0),1E+18)")
                                          : QString("1E+18"),
                   Text::tr("Ports allow")));
    }

    void addUnits() {
        const auto allowed = [this] {
            QStringList all;
            std::ranges::transform(m_limits, std::back_inserter(all), &Limit::units);
            return smallest(all);
        };
        if (!m_sizing.verifications.isEmpty()) {
            const auto tested = [](const QString& column) -> QString {
                return "INDEX(" + column + ",MATCH(ROUND({free},6),tested_cores,0))";
            };
            step("verdict",
                 QStringLiteral("IFERROR(IF(%1<=%2*%3,1,-%4),0)")
                     .arg(allowed(), tested("tested_held"), QString::number(promiseTolerance),
                          tested("tested_degraded")),
                 Text::tr("Verified (1) or refuted (−1)"));
            result("verified_units", "IF({verdict}=0,\"\"," + tested("tested_held") + ')');
            limit(Resource::Verification,
                  step("test_units", "IF({verdict}<0," + whole("{verified_units}*headroom/100") + ",1E+18)",
                       Text::tr("Its verification allows")));
        }
        result("units", allowed());
        if (!hasRange()) {
            return;
        }
        if (m_sizing.request.isLinear() && m_sizing.hasKnee) {
            m_lows << "IF({units}>measured_high,measured_high,1E+18)";
        }
        step("least", "MIN({units}," + whole(smallest(m_lows)) + ')', Text::tr("Bottom of the range"));
        step("most", "MAX({units}," + whole(smallest(m_highs)) + ')', Text::tr("Top of the range"));
        result("range", "IF({most}>=1E+18," + phraseOf(Text::tr("%1 or more"), "{least}") + ',' +
                            spanOf("{least}", "{most}") + ')');
    }

    [[nodiscard]] bool hasRange() const { return m_sizing.request.method != CostMethod::Typed; }

    static QString largestRoomOn(const QString& units) {
        const QString left = "MAX(0," + units + "-per_room-per_second_speaker+per_listener)";
        const QString mesh = QStringLiteral("INT((%1+SQRT(%1^2+4*tracks_each*%2))/(2*tracks_each))")
                                 .arg("(tracks_each-per_sender-per_listener)", left);
        const QString seen =
            QStringLiteral(
                "IF(AND(ISNUMBER(tiles),%1>N(tiles)),INT(%2/(per_sender+per_listener+tracks_each*MAX(1,tiles))),%1)")
                .arg(mesh, left);
        return QStringLiteral("MIN(IF(%1<2,0,%1),IF(ISNUMBER({ports}),INT({ports}/%2),1E+18))")
            .arg(seen)
            .arg(portsEach);
    }

    static QString roomsOn(const QString& units) {
        return QStringLiteral("IF(AND(largest_tracks<=%1,OR(NOT(ISNUMBER({ports})),largest_size*%2<=N({ports}))),%3,0)")
            .arg(units, QString::number(portsEach), whole(units + "/mean_tracks"));
    }

    void addPeople() {
        if (m_sizing.otherCosts.connectionsPerUnit) {
            result("connections", whole("{units}*users_per_unit"));
        }
        if (mayHaveRooms(m_sizing)) {
            result("rooms", "IF(mean_size>0," + roomsOn("{units}") + ",\"\")");
            result("participants", "IF(mean_size>0," + whole("{rooms}*mean_size") + ",\"\")");
            result("largest_room", largestRoomOn("{units}"));
        }
    }

    [[nodiscard]] QString served(const QString& units) const {
        if (mayHaveRooms(m_sizing) &&
            m_sizing.request.demandUnit.value_or(DemandUnit::Participants) == DemandUnit::Participants) {
            return "IF(mean_size>0," + whole(roomsOn(units) + "*mean_size") + ',' + units + ')';
        }
        return units + "*demand_per_unit";
    }

    /// This formula mirrors `ScalingCurve::sizeFor`, but gives a number of instances.
    [[nodiscard]] QString replicasFor(const QString& factor) const {
        const QString wanted = '(' + factor + "*INDEX(replica_safe,2))";
        const QString gain = '(' + wanted + "/INDEX(replica_safe,ROWS(replica_safe)))";
        const QString beyond =
            QStringLiteral("MAX(replica_sizes)*%1*(1-replica_serial)/(1-%1*replica_serial)").arg(gain);
        // The line leads to the first point that carries enough, even if later points carry less.
        const QString line =
            QStringLiteral("INDEX(replica_sizes,%1)+(INDEX(replica_sizes,%1+1)-INDEX(replica_sizes,%1))*"
                           "(%2-INDEX(replica_safe,%1))/(INDEX(replica_safe,%1+1)-INDEX(replica_safe,%1))")
                .arg("SUMPRODUCT((replica_best<" + wanted + ")*1)", wanted);
        const QString first = QString::number(m_sizing.scaling->curve.points.first().size);
        return QStringLiteral("IF(%1<=MAX(replica_safe),%2,IF(%3*replica_serial<1,%4,\"\"))")
            .arg(wanted, upToWhole('(' + line + ")/" + first), gain, upToWhole(beyond + '/' + first));
    }

    /// Adds a column that counts the instances needed, and returns a reference to it. The cell is empty if no number of
    /// instances is enough.
    QString instancesAt(const QString& key, const QString& heading) {
        const QString each =
            step(key + "_serves", served('{' + key + '}'), under(heading, Text::tr("in the demand's unit")));
        const QString factor = "demand*growth/" + each;
        QString instances = m_sizing.scalesBy(ScaledBy::Replicas) ? replicasFor(factor) : upToWhole(factor);
        if (m_sizing.sharedLimit()) {
            const QString curve = m_sizing.scalesBy(ScaledBy::Replicas) ? "replica_safe" : "instance_safe";
            instances = "IF(demand*growth>" + served(whole("MAX(" + curve + ')')) + ",\"\"," + instances + ')';
        }
        return step(key + "_instances",
                    QStringLiteral("IF(AND(N(demand)>0,%1>0,{%2}<1E+18),%3,\"\")").arg(each, key, instances),
                    under(heading, Text::tr("instances")));
    }

    void addNodes() {
        const QString instances = instancesAt("units", Text::tr("Load"));
        result("nodes", QStringLiteral("IF(ISNUMBER(%1),%1+spare_nodes,\"\")").arg(instances));
        if (hasRange()) {
            const QString most = instancesAt("least", Text::tr("Bottom of the range"));
            const QString fewest = instancesAt("most", Text::tr("Top of the range"));
            const auto nodes = [](const QString& count) -> QString { return '(' + count + "+spare_nodes)"; };
            result("node_range",
                   QStringLiteral(
                       "IF(ISNUMBER({nodes}),IF(ISNUMBER(%1),IF(ISNUMBER(%2),%3,%4),IF(ISNUMBER(%2),%5,\"\")),\"\")")
                       .arg(fewest, most, spanOf(nodes(fewest), nodes(most)),
                            phraseOf(Text::tr("%1 or more"), nodes(fewest)),
                            phraseOf(Text::tr("%1 or fewer"), nodes(most))));
        }
        result("total_price", "IF(COUNT({price},{nodes})=2,{price}*{nodes},\"\")");
        if (mayShareMachines(m_sizing)) {
            addPacking(instances);
        }
    }

    void addPacking(const QString& instances) {
        QStringList shares{"{usable_cores}/" + cpuCells().neededFor("{units}"), "{mbit_units}/{units}",
                           "{port_units}/{units}"};
        if (m_sizing.otherCosts.memory) {
            shares << "IF(ISNUMBER({memory}),{free_memory}/MAX(1," + memoryCells().neededFor("{units}") + "),1E+18)";
        }
        const QString fit = smallest(shares);
        const QString leavesRoom = "OR({bound_by}=" + word(Resource::Threads) + ",{bound_by}=" +
                                   word(m_sizing.growsWithCores() ? Resource::Threads : Resource::Instance) + ')';
        result("instances_per_machine", "IF(AND({units}>0," + leavesRoom + "),MAX(1," + whole(fit) + "),\"\")");
        result("packed_nodes", "IF(COUNT({instances_per_machine}," + instances + ")=2," +
                                   upToWhole(instances + "/{instances_per_machine}") + "+spare_nodes,\"\")");
    }

    void addWords() {
        QString words = "\"\"";
        QString tier = words;
        for (auto limit = m_limits.crbegin(); limit != m_limits.crend(); ++limit) {
            words = "IF({units}=" + limit->units + ',' + limit->words + ',' + words + ')';
            tier = "IF({units}=" + limit->units + ',' + quoted(limit->tier) + ',' + tier + ')';
        }
        result("bound_by", words);
        if (m_sizing.tiers.size() > 1 || !m_sizing.tierOfBottleneck.isEmpty()) {
            result("tier", tier);
        }
        const auto reach = [](Reach each) { return quoted(describe(each)); };
        const QString basis =
            QStringLiteral("IF(ISNUMBER(measured_high),IF({units}>measured_high,%1,IF({units}<measured_low,%2,%3)),%4)")
                .arg(reach(m_sizing.hasKnee ? Reach::BeyondKnee : Reach::BeyondMeasured), reach(Reach::BelowMeasured),
                     reach(Reach::Measured), reach(Reach::Unmeasured));
        result("basis", m_sizing.verifications.isEmpty()
                            ? basis
                            : QStringLiteral("IF({verdict}>0,%1,IF({verdict}<0,%2,%3))")
                                  .arg(reach(Reach::Verified), reach(Reach::Refuted), basis));
    }

    const Sizing& m_sizing;
    QList<Formula> m_formulas;
    QList<Limit> m_limits;
    QStringList m_proven;
    QStringList m_lows;
    QStringList m_highs;
};

} // namespace

QList<Formula> sizingFormulas(const Sizing& sizing) {
    return FormulaWriter(sizing).write();
}

QString tierSuffix(qsizetype tier) {
    return tier == 0 ? QString() : QStringLiteral("_%1").arg(tier + 1);
}

bool mayHaveRooms(const Sizing& sizing) {
    return sizing.unit == WorkUnit::Tracks || sizing.unit == WorkUnit::Plain;
}

} // namespace kneepoint
