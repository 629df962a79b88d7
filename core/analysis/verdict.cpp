#include "core/analysis/verdict.h"

namespace kneepoint {

QList<Flag> Assessment::flags() const {
    QList<Flag> all;
    for (const TrustIssue& issue : issues) {
        if (!all.contains(issue.flag)) {
            all << issue.flag;
        }
    }
    return all;
}

std::optional<TrustIssue> Assessment::distrust() const {
    const auto found = std::ranges::find_if(issues, voidsStage, &TrustIssue::flag);
    return found == issues.end() ? std::nullopt : std::optional(*found);
}

Assessment assess(const StageResult& stage, const RunRecord& run) {
    Assessment assessment;
    assessment.thresholds = checkThresholds(stage, run.outline);
    assessment.issues = trustIssuesOf(stage, run, assessment.thresholds);
    if (!stage.breach.isEmpty()) {
        assessment.breaches.append(StatedBreach{stage.breach});
    }
    for (const ThresholdResult& result : std::as_const(assessment.thresholds)) {
        if (result.isBroken()) {
            assessment.breaches.append(result);
        }
    }
    for (const Check& check : stage.checks) {
        if (check.passed == false) {
            assessment.breaches.append(check);
        }
    }
    if (assessment.distrust()) {
        assessment.verdict = Verdict::Invalid;
    } else if (!assessment.breaches.isEmpty()) {
        assessment.verdict = Verdict::Degraded;
    } else if (!assessment.thresholds.isEmpty() || !stage.checks.isEmpty() || stage.statedOk) {
        assessment.verdict = Verdict::Ok;
    }
    return assessment;
}

} // namespace kneepoint
