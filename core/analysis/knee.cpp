#include "core/analysis/knee.h"
#include <cmath>

namespace kneepoint {
namespace {

/// A target that holds a level can hold every lower one. But a healthy stage may be luck or load shedding, so it
/// overturns several bad levels only if its throughput or the next level supports it.
bool overturns(const QList<Diagnosis>& diagnoses, qsizetype healthy, qsizetype firstBad) {
    std::optional<double> most;
    for (const Diagnosis& bad : diagnoses.sliced(firstBad, healthy - firstBad)) {
        most = std::max(most, bad.throughput);
    }
    const auto carried = diagnoses[healthy].throughput;
    const bool seconded = healthy + 1 < diagnoses.size() && diagnoses[healthy + 1].healthy();
    if (healthy - firstBad == 1) {
        return true;
    }
    return most && carried ? *carried >= (seconded ? 0.9 : 1.1) * *most : seconded;
}

Overturned::Cause causeOf(const QList<Diagnosis>& levels, bool isFirst) {
    const auto failed = [](const Symptom& symptom) {
        const ThresholdResult* result = thresholdIn(symptom);
        const auto* failures = std::get_if<symptom::Failures>(&symptom);
        const MetricDef* definition = failures != nullptr ? &definitionOf(failures->metric)
                                      : result != nullptr ? result->threshold.definition()
                                                          : nullptr;
        return std::holds_alternative<symptom::NoThroughput>(symptom) ||
               (definition != nullptr && definition->has(MetricRole::Error));
    };
    if (std::ranges::any_of(levels,
                            [&](const Diagnosis& level) { return std::ranges::any_of(level.symptoms, failed); })) {
        return Overturned::Cause::Outage;
    }
    return isFirst ? Overturned::Cause::ColdStart : Overturned::Cause::Noise;
}

template <typename Kind>
const Kind* firstOfKind(const QList<Symptom>& symptoms) {
    const auto found =
        std::ranges::find_if(symptoms, [](const Symptom& each) { return std::holds_alternative<Kind>(each); });
    return found == symptoms.end() ? nullptr : &std::get<Kind>(*found);
}

std::optional<double> estimateCapacity(const Curve& curve, const Knee& knee) {
    const Diagnosis& first = knee.degraded.first();
    if (curve.levelUnit != LevelUnit::Rate || curve.leaders() != 1 ||
        firstOfKind<symptom::OtherReplies>(first.symptoms) != nullptr) {
        return std::nullopt;
    }
    const StageResult stage = curve.at(first.level).trusted.first().result;
    if (stage.header.isSlice() || firstOfKind<symptom::Outrun>(first.symptoms) != nullptr) {
        const QList<Symptom> symptoms = knee.degraded.last().symptoms + first.symptoms;
        const auto* outrun = firstOfKind<symptom::Outrun>(symptoms);
        return outrun != nullptr && outrun->capacity >= knee.lastGood.value_or(1) - 1 && outrun->capacity < first.level
                   ? std::optional(outrun->capacity)
                   : std::nullopt;
    }
    // With random arrivals, fewer requests may have been sent by chance, which says nothing about the target.
    const bool mayBeChance =
        curve.workloads.first().arrivesAtRandom && firstOfKind<symptom::GrowingQueue>(first.symptoms) == nullptr;
    const double chance = mayBeChance ? 3 / std::sqrt(first.level * std::max(1.0, toSeconds(stage.measured))) : 0;
    return first.throughput >= knee.lastGood.value_or(1) && first.throughput < (0.99 - chance) * first.level
               ? first.throughput
               : std::nullopt;
}

/// The median of repeats that disagree may be a figure that none of them measured, so the bad ones speak for the level.
void pickBadRepeats(const Curve& curve, Knee& knee) {
    Diagnosis& first = knee.degraded.first();
    knee.badRepeats = curve.at(first.level).trusted;
    knee.symptoms = first.symptoms;
    const QList<Diagnosis> repeats = first.repeats > 1 ? diagnoseRepeats(curve, first.level) : QList<Diagnosis>();
    const auto healthy = std::ranges::count_if(repeats, &Diagnosis::healthy);
    if (healthy == 0 || healthy == repeats.size()) {
        return;
    }
    for (qsizetype index = repeats.size() - 1; index >= 0; --index) {
        if (repeats[index].healthy()) {
            knee.badRepeats.removeAt(index);
        } else {
            knee.symptoms = repeats[index].symptoms;
            first.throughput = repeats[index].throughput;
        }
    }
}

} // namespace

Curve withoutHealthyRepeats(Curve curve, const Knee& knee) {
    if (knee.firstBad) {
        std::ranges::find(curve.points, *knee.firstBad, &CurvePoint::level)->trusted = knee.badRepeats;
    }
    return curve;
}

qsizetype countBelowKnee(const QList<Diagnosis>& diagnoses) {
    qsizetype below = 0;
    for (qsizetype index = 0; index < diagnoses.size(); ++index) {
        if (diagnoses[index].healthy() && (index == below || overturns(diagnoses, index, below))) {
            below = index + 1;
        }
    }
    return below;
}

Knee findKnee(const Curve& curve) {
    QList<Diagnosis> diagnoses;
    Knee knee;
    for (const Diagnosis& diagnosis : diagnose(curve)) {
        if (!diagnosis.gapped || !diagnosis.healthy()) {
            diagnoses << diagnosis;
        } else if (!diagnosis.lags) {
            knee.unjudgedLevels << diagnosis.level;
        }
    }
    const qsizetype below = countBelowKnee(diagnoses);
    QList<Diagnosis> bad;
    for (const Diagnosis& here : diagnoses.first(below)) {
        if (!here.healthy()) {
            bad << here;
            continue;
        }
        if (!bad.isEmpty()) {
            knee.overturned.append({causeOf(bad, !knee.lastGood), std::exchange(bad, {})});
        }
        knee.lastGood = here.lags ? knee.lastGood : here.level;
        knee.healthyLevels << here.level;
    }
    knee.degraded = diagnoses.sliced(below);
    knee.degraded.removeIf([](const Diagnosis& diagnosis) { return diagnosis.healthy(); });
    if (!knee.degraded.isEmpty()) {
        knee.firstBad = knee.degraded.first().level;
        pickBadRepeats(curve, knee);
        knee.confirmed = knee.degraded.size() > 1 || knee.badRepeats.size() > 1;
        knee.capacityEstimate = estimateCapacity(curve, knee);
    }
    // An imported column that was not understood may be the one that shows the knee, so no capacity is claimed.
    return knee.firstBad || curve.unreadColumns.isEmpty() ? knee : Knee();
}

} // namespace kneepoint
