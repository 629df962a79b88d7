#include "core/analysis/symptoms.h"

#include "core/analysis/saturation.h"
#include "core/analysis/statistics.h"
#include "core/common/text.h"

namespace kneepoint {
namespace {

// docs/methods.md gives the reason for each of these.
constexpr double noticeableFailurePercent = 1;
constexpr double intolerableFailurePercent = 5;
constexpr double latencyJump = 5;
constexpr double leastLatencyRiseMs = 20;
constexpr double costJump = 1.6;
constexpr double leastCostedCores = 0.1;

class Examiner {
public:
    explicit Examiner(const Curve& curve) : m_curve(curve), m_points(curve.trustedPoints()) {
        for (const CurvePoint& point : m_points) {
            m_diagnoses.append({.level = point.level, .repeats = point.trusted.size()});
        }
    }

    QList<Diagnosis> run() {
        const bool latencyLimited = m_curve.limits[Metric::P95].has_value();
        findBreaches();
        for (const WorkloadOutline& workload : m_curve.workloads) {
            m_prefix = m_curve.workloads.size() > 1 ? QString(workload.name + ": ") : QString();
            const auto limited = limitsOn(workload, m_curve.limits);
            for (const Metric metric : failureMetrics()) {
                if (std::ranges::count(limited, metric, &std::pair<Metric, double>::first) == 0) {
                    findFailures(metric, workload.name);
                }
            }
            // Held connections may rightly be quiet, and what they carry is the server's to decide.
            const bool held = workload.workUnit == WorkUnit::Connections;
            findGaps(workload.name, held);
            const bool flattens = !latencyLimited && !held && !workload.fixedLevel &&
                                  workload.workUnit != WorkUnit::Tracks && findPlateau(workload.name);
            // Once users who wait have saturated a target, their latency grows with their number and adds nothing.
            if (!latencyLimited && !(flattens && isClosedLoop(m_curve, workload))) {
                findLatencyJump(workload.name);
            }
        }
        m_prefix.clear();
        if (!latencyLimited) {
            findCostJump();
        }
        return m_diagnoses;
    }

private:
    /// The median over a level's repeats, so that one odd repeat decides nothing.
    [[nodiscard]] std::optional<double> value(qsizetype index, Metric metric, const QString& source = {}) const {
        return median(samplesOf(m_points[index].trusted, m_curve.measure(metric, source)));
    }

    void note(qsizetype index, const QString& symptom) { m_diagnoses[index].symptoms << m_prefix + symptom; }

    void findBreaches() {
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            QList<AssessedStage> degraded = m_points[index].trusted;
            degraded.removeIf([](const AssessedStage& stage) { return stage.assessment.verdict != Verdict::Degraded; });
            if (2 * degraded.size() >= m_points[index].trusted.size()) {
                m_diagnoses[index].symptoms = degraded.first().assessment.breaches;
            }
        }
    }

    void findFailures(Metric metric, const QString& workload) {
        // A steady rate that is there from the lowest level on is the background, not a knee.
        std::optional<double> background;
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            const auto percent = value(index, metric, workload);
            if (!percent) {
                continue;
            }
            background = std::min(background.value_or(*percent), *percent);
            if (*percent >= std::clamp(2 * *background, noticeableFailurePercent, intolerableFailurePercent)) {
                note(index, describeFigure(metric, *percent));
            }
        }
    }

    void findGaps(const QString& workload, bool mayBeQuiet) {
        for (const Metric metric :
             {Metric::LossPercent, Metric::DiscardPercent, Metric::FailedPercent, Metric::Throughput, Metric::P95}) {
            bool measuredBelow = false;
            for (qsizetype index = 0; index < m_points.size(); ++index) {
                const auto figure = value(index, metric, workload);
                m_diagnoses[index].gapped = m_diagnoses[index].gapped || (measuredBelow && !figure);
                measuredBelow = measuredBelow || figure;
                if (metric == Metric::Throughput && figure == 0 && !mayBeQuiet && m_diagnoses[index].healthy()) {
                    note(index, Text::tr("no throughput at all"));
                }
            }
        }
    }

