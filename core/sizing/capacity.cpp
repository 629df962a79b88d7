#include "core/sizing/capacity.h"

#include "core/analysis/resources.h"
#include "core/analysis/statistics.h"
#include "core/common/error.h"
#include "core/common/text.h"
#include "core/metrics/server_series.h"
#include "core/sizing/consumption.h"

#include <QRegularExpression>

#include <cmath>

namespace kneepoint {
namespace {

std::optional<double> unitsAt(const Curve& curve, int level) {
    return median(samplesOf(curve.at(level).trusted, curve.measure(metric::units)));
}

/// An overloaded target still serves logins, the cheap steps of journeys that then get stuck, and the cheap workloads
/// of a mix. So the work counts only as far as whole journeys, and the workload that grew least, kept up with it.
std::optional<double> unitsDelivered(const Curve& whole, const Knee& knee) {
    const Curve curve = withoutHealthyRepeats(whole, knee);
    if (knee.capacityEstimate && curve.workUnit == WorkUnit::Requests) {
        return knee.capacityEstimate;
    }
    // A level that was outrun delivered more than the target can keep up.
    if (std::ranges::any_of(knee.symptoms,
                            [](const Symptom& each) { return std::holds_alternative<symptom::Outrun>(each); })) {
        return std::nullopt;
    }
    const int healthy = knee.healthyLevels.last();
    std::optional<double> units = unitsAt(curve, *knee.firstBad);
    for (const WorkloadOutline& workload : curve.workloads.first(curve.leaders())) {
        for (const Metric work : {metric::journeyRate, metric::units}) {
            const auto before = median(samplesOf(curve.at(healthy).trusted, curve.measure(work, workload.name)));
            const auto after = median(samplesOf(curve.at(*knee.firstBad).trusted, curve.measure(work, workload.name)));
            if (units && after && before > 0) {
                units = std::min(*units, unitsAt(curve, healthy).value_or(0) * *after / *before);
            }
        }
    }
    return units;
}

/// The requests a second, at the first bad level, of the steps that a healthy level does not take. Those are the logins
/// of the users that an overload adds.
double loginsAtOverload(const Curve& curve, const Knee& knee) {
    double logins = 0;
    for (const WorkloadOutline& workload : curve.workloads.first(curve.leaders())) {
        for (const QString& step : curve.steps(workload.name)) {
            const auto rateAt = [&](int level) {
                return median(samplesOf(curve.at(level).trusted, stepMeasure(metric::throughput, workload.name, step)));
            };
            logins += rateAt(knee.healthyLevels.last()).value_or(0) == 0 ? rateAt(*knee.firstBad).value_or(0) : 0;
        }
    }
    return logins;
}

/// units = scale × level ^ power. Tracks grow with up to the square of a room's size, and all else in proportion.
struct Demand {
    double scale = 1;
    double power = 1;
};

Demand demandOf(const CurveFindings& findings) {
    QList<QPointF> points;
    for (const int level : findings.knee.healthyLevels) {
        if (const auto units = unitsAt(findings.curve, level); units > 0) {
            points.append({static_cast<double>(level), *units});
        }
    }
    if (points.isEmpty()) {
        return {};
    }
    const QPointF first = points.first();
    const QPointF last = points.last();
    const double power = findings.curve.workUnit == WorkUnit::Tracks && points.size() > 1
                             ? std::clamp(std::log(last.y() / first.y()) / std::log(last.x() / first.x()), 1.0, 2.0)
                             : 1;
    return {last.y() / std::pow(last.x(), power), power};
}

/// The most that a level inside the knee's bracket could carry. A target that collapses under a set rate says nothing
/// of where its limit lies, so that may be anywhere up to the load that it was offered.
double mostWithinBracket(const CurveFindings& findings, double held) {
    constexpr double collapsedShare = 0.9;
    const Curve& curve = findings.curve;
    const int firstBad = *findings.knee.firstBad;
    const Demand demand = demandOf(findings);
    const double offered = demand.scale * std::pow(firstBad, demand.power);
    const auto delivered = unitsDelivered(curve, findings.knee);
    if (!delivered) {
        return std::max(offered, unitsAt(curve, findings.knee.degraded.last().level).value_or(0));
    }
    const double done = *delivered + loginsAtOverload(curve, findings.knee);
    const bool collapsed = done < collapsedShare * held && !isClosedLoop(curve, curve.workloads.first());
    return collapsed ? offered : std::min(done, offered);
}

/// Most tools' requests a second include the failed ones, and only a table of rates shows whether its own do. Returns
/// the share of the first bad level's throughput that surely succeeded.
double sureShareAtOverload(const CurveFindings& findings) {
    const Curve& curve = findings.curve;
    const bool isInDoubt = curve.workloads.first().isFromTable() && curve.levelUnit != LevelUnit::Rate;
    const auto failed = median(samplesOf(findings.knee.badRepeats, curve.measure(metric::failedPercent)));
    return isInDoubt ? 1 - failed.value_or(0) / 100 : 1;
}

QString busiestProbe(const Curve& curve, const StageResult& stage) {
    return curve.probes.isEmpty() ? QString() : std::ranges::max(curve.probes, {}, [&](const QString& probe) {
        return stage.probes.value(probe)[metric::cpuMean];
    });
}

std::optional<double> seriesAtKnee(const CurveFindings& findings, const QString& probe, const QString& name) {
    const auto stage = stageAtKnee(findings.curve, findings.knee);
    const QMap<QString, double> values =
        stage ? stage->servers.value(probe.isEmpty() ? busiestProbe(findings.curve, *stage) : probe).series
              : QMap<QString, double>();
    return values.contains(name) ? std::optional(values[name]) : std::nullopt;
}

/// Returns the value of an override whose name matches `words`, for a target whose size no probe measured.
std::optional<double> variableOf(const RunRecord& run, const QString& words) {
    const QRegularExpression name(words, QRegularExpression::CaseInsensitiveOption);
    for (const Override& change : run.overrides) {
        if (const double value = change.value.toDouble(); value > 0 && change.key.contains(name)) {
            return value;
        }
    }
    return std::nullopt;
}

/// Empty unless every run has a size and they are not all alike.
QList<double> sizesOf(qsizetype count, const std::function<std::optional<double>(qsizetype)>& sizeOf) {
    QList<double> sizes;
    for (qsizetype index = 0; index < count; ++index) {
        const auto size = sizeOf(index);
        if (!size) {
            return {};
        }
        sizes << std::round(*size * 100) / 100;
    }
    return sizes.count(sizes.first()) < count ? sizes : QList<double>();
}

std::pair<ScaledBy, QList<double>> findSizes(const QList<RunRecord>& runs, const QList<CurveFindings>& findings,
                                             const QString& probe) {
    const auto replicas = [&](qsizetype index) { return seriesAtKnee(findings[index], probe, series::replicas); };
    const auto cores = [&](qsizetype index) { return coresGiven(runs[index], findings[index], probe); };
    const auto named = [&](const QString& words) {
        return sizesOf(runs.size(), [&](qsizetype index) { return variableOf(runs[index], words); });
    };
    for (const auto& found : {std::pair(ScaledBy::Replicas, sizesOf(runs.size(), replicas)),
                              {ScaledBy::Cores, sizesOf(runs.size(), cores)},
                              {ScaledBy::Cores, named("core|cpu")},
                              {ScaledBy::Replicas, named("replica|instance|node|pod|worker|process")}}) {
        if (!found.second.isEmpty()) {
            return found;
        }
    }
    throw InputError(
        Text::tr("These runs show no difference in cores or replicas, so they give no scaling curve. "
                 "Probe the target's quota or replicas, or sweep a variable named `cores` or `replicas`."));
}

/// Amdahl's law through the last two points makes size ÷ capacity a straight line.
double serialShareOf(const ScalingCurve::Point& before, const ScalingCurve::Point& last) {
    const double lastCost = last.size / last.capacity.ceiling;
    const double slope = (lastCost - before.size / before.capacity.ceiling) / (last.size - before.size);
    return std::clamp(slope * last.size / lastCost, 0.0, 1.0);
}

} // namespace

std::optional<Capacity> capacityOf(const CurveFindings& findings) {
    const Knee& knee = findings.knee;
    double held = 0;
    QList<double> carried;
    for (const int level : knee.healthyLevels) {
        carried << unitsAt(findings.curve, level).value_or(0);
        // A slice of a ramp is so brief that the best slice is partly luck, so the median of three is used.
        const bool isSlice = findings.curve.at(level).trusted.first().result.header.isSlice();
        held = std::max(held, isSlice ? *median(carried.last(std::min<qsizetype>(3, carried.size()))) : carried.last());
    }
    if (held <= 0) {
        return std::nullopt;
    }
    Capacity capacity{held, held};
    if (knee.firstBad) {
        // What was delivered past the knee is a ceiling only for requests with a known bottleneck or a capacity
        // estimate. Tracks and connections are counted however badly they are served.
        const bool countsSuccesses =
            findings.curve.workUnit == WorkUnit::Requests &&
            (knee.capacityEstimate || findings.bottleneck->kind() != Bottleneck::Kind::Unknown);
        const double delivered = std::max(held, unitsDelivered(findings.curve, knee).value_or(0));
        capacity.ceiling = countsSuccesses ? std::max(held, delivered * sureShareAtOverload(findings)) : held;
        // If the first steps of journeys are the costly ones, a ramp that lags held nearly its first bad level.
        const double ifLagIsHarmless = knee.lag() > 0 ? held * *knee.firstBad / *knee.lastGood : 0;
        capacity.tooMuch = std::max({delivered, mostWithinBracket(findings, held), ifLagIsHarmless});
    }
    return capacity;
}

int levelOffering(const CurveFindings& findings, double units) {
    const Demand demand = demandOf(findings);
    return static_cast<int>(std::clamp(std::ceil(std::pow(units / demand.scale, 1 / demand.power) - 1e-9), 1.0, 1e9));
}

std::optional<double> coresGiven(const RunRecord& run, const CurveFindings& findings, QString probe) {
    const auto stage = stageAtKnee(findings.curve, findings.knee);
    if (!stage || findings.curve.probes.isEmpty()) {
        return std::nullopt;
    }
    probe = probe.isEmpty() ? busiestProbe(findings.curve, *stage) : probe;
    std::optional<double> least;
    for (const std::optional<double> limit :
         {seriesAtKnee(findings, probe, series::cpuQuota), seriesAtKnee(findings, probe, series::pinnedCores),
          run.outline.probes.size() == 1 ? run.outline.cpuBudget : std::nullopt}) {
        least = limit > 0 ? std::min(least.value_or(*limit), *limit) : least;
    }
    const double machine = run.host["cores"].toDouble();
    return least || machine <= 0 ? least : machine;
}

bool isShortOfCores(const std::optional<Bottleneck>& bottleneck) {
    return bottleneck &&
           (bottleneck->kind() == Bottleneck::Kind::Cpu || bottleneck->kind() == Bottleneck::Kind::CpuQuota);
}

bool isShared(const std::optional<Bottleneck>& bottleneck) {
    return bottleneck && bottleneck->kind() == Bottleneck::Kind::Database;
}

QList<QPointF> ScalingCurve::line(Estimate estimate, double headroom) const {
    const double share = leavesHeadroom ? headroom : 1;
    QList<QPointF> line{{0, 0}};
    for (const auto& [size, capacity, run] : points) {
        if (estimate == Estimate::High && !capacity.tooMuch) {
            return {};
        }
        line.append({size, estimate == Estimate::Low    ? capacity.held * share
                           : estimate == Estimate::Safe ? capacity.safe(share)
                                                        : *capacity.tooMuch * share});
    }
    return line;
}

std::optional<double> ScalingCurve::at(double size, Estimate estimate, double headroom) const {
    const QList<QPointF> measured = line(estimate, headroom);
    if (measured.isEmpty()) {
        return std::nullopt;
    }
    const double largest = measured.last().x();
    const double times = largest > 0 ? std::max(1.0, std::min(size, largestUsefulSize.value_or(size)) / largest) : 1;
    return interpolate(measured, size) * times / (1 + serialShare * (times - 1));
}

std::optional<double> ScalingCurve::sizeFor(double factor, double headroom) const {
    const QList<QPointF> measured = line(Estimate::Safe, headroom);
    const double wanted = factor * measured[1].y();
    for (qsizetype index = 1; index < measured.size(); ++index) {
        if (measured[index].y() >= wanted) {
            return interpolate({measured[index - 1].transposed(), measured[index].transposed()}, wanted);
        }
    }
    const double gain = wanted / measured.last().y();
    return gain * serialShare < 1
               ? std::optional(measured.last().x() * gain * (1 - serialShare) / (1 - gain * serialShare))
               : std::nullopt;
}

ScalingCurve scalingOf(const RunRecord& run, const CurveFindings& findings, const Capacity& capacity, bool scales) {
    const auto given = scales ? coresGiven(run, findings, findings.bottleneck->source) : std::nullopt;
    if (!given) {
        return {{{0, capacity, run.id}}};
    }
    // On a full machine, the target had only the cores that the generator and others left to it.
    const StageResult stage =
        withoutHealthyRepeats(findings.curve, findings.knee).at(findings.bottleneck->level).trusted.last().result;
    const double others = findings.bottleneck->kind() == Bottleneck::Kind::Cpu && *given >= run.host["cores"].toDouble()
                              ? stage.probes.value(hostProbe)[metric::cpuMean].value_or(0) - findings.bottleneck->value
                              : 0;
    return {.points = {{std::max(findings.bottleneck->value, *given - std::max(0.0, others)), capacity, run.id}},
            .serialShare = 0,
            .leavesHeadroom = false};
}

MeasuredScaling measureScaling(const QList<RunRecord>& runs, const QList<CurveFindings>& findings, const QString& probe,
                               double headroom) {
    const auto [by, sizes] = findSizes(runs, findings, probe);
    QMap<double, std::pair<ScalingCurve::Point, qsizetype>> bySize;
    for (qsizetype index = 0; index < runs.size(); ++index) {
        const auto capacity = capacityOf(findings[index]);
        if (!capacity) {
            throw InputError(Text::tr("Run %1 has no healthy, trusted level, so it cannot be part of a scaling curve.")
                                 .arg(runs[index].id));
        }
        // Of runs at one size, the weakest counts.
        if (!bySize.contains(sizes[index]) ||
            capacity->safe(headroom) < bySize[sizes[index]].first.capacity.safe(headroom)) {
            bySize[sizes[index]] = {{sizes[index], *capacity, runs[index].id}, index};
        }
    }
    MeasuredScaling scaling{by};
    QList<ScalingCurve::Point>& points = scaling.curve.points;
    for (const auto& [point, index] : std::as_const(bySize)) {
        points << point;
    }
    const std::optional<Bottleneck>& bottleneck = findings[bySize.last().second].bottleneck;
    scaling.endsAtSharedLimit = isShared(bottleneck);
    const bool goesOn = by == ScaledBy::Cores ? isShortOfCores(bottleneck) : bottleneck && !isShared(bottleneck);
    // A smaller run that never reached its knee would make the last step look better than it was.
    if (goesOn && points[points.size() - 2].capacity.tooMuch) {
        scaling.curve.serialShare = serialShareOf(points[points.size() - 2], points.last());
    }
    return scaling;
}

} // namespace kneepoint
