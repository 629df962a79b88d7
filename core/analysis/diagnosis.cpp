#include "core/analysis/diagnosis.h"

#include "core/analysis/listeners.h"
#include "core/analysis/ramp_lag.h"
#include "core/analysis/rate_limit.h"
#include "core/analysis/saturation.h"
#include "core/analysis/statistics.h"
#include "core/analysis/steadiness.h"

namespace kneepoint {
namespace {

// docs/knee.md gives the reason for each of these.
constexpr double noticeableFailurePercent = 1;
constexpr double latencyJump = 5;
constexpr double leastLatencyRiseMs = 20;
constexpr double costJump = 1.6;
constexpr double leastCostedCores = 0.1;

/// With fewer requests than this, a step's p95 is just its slowest request.
constexpr double fewestForStepJump = 20;

bool boundsLatency(const Threshold& threshold) {
    return threshold.max && threshold.definition() != nullptr && threshold.definition()->has(MetricRole::Latency);
}

/// Returns where the figure crossed its bound between the level below and this one, from 0 to 1. Without a level below,
/// the figure that is furthest out of bounds gets the lowest value.
double crossingOf(const ThresholdResult& result, const QList<AssessedStage>& below) {
    if (!result.value) {
        return 1;
    }
    const double bound = result.threshold.boundNear(result.value);
    for (const AssessedStage& stage : below) {
        for (const ThresholdResult& earlier : stage.assessment.thresholds) {
            if (earlier.threshold == result.threshold && earlier.value) {
                return earlier.isBroken() ? 0 : (bound - *earlier.value) / (*result.value - *earlier.value);
            }
        }
    }
    return std::min(std::abs(bound), std::abs(*result.value)) / std::max(std::abs(bound), std::abs(*result.value));
}

/// Predicts the most CPU that `units` should need from the earlier (units, cores) points, or zero without any. The
/// prediction is proportional to the last point, or lower if the points show a large base cost.
double expectedCores(const QList<QPointF>& earlier, double units) {
    constexpr double uncertainty = 0.1;
    if (earlier.isEmpty()) {
        return 0;
    }
    const QPointF first = earlier.first();
    const QPointF last = earlier.last();
    double slope = last.y() / last.x();
    // Small amounts of CPU are mostly the cost of waking up, which says nothing of a base.
    if (last.x() > first.x() && units > last.x() && first.y() >= leastCostedCores) {
        const QPointF before = earlier[earlier.size() - 2];
        const auto slopeFrom = [&](QPointF from) {
            return from.x() < last.x()
                       ? ((1 + uncertainty) * last.y() - (1 - uncertainty) * from.y()) / (last.x() - from.x())
                       : slope;
        };
        slope = std::clamp(std::max(slopeFrom(first), slopeFrom(before)), 0.0, slope);
    }
    return last.y() + slope * (units - last.x());
}

class Examiner {
public:
    explicit Examiner(const Curve& curve) : m_curve(curve), m_points(curve.trustedPoints()) {
        for (const CurvePoint& point : m_points) {
            m_diagnoses.append(
                {.level = point.level,
                 .repeats = point.trusted.size(),
                 .throughput = median(samplesOf(point.trusted, curve.measure(deliveryOf(curve.levelUnit))))});
        }
    }

    QList<Diagnosis> run() {
        findBreaches();
        for (const WorkloadOutline& workload : m_curve.workloads) {
            const QList<symptom::ColdStart> cold = findColdStart(m_points, m_curve, workload.name);
            for (qsizetype index = 0; index < cold.size(); ++index) {
                note(index, cold[index]);
            }
            m_firstWarm = std::max(m_firstWarm, cold.size());
        }
        for (const WorkloadOutline& workload : m_curve.workloads) {
            examine(workload);
        }
        if (std::ranges::none_of(m_curve.thresholds, boundsLatency)) {
            findCostJump();
        }
        honourStatedVerdicts();
        markLaggingSlices(m_diagnoses, m_points, m_curve);
        return m_diagnoses;
    }

private:
    /// The median over a level's repeats, so that one odd repeat decides nothing.
    [[nodiscard]] std::optional<double> value(qsizetype index, Metric metric, const QString& source = {}) const {
        return median(samplesOf(m_points[index].trusted, m_curve.measure(metric, source)));
    }

