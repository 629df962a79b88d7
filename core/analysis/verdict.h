#pragma once

#include "core/analysis/symptom.h"
#include "core/analysis/trust.h"

namespace kneepoint {

/// `Observed` is a trusted stage to which no threshold applies.
enum class Verdict { Ok, Degraded, Invalid, Observed };
constexpr EnumNames<Verdict, 4> verdictName{{"ok", "degraded", "invalid", "observed"}};

struct Assessment {
    Verdict verdict = Verdict::Observed;
    QList<TrustIssue> issues;
    QList<ThresholdResult> thresholds;
    QList<Breach> breaches;
    /// Why the stage's level is degraded although the stage met its thresholds. Only the whole curve shows these
    /// symptoms.
    QList<Symptom> symptoms;
    /// Set if the stage met its thresholds at a bad level. These are that level's trusted stages, and how many of them
    /// broke a threshold or failed a check.
    qsizetype repeats = 0;
    qsizetype breachedRepeats = 0;

    [[nodiscard]] bool trusted() const { return verdict != Verdict::Invalid; }
    [[nodiscard]] QList<Flag> flags() const;
    /// The first reason why the stage is not trusted, if there is one.
    [[nodiscard]] std::optional<TrustIssue> distrust() const;
};

Assessment assess(const StageResult& stage, const RunRecord& run);

} // namespace kneepoint
