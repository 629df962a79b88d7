#include "core/tables/json_output.h"

#include "core/analysis/resources.h"
#include "core/analysis/soak.h"
#include "core/common/json.h"
#include "core/metrics/frame.h"
#include "core/tables/scorecard_table.h"
#include "core/wording/bottleneck_words.h"
#include "core/wording/caveats.h"
#include "core/wording/comparison_words.h"
#include "core/wording/conclusion.h"
#include "core/wording/stage_words.h"
#include "core/wording/trust_words.h"

namespace kneepoint {
namespace {

/// Scripts find every media workload's loss under one key, with what it counts beside it.
QJsonObject withLossBasis(const QJsonValue& workload) {
    QJsonObject json = workload.toObject();
    const QJsonValue discards = workload[definitionOf(metric::discardPercent).jsonKey];
    json["loss_basis"] = workload["loss_percent"].isDouble() ? lossBasisName(LossBasis::Packets) : QJsonValue();
    if (discards.isDouble()) {
        json["loss_percent"] = discards;
        json["loss_basis"] = lossBasisName(LossBasis::DiscardedFrames);
    }
    return json;
}

QJsonObject thresholdToJson(const ThresholdResult& result) {
    QJsonObject json = result.threshold.toJson();
    json.remove("abort");
    json["value"] = orNull(result.value);
    json["passed"] = result.outcome == ThresholdResult::Outcome::Met;
    return json;
}

QJsonObject stageToJson(const StageResult& stage, const Assessment& assessment, const RunOutline& outline) {
    QJsonObject json = stage.toJson();
    json["workloads"] = toJsonObject(fromJsonObject(json["workloads"], withLossBasis));
    json["verdict"] = verdictName(assessment.verdict);
    json["flags"] = toJsonArray(assessment.flags(), flagName);
    json["reasons"] = toJsonArray(textsOf(reasonsFor(stage, assessment, outline)));
    json["thresholds"] = toJsonArray(assessment.thresholds, thresholdToJson);
    json[metric::cpuPerUnit.name()] = orNull(emptyCurveFor(stage, outline).measure(metric::cpuPerUnit)(stage));
    // A stage has recovered when the last of its workloads has.
    for (const WorkloadResult& workload : stage.workloads) {
        const QString key = metric::recovery.name();
        const auto seconds = workload.figures[metric::recovery];
        if (workload.figures[metric::recoveryWatched] && !json.value(key).isNull()) {
            json[key] = seconds ? std::max(*seconds, json.value(key).toDouble()) : QJsonValue();
        }
    }
    json["doubts"] = toJsonArray(assessment.issues, [](const TrustIssue& issue) {
        const TrustWords words = describe(issue);
        return QJsonObject{
            {"flag", flagName(issue.flag)}, {"evidence", words.evidence.text()}, {"remedy", words.remedy}};
    });
    json["soak"] = toJsonObject(stage.probes, [](const Figures& probe) {
        const auto soak = readSoak(probe);
        return soak ? QJsonObject{{"levelled", soak->levelled},
                                  {"released_share", orNull(soak->releasedShare)},
                                  {"summary", describeSoak(probe).text()}}
                    : QJsonValue();
    });
    return json;
}

QJsonValue kneeToJson(const Knee& knee, const Curve& curve) {
    if (!knee.firstBad) {
        return {};
    }
    const auto broken = std::ranges::find_if(knee.symptoms, thresholdIn);
    return QJsonObject{
        {"last_good", orNull(knee.lastGood)},
        {"first_bad", *knee.firstBad},
        {"confirmed", knee.confirmed},
        {"capacity_estimate", orNull(knee.capacityEstimate)},
        {"reasons", toJsonArray(textsOf(describe(knee.symptoms, curve.workloads.size() > 1)))},
        {"threshold", broken == knee.symptoms.end() ? QJsonValue() : thresholdToJson(*thresholdIn(*broken))}};
}

QJsonValue uslToJson(const std::optional<Usl>& usl) {
    if (!usl) {
        return {};
    }
    const auto peak = usl->peakLevel();
    return QJsonObject{{"alpha", usl->alpha.value},
                       {"beta", usl->beta.value},
                       {"gamma", usl->gamma.value},
                       {"standard_errors", QJsonObject{{"alpha", orNull(usl->alpha.standardError)},
                                                       {"beta", orNull(usl->beta.standardError)},
                                                       {"gamma", orNull(usl->gamma.standardError)}}},
                       {"peak_level", orNull(peak)},
                       {"peak_throughput", peak ? usl->throughputAt(*peak) : QJsonValue()},
                       {"r_squared", usl->rSquared},
                       {"measured_levels", QJsonArray{usl->lowestLevel, usl->highestLevel}}};
}

QJsonObject slowdownToJson(const StepSlowdown& step) {
    return {{"workload", step.workload},
            {"step", step.step},
            {"metric", step.metric.name()},
            {"from", step.fromMs},
            {"to", step.toMs}};
}

QJsonValue bottleneckToJson(const CurveFindings& findings) {
    if (!findings.bottleneck) {
        return {};
    }
    const BottleneckWords words = describe(*findings.bottleneck, findings.curve);
    return QJsonObject{{"kind", bottleneckKindName(findings.bottleneck->kind())},
                       {"source", textOrNull(findings.bottleneck->source)},
                       {"evidence", words.evidence.text()},
                       {"remedy", words.remedy.text()},
                       {"level", findings.bottleneck->level},
                       {"ruled_out", toJsonArray(findings.bottleneck->ruledOut, bottleneckKindName)}};
}

QJsonObject curveToJson(const CurveFindings& findings) {
    return {{"workload", textOrNull(findings.curve.turn)},
            {"conclusion", conclusionOf(findings).text()},
            {"knee", kneeToJson(findings.knee, findings.curve)},
            {"provisional_knee", kneeToJson(findings.provisionalKnee.value_or(Knee()), findings.curve)},
            {"bottleneck", bottleneckToJson(findings)},
            {"capacity_at_least", orNull(findings.knee.lastGood)},
            {"usl", uslToJson(findings.usl.value)},
            {"usl_refusal", textOrNull(findings.usl.refusal)},
            {"slowed_steps", toJsonArray(findings.slowedSteps, slowdownToJson)}};
}

QJsonArray resourcesToJson(const RunRecord& run, const Findings& findings) {
    const auto stage =
        findings.weakest() != nullptr ? stageAtKnee(findings.weakest()->curve, findings.weakest()->knee) : std::nullopt;
    return toJsonArray(stage ? resourcesIn(*stage, run) : QList<ResourceUse>(), [&](const ResourceUse& use) {
        return QJsonObject{{"level", stage->header.level}, {"resource", resourceKindName(use.kind)},
                           {"source", use.source()},       {"used", use.used},
                           {"limit", use.limit},           {"percent", use.percent()}};
    });
}

QJsonValue estimateToJson(const std::optional<Estimate>& estimate) {
    if (!estimate) {
        return {};
    }
    return QJsonObject{{"mean", estimate->mean},
                       {"repeats", estimate->repeats},
                       {"margin", orNull(estimate->margin)},
                       {"trusted", estimate->trusted}};
}

} // namespace

QJsonObject runSummaryToJson(const RunRecord& run) {
    return {{"id", run.id},
            {"label", run.label},
            {"name", run.name},
            {"status", runStatusName(run.status)},
            {"message", textOrNull(run.message)},
            {"started_at", run.startedAt.toUTC().toString(Qt::ISODate)},
            {"annotations", run.annotations.toJson()},
            {"pinned", run.pinned},
            {"imported", run.imported}};
}

QJsonObject runToJson(const RunRecord& run, const Findings& findings) {
    QJsonObject json = runSummaryToJson(run);
    QJsonArray stages;
    for (qsizetype index = 0; index < run.stages.size(); ++index) {
        stages << stageToJson(run.stages[index], findings.assessments[index], run.outline);
    }
    json["stages"] = stages;
    const QJsonObject weakest = curveToJson(findings.weakest() != nullptr ? *findings.weakest() : CurveFindings());
    for (const QString key : {"knee", "provisional_knee", "bottleneck", "capacity_at_least", "usl", "usl_refusal"}) {
        json[key] = weakest[key];
    }
    json["curves"] = toJsonArray(findings.curves, curveToJson);
    json["conclusion"] = conclusionOf(run, findings).text();
    json["caveats"] = toJsonArray(textsOf(caveatsOf(run, findings)));
    json["warnings"] = toJsonArray(run.warnings);
    json["evidence"] = run.evidence.toJson();
    json["resources"] = resourcesToJson(run, findings);
    json["experiment"] = textOrNull(run.experimentText);
    json["overrides"] = overridesToJson(run.overrides);
    json["outline"] = run.outline.toJson();
    json["host"] = run.host;
    json["versions"] = run.versions;
    return json;
}

QJsonObject comparisonToJson(const Comparison& comparison) {
    QJsonArray runs;
    for (qsizetype index = 0; index < comparison.runs.size(); ++index) {
        runs << runToJson(comparison.runs[index], comparison.findings[index]);
    }
    const auto differenceToJson = [&](const Difference& difference) {
        return QJsonObject{{"run", comparison.runs[difference.run].id},
                           {"workload", difference.workload},
                           {"step", textOrNull(difference.step)},
                           {"level", difference.level},
                           {"metric", difference.metric.name()},
                           {"baseline", estimateToJson(difference.baseline)},
                           {"other", estimateToJson(difference.other)},
                           {"difference", orNull(difference.amount)},
                           {"percent", orNull(difference.percent)},
                           {"margin", orNull(difference.margin)},
                           {"reading", difference.change ? changeName(*difference.change) : QJsonValue()}};
    };
    const auto inputToJson = [](const InputDifference& input) {
        return QJsonObject{{"key", input.key}, {"values", toJsonArray(input.values, textOrNull)}};
    };
    QJsonArray ofWorkloads;
    QJsonArray ofSteps;
    for (const Difference& difference : comparison.differences) {
        (difference.step.isEmpty() ? ofWorkloads : ofSteps) << differenceToJson(difference);
    }
    return {{"conclusion", conclusionOf(comparison).text()},
            {"caveats", toJsonArray(textsOf(caveatsOf(comparison)))},
            {"scorecards", scorecardsToJson(comparison)},
            {"differences", ofWorkloads},
            {"step_differences", ofSteps},
            {"inputs", toJsonArray(comparison.inputs, inputToJson)},
            {"runs", runs}};
}

} // namespace kneepoint
