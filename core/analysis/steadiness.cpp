#include "core/analysis/steadiness.h"

#include "core/analysis/listeners.h"
#include "core/analysis/statistics.h"
#include <cmath>

namespace kneepoint {
namespace {

// docs/knee.md gives the reason for each of these.
constexpr double leastQueueGrowth = 2;
constexpr double leastShortfallShare = 0.05;
constexpr double leastTableShortfall = 0.1;
constexpr double longestRampUpShare = 0.3;
constexpr double leastStarvedShare = 0.1;
constexpr double plainlyStarvedShare = 0.5;
constexpr double smallerReplies = 0.7;
constexpr double fasterReplies = 0.2;
constexpr double coldFactor = 2.5;
constexpr double leastColdMs = 10;
constexpr qsizetype mostColdLevels = 2;

class SteadinessCheck {
public:
    SteadinessCheck(const QList<CurvePoint>& points, const Curve& curve, const WorkloadOutline& workload)
        : m_points(points), m_curve(curve), m_workload(workload) {}

    [[nodiscard]] QList<Symptom> at(qsizetype index) const {
        const QString& name = m_workload.name;
        const LevelUnit unit = m_workload.levelUnit;
        QList<Symptom> symptoms;
        if (const auto growth = value(index, metric::queueGrowth);
            growth >= leastQueueGrowth && (unit == LevelUnit::Rate || unit == LevelUnit::Arrivals)) {
            symptoms << symptom::GrowingQueue{name, *growth};
        } else if (unit == LevelUnit::Rate && shortfall(index) >= shortfall(0) + leastShortfallShare) {
            // Replies that take as long as the stage cause a shortfall at every level, so the lowest level is the
            // reference.
            symptoms << symptom::Shortfall{name, *value(index, metric::lateRate), static_cast<double>(level(index))};
        } else if (unit == LevelUnit::Rate &&
                   importedShortfall(index) >= usualImportedShortfall() + leastTableShortfall + chanceShare(index)) {
            symptoms << symptom::Shortfall{name, *attempted(index), static_cast<double>(level(index))};
        }
        if (const auto symptom = findMissedEvents(m_points, index, m_curve, m_workload)) {
            symptoms << *symptom;
        }
        if (waitsForReplies(unit) && starved(index) >= std::min(starved(0) + leastStarvedShare, plainlyStarvedShare) &&
            level(index) > 1) {
            symptoms << symptom::Starved{name, starved(index) * level(index), level(index)};
        }
        if (const auto usual = usualBelow(index, &SteadinessCheck::replyBytes), bytes = replyBytes(index);
            usual && bytes && *bytes <= smallerReplies * *usual &&
            (isFaster(index, &SteadinessCheck::typicalMs) || isFaster(index, &SteadinessCheck::fastestMs))) {
            symptoms << symptom::OtherReplies{name, *usual, *bytes};
        }
        return symptoms;
    }

private:
    using Figure = std::optional<double> (SteadinessCheck::*)(qsizetype) const;

    [[nodiscard]] std::optional<double> value(qsizetype index, Metric metric) const {
        return median(samplesOf(m_points[index].trusted, m_curve.measure(metric, m_workload.name)));
    }
    [[nodiscard]] int level(qsizetype index) const {
        return m_points[index].trusted.first().result.workloads.value(m_workload.name).level;
    }

    /// The shortfall allows for chance: two requests can fall either side of a second's end, and random arrivals vary
    /// far more.
    [[nodiscard]] double shortfall(qsizetype index) const {
        const auto finished = value(index, metric::lateRate);
        const double sliceSeconds = std::max(1.0, toSeconds(m_points[index].trusted.first().result.measured) / 8);
        const double chance =
            2 +
            (m_workload.arrivesAtRandom || m_workload.isFromTable() ? 2 * std::sqrt(level(index) / sliceSeconds) : 0);
        return finished ? std::max(0.0, 1 - (*finished + chance) / level(index)) : 0;
    }

    /// The requests a second that finished, whether they succeeded or not.
    [[nodiscard]] std::optional<double> attempted(qsizetype index) const {
        const auto throughput = value(index, metric::throughput);
        const double failed = value(index, metric::failedPercent).value_or(0);
        return throughput && failed < 100 ? std::optional(*throughput / (1 - failed / 100)) : std::nullopt;
    }
    /// An imported table seldom says how a stage went over time, so its mean rate has to do.
    [[nodiscard]] double importedShortfall(qsizetype index) const {
        const auto finished = attempted(index);
        if (!finished || !m_workload.isFromTable() || value(index, metric::lateRate) || m_curve.isRamp()) {
            return 0;
        }
        return std::max(0.0, 1 - *finished / level(index));
    }
    [[nodiscard]] double chanceShare(qsizetype index) const {
        return 2 / std::sqrt(std::max(1.0, value(index, metric::requests).value_or(HUGE_VAL)));
    }
    /// The same shortfall at the two lowest levels is the tool's, as when its mean includes a ramp-up.
    [[nodiscard]] double usualImportedShortfall() const {
        const bool isSteady =
            m_points.size() > 1 && std::abs(importedShortfall(1) - importedShortfall(0)) < leastShortfallShare;
        return isSteady ? std::min(importedShortfall(0), longestRampUpShare) : 0;
    }

