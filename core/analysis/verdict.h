#pragma once

#include "core/analysis/trust.h"

namespace kneepoint {

/// `Observed` is a trusted stage to which no threshold applies.
enum class Verdict { Ok, Degraded, Invalid, Observed };
constexpr EnumNames<Verdict, 4> verdictName{{"ok", "degraded", "invalid", "observed"}};

/// The stage reached an abort limit, or an imported table calls it degraded; the stage keeps the words.
struct StatedBreach {
    QString text;
};
/// Why a stage is degraded.
using Breach = std::variant<StatedBreach, ThresholdResult, Check>;

struct Assessment {
    Verdict verdict = Verdict::Observed;
    QList<TrustIssue> issues;
    QList<ThresholdResult> thresholds;
    QList<Breach> breaches;

    [[nodiscard]] bool trusted() const { return verdict != Verdict::Invalid; }
    [[nodiscard]] QList<Flag> flags() const;
    /// The first reason why it is not trusted, if it is not.
    [[nodiscard]] std::optional<TrustIssue> distrust() const;
};

Assessment assess(const StageResult& stage, const RunRecord& run);

} // namespace kneepoint
