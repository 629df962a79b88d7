#pragma once

#include "core/analysis/trust.h"

namespace kneepoint {

/// `Observed` is a trusted stage to which no limit applies.
enum class Verdict { Ok, Degraded, Invalid, Observed };
constexpr EnumNames<Verdict, 4> verdictName{{"ok", "degraded", "invalid", "observed"}};
QString describeVerdict(Verdict verdict);

struct Assessment {
    Verdict verdict = Verdict::Observed;
    QList<TrustIssue> issues;
    /// The limits that the stage broke, in words.
    QStringList breaches;
    /// What else a reader should know: why requests failed, for one.
    QStringList remarks;

    [[nodiscard]] bool trusted() const { return verdict != Verdict::Invalid; }
    [[nodiscard]] QList<Flag> flags() const;

    /// The doubts' evidence, the breaches and the remarks.
    [[nodiscard]] QStringList reasons() const;
};

/// Which of the workload's figures the limits judge, each with its limit.
QList<std::pair<Metric, double>> limitsOn(const WorkloadOutline& workload, const Figures& limits);

Assessment assess(const StageResult& stage, const RunRecord& run);

/// "loss 2.3 %" or "p95 174 ms".
QString describeFigure(Metric metric, double value);

} // namespace kneepoint