    [[nodiscard]] double starved(qsizetype index) const {
        return std::min(1.0, value(index, metric::starvedClients).value_or(0) / level(index));
    }

    /// The bytes include the bodies of failures, so the size of a reply is unknown when many requests fail.
    [[nodiscard]] std::optional<double> replyBytes(qsizetype index) const {
        const auto mbit = value(index, metric::mbitPerSecond);
        const auto throughput = value(index, metric::throughput);
        const bool telling =
            m_workload.workUnit == WorkUnit::Requests && value(index, metric::failedPercent).value_or(0) < 1;
        return telling && mbit > 0 && throughput > 0 ? std::optional(*mbit * 1e6 / 8 / *throughput) : std::nullopt;
    }
    [[nodiscard]] std::optional<double> typicalMs(qsizetype index) const { return value(index, metric::p50); }
    [[nodiscard]] std::optional<double> fastestMs(qsizetype index) const { return value(index, metric::minLatency); }

    /// The usual value comes from the two lowest levels alone, so that changed replies never become the norm.
    [[nodiscard]] std::optional<double> usualBelow(qsizetype index, Figure figure) const {
        QList<double> earlier;
        for (qsizetype below = 0; below < std::min<qsizetype>(index, 2); ++below) {
            if (const auto each = (this->*figure)(below)) {
                earlier << *each;
            }
        }
        return median(earlier);
    }
    [[nodiscard]] bool isFaster(qsizetype index, Figure figure) const {
        const auto usual = usualBelow(index, figure);
        const auto here = (this->*figure)(index);
        return usual && here && *here <= fasterReplies * *usual;
    }

    const QList<CurvePoint>& m_points;
    const Curve& m_curve;
    const WorkloadOutline& m_workload;
};

} // namespace

bool hasGrowingQueue(const Figures& figures) {
    return figures[metric::queueGrowth] >= leastQueueGrowth;
}

QList<QList<Symptom>> findUnsteadiness(const QList<CurvePoint>& points, const Curve& curve,
                                       const WorkloadOutline& workload) {
    const SteadinessCheck check(points, curve, workload);
    QList<QList<Symptom>> symptoms;
    for (qsizetype index = 0; index < points.size(); ++index) {
        symptoms << check.at(index);
    }
    return symptoms;
}

QList<symptom::ColdStart> findColdStart(const QList<CurvePoint>& points, const Curve& curve, const QString& workload) {
    const auto figure = [&](qsizetype index, Metric metric) {
        return median(samplesOf(points.value(index).trusted, curve.measure(metric, workload)));
    };
    // Errors, empty replies and the logins of an overload are fast too, so the higher level has to do as well in all
    // else.
    const Metric delivery = deliveryOf(curve.levelUnit);
    const Metric tail = curve.tailLatency();
    const auto isWarm = [&](qsizetype index, qsizetype cold) {
        const double share = figure(index, delivery).value_or(0) / points[index].level;
        if (figure(index, metric::failedPercent) >= figure(cold, metric::failedPercent).value_or(0) + 1 ||
            figure(index, tail) > 2 * figure(cold, tail).value_or(HUGE_VAL)) {
            return false;
        }
        const auto bytes = [&](qsizetype at) {
            return figure(at, metric::mbitPerSecond).value_or(0) / figure(at, metric::throughput).value_or(1);
        };
        return share >= 0.9 * figure(cold, delivery).value_or(0) / points[cold].level &&
               !(bytes(index) < smallerReplies * bytes(cold));
    };
    const Metric latency = curve.typicalLatency();
    for (qsizetype count = std::min(mostColdLevels, points.size() - 1); count > 0; --count) {
        const auto later = figure(count, latency);
        QList<symptom::ColdStart> cold;
        for (qsizetype index = 0; index < count && later; ++index) {
            if (const auto early = figure(index, latency);
                early >= std::max(coldFactor * *later, *later + leastColdMs) && isWarm(count, index)) {
                cold.append({workload, *early, *later});
            }
        }
        if (cold.size() == count) {
            return cold;
        }
    }
    return {};
}

} // namespace kneepoint