    void findLatencyJump(const QString& workload) {
        QList<double> earlier;
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            const auto p95 = value(index, Metric::P95, workload);
            const auto usual = median(earlier);
            if (p95 && usual && *p95 >= std::max(latencyJump * *usual, *usual + leastLatencyRiseMs)) {
                note(index, Text::tr("%1, up from %2").arg(describeFigure(Metric::P95, *p95), formatNumber(*usual)));
            } else if (p95) {
                earlier << *p95;
            }
        }
    }

    bool findPlateau(const QString& workload) {
        QList<LoadPoint> points;
        QList<qsizetype> indices;
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            if (const double throughput = value(index, Metric::Throughput, workload).value_or(0); throughput > 0) {
                const auto p50 = value(index, Metric::P50, workload);
                points.append({static_cast<double>(m_points[index].level), throughput,
                               p50 ? p50 : value(index, Metric::P95, workload)});
                indices << index;
            }
        }
        const auto corner = findSaturation(points);
        for (qsizetype after = corner.value_or(points.size()) + 1; after < points.size(); ++after) {
            const LoadPoint& before = points[*corner];
            const QString flat = Text::tr("throughput goes only from %1 to %2 a second")
                                     .arg(formatNumber(before.throughput), formatNumber(points[after].throughput));
            note(indices[after], before.latency && points[after].latency
                                     ? Text::tr("%1 while latency goes from %2 to %3 ms")
                                           .arg(flat, formatNumber(before.latency), formatNumber(points[after].latency))
                                     : flat);
        }
        return corner.has_value();
    }

    void findCostJump() {
        QList<double> earlier;
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            const auto cores = value(index, Metric::CpuMean);
            const double units = value(index, Metric::Units).value_or(0);
            if (!cores || units <= 0) {
                continue;
            }
            // One cheap stage must not make all later ones look dear, so the dearer of two is the reference.
            const qsizetype compared = index + 1 < m_points.size() ? 2 : 1;
            const double usual =
                earlier.isEmpty() ? 0 : std::ranges::max(earlier.last(std::min(compared, earlier.size())));
            const double cost = *cores / units;
            if (usual > 0 && *cores >= leastCostedCores && cost >= costJump * usual) {
                note(index, Text::tr("CPU per unit of work up %1-fold").arg(formatNumber(cost / usual)));
            } else {
                earlier << cost;
            }
        }
    }

    const Curve& m_curve;
    QList<CurvePoint> m_points;
    QList<Diagnosis> m_diagnoses;
    QString m_prefix;
};

} // namespace

const QList<Metric>& failureMetrics() {
    using enum Metric;
    static const QList<Metric> metrics{DisconnectPercent, LossPercent,           DiscardPercent,
                                       FailedPercent,     ConnectFailurePercent, TracksMissingPercent,
                                       LowerLayerPercent, FailedJourneyPercent};
    return metrics;
}

QList<Diagnosis> diagnose(const Curve& curve) {
    return Examiner(curve).run();
}

bool isClosedLoop(const Curve& curve, const WorkloadOutline& workload) {
    if (workload.levelUnit != LevelUnit::Plain || workload.workUnit == WorkUnit::Tracks) {
        return waitsForReplies(workload.levelUnit) && !workload.fixedLevel;
    }
    // An imported table does not say what its level counts. It is a rate if the throughput starts out equal to it.
    qsizetype measured = 0;
    qsizetype equal = 0;
    for (const CurvePoint& point : curve.trustedPoints().mid(0, 2)) {
        if (const auto throughput =
                median(samplesOf(point.trusted, curve.measure(Metric::Throughput, workload.name)))) {
            ++measured;
            equal += std::abs(*throughput / point.level - 1) < 0.03 ? 1 : 0;
        }
    }
    return equal < measured;
}

} // namespace kneepoint