    void note(qsizetype index, const Symptom& symptom) { m_diagnoses[index].symptoms << symptom; }

    void examine(const WorkloadOutline& workload) {
        QList<Metric> unjudged = metricsWith(MetricRole::Failure);
        bool latencyIsJudged = false;
        for (const Threshold& threshold : m_curve.thresholds) {
            for (const Metric metric : threshold.max ? metricsJudgedBy(threshold, workload) : QList<Metric>()) {
                latencyIsJudged = latencyIsJudged || boundsLatency(threshold);
                unjudged.removeIf([&](Metric each) { return each == metric && threshold.step.isEmpty(); });
            }
        }
        for (const Metric metric : std::as_const(unjudged)) {
            findFailures(metric, workload.name);
        }
        // Open connections may rightly be idle, because the server decides what to send on them.
        const bool held = workload.workUnit == WorkUnit::Connections;
        findGaps(workload.name, held);
        findBriefEntries(workload);
        const auto unsteady = findUnsteadiness(m_points.sliced(m_firstWarm), m_curve, workload);
        for (qsizetype index = 0; index < unsteady.size(); ++index) {
            m_diagnoses[m_firstWarm + index].symptoms += unsteady[index];
        }
        auto outrun = findOutrunSlices(m_points, m_curve, workload);
        outrun.insert(findLevelsOnBurst(m_points, m_curve, workload));
        for (const auto& [index, symptom] : outrun.asKeyValueRange()) {
            note(index, symptom);
        }
        if (latencyIsJudged) {
            return;
        }
        const bool asks = held && makesRoundTrips(m_points, m_curve, workload);
        const Loop loop = asks || isClosedLoop(m_curve, workload) ? Loop::Closed : Loop::Open;
        const bool mayFlatten = (!held || asks) && !workload.fixedLevel && workload.workUnit != WorkUnit::Tracks;
        const auto corner = mayFlatten ? findPlateau(workload, loop) : std::nullopt;
        // Once a closed loop has saturated the target, latency just grows with the number of users and is no new
        // symptom.
        findLatencyJumps(workload.name, corner && loop == Loop::Closed ? *corner + 1 : m_points.size());
    }

    /// A table that calls a level ok has applied thresholds of its own, which overrule the shape as ours would.
    void honourStatedVerdicts() {
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            if (std::ranges::all_of(m_points[index].trusted, &StageResult::statedOk, &AssessedStage::result)) {
                m_diagnoses[index].symptoms.removeIf([](const Symptom& symptom) {
                    return std::holds_alternative<symptom::LatencyJump>(symptom) ||
                           std::holds_alternative<symptom::Plateau>(symptom) ||
                           std::holds_alternative<symptom::CostJump>(symptom);
                });
            }
        }
    }

    void findBreaches() {
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            QList<AssessedStage> degraded = m_points[index].trusted;
            degraded.removeIf([](const AssessedStage& stage) { return stage.assessment.verdict != Verdict::Degraded; });
            if (2 * degraded.size() < m_points[index].trusted.size()) {
                continue;
            }
            QList<Breach> breaches = degraded.first().assessment.breaches;
            std::ranges::stable_sort(breaches, {}, [&](const Breach& breach) {
                const auto* result = std::get_if<ThresholdResult>(&breach);
                return std::pair(breach.index(),
                                 result != nullptr ? crossingOf(*result, m_points.value(index - 1).trusted) : 0);
            });
            m_diagnoses[index].symptoms = {breaches.begin(), breaches.end()};
            m_diagnoses[index].breachedRepeats = degraded.size();
        }
    }

    void findFailures(Metric metric, const QString& workload) {
        // A steady failure rate that is there from the lowest level on is background noise, not a knee.
        std::optional<double> background;
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            const auto percent = value(index, metric, workload);
            if (!percent) {
                continue;
            }
            background = std::min(background.value_or(*percent), *percent);
            if (*percent >= std::clamp(2 * *background, noticeableFailurePercent, intolerableFailurePercent) &&
                addsToFailedRequests(metric, percent, value(index, metric::failedPercent, workload))) {
                note(index, symptom::Failures{workload, metric, *percent});
            }
        }
    }

    void findGaps(const QString& workload, bool mayBeQuiet) {
        for (const Metric metric : metricsWith(MetricRole::Headline)) {
            if (definitionOf(metric).isOfProbes()) {
                continue;
            }
            bool measuredBelow = false;
            for (qsizetype index = 0; index < m_points.size(); ++index) {
                const auto figure = value(index, metric, workload);
                m_diagnoses[index].gapped = m_diagnoses[index].gapped || (measuredBelow && !figure);
                measuredBelow = measuredBelow || figure;
                if (metric == metric::throughput && figure == 0 && !mayBeQuiet && m_diagnoses[index].healthy()) {
                    note(index, symptom::NoThroughput{workload});
                }
            }
        }
    }

    /// An entry of a profile that ends before its journeys reach their last steps has not shown that it holds.
    void findBriefEntries(const WorkloadOutline& workload) {
        for (qsizetype index = 0; index < m_points.size(); ++index) {
            const StageHeader& header = m_points[index].trusted.first().result.header;
            m_diagnoses[index].gapped = m_diagnoses[index].gapped ||
                                        (header.part && !header.isSlice() && !workload.reachesFullLoad(header.timing));
        }
    }

    /// Each step is checked too, because a slowdown in a rare or a fast step does not show in the workload's overall
    /// p95. Only the points before `end` are judged.
    void findLatencyJumps(const QString& workload, qsizetype end) {
        const Metric tail = m_curve.tailLatency();
        const QMap<qsizetype, symptom::LatencyJump> whole = jumpsIn(tail, workload, {}, end);
        for (const auto& [index, jump] : whole.asKeyValueRange()) {
            note(index, jump);
        }
        for (const QString& step : m_curve.steps(workload)) {
            const auto jumps = jumpsIn(tail, workload, step, end);
            for (const auto& [index, jump] : jumps.asKeyValueRange()) {
                if (!whole.contains(index) &&
                    median(samplesOf(m_points[index].trusted, stepMeasure(metric::requests, workload, step))) >=
                        fewestForStepJump) {
                    note(index, jump);
                }
            }
        }
    }

    [[nodiscard]] QMap<qsizetype, symptom::LatencyJump> jumpsIn(Metric tail, const QString& workload,
                                                                const QString& step, qsizetype end) const {
        const Measure latency = step.isEmpty() ? m_curve.measure(tail, workload) : stepMeasure(tail, workload, step);
        QMap<qsizetype, symptom::LatencyJump> jumps;
        QList<double> earlier;
        for (qsizetype index = m_firstWarm; index < end; ++index) {
            const auto ms = median(samplesOf(m_points[index].trusted, latency));
            const auto usual = median(earlier);
            if (ms && usual && *ms >= std::max(latencyJump * *usual, *usual + leastLatencyRiseMs)) {
                jumps.insert(index, {workload, step, *usual, *ms, tail});
            } else if (ms) {
                earlier << *ms;
            }
        }
        return jumps;
    }

    /// Returns the index of the last point before the plateau.
    std::optional<qsizetype> findPlateau(const WorkloadOutline& outline, Loop loop) {
        const QString& workload = outline.name;
        QList<LoadPoint> points;
        QList<qsizetype> indices;
        for (qsizetype index = m_firstWarm; index < m_points.size(); ++index) {
            if (const double throughput = value(index, deliveryOf(outline.levelUnit), workload).value_or(0);
                throughput > 0) {
                std::optional<double> latency;
                for (const Metric typical : {metric::p50, metric::p95, metric::meanLatency}) {
                    latency = latency ? latency : value(index, typical, workload);
                }
                // The levels have to rise, even where a longer ramp-up left a test with no more users on average.
                const double level = *median(samplesOf(m_points[index].trusted, m_curve.effectiveLevel()));
                if (level <= points.value(points.size() - 1).level) {
                    continue;
                }
                points.append({level, throughput, latency});
                indices << index;
            }
        }
        auto corner = findSaturation(points, loop);
        if (corner && m_curve.isRamp()) {
            corner = sharpenCorner(points, *corner);
        }
        for (qsizetype after = corner.value_or(points.size()) + 1; after < points.size(); ++after) {
            // Noise may have raised this point's throughput, so the symptom quotes the first point from here on that
            // looks flat.
            const LoadPoint& start = points[*corner];
            const auto flat = std::find_if(points.begin() + after, points.end() - 1, [&](const LoadPoint& point) {
                return point.throughput / start.throughput < std::sqrt(point.level / start.level);
            });
            const qsizetype quoted = m_curve.isRamp() ? after : flat - points.begin();
            // Where every request failed, the throughput is that of late replies to the warm-up.
            if (value(indices[after], metric::failedPercent, workload) != 100 ||
                m_diagnoses[indices[after]].healthy()) {
                note(indices[after],
                     symptom::Plateau{workload, start, points[quoted],
                                      quoted > after ? std::optional(m_points[indices[quoted]].level) : std::nullopt});
            }
        }
        return corner ? std::optional(indices[*corner]) : std::nullopt;
    }

    /// Held connections also cost CPU for their events, which in a chat room grow with the square of their number.
    void findCostJump() {
        QMap<Metric, QList<QPointF>> earlier;
        const QList<Metric> works =
            m_curve.workUnit == WorkUnit::Connections ? QList{metric::units, metric::throughput} : QList{metric::units};
        for (qsizetype index = m_firstWarm; index < m_points.size(); ++index) {
            const auto cores = value(index, metric::cpuMean);
            if (!cores || value(index, metric::units) <= 0) {
                continue;
            }
            // One unusually cheap stage must not make all later ones look expensive, so the highest prediction is used.
            double expected = 0;
            for (const Metric work : works) {
                const QList<QPointF>& points = earlier[work];
                const double amount = value(index, work).value_or(0);
                expected = std::max(
                    {expected, expectedCores(points, amount),
                     index + 1 < m_points.size() ? expectedCores(points.mid(0, points.size() - 1), amount) : 0});
            }
            if (expected > 0 && *cores >= leastCostedCores && *cores >= costJump * expected) {
                note(index, symptom::CostJump{*cores, expected});
                continue;
            }
            for (const Metric work : works) {
                if (const auto amount = value(index, work); amount > 0) {
                    earlier[work].append({*amount, *cores});
                }
            }
        }
    }

    const Curve& m_curve;
    QList<CurvePoint> m_points;
    QList<Diagnosis> m_diagnoses;
    /// The index of the first point after a cold start. Earlier points would distort the shape of the curve.
    qsizetype m_firstWarm = 0;
};

} // namespace

const ThresholdResult* thresholdIn(const Symptom& symptom) {
    return std::get_if<ThresholdResult>(std::get_if<Breach>(&symptom));
}

QList<Diagnosis> diagnose(const Curve& curve) {
    return Examiner(curve).run();
}

QList<Diagnosis> diagnoseRepeats(Curve curve, int level) {
    CurvePoint& point = *std::ranges::find(curve.points, level, &CurvePoint::level);
    QList<Diagnosis> repeats;
    for (const AssessedStage& stage : std::exchange(point.trusted, {})) {
        point.trusted = {stage};
        const QList<Diagnosis> diagnoses = diagnose(curve);
        repeats << *std::ranges::find(diagnoses, level, &Diagnosis::level);
    }
    return repeats;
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
                median(samplesOf(point.trusted, curve.measure(metric::throughput, workload.name)))) {
            ++measured;
            equal += std::abs(*throughput / point.level - 1) < 0.03 ? 1 : 0;
        }
    }
    return equal < measured;
}

} // namespace kneepoint
