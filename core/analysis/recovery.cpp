#include "core/analysis/recovery.h"

#include "core/analysis/steadiness.h"

namespace kneepoint {
namespace {

/// What one trusted stage shows by itself.
struct Showing {
    qsizetype position = 0;
    int level = 0;
    bool strained = false;
    std::optional<double> throughput;
    std::optional<double> p50;
};

Showing showingOf(const AssessedStage& stage, const RunOutline& outline) {
    const Curve curve = emptyCurveFor(stage.result, outline);
    const bool queues = std::ranges::any_of(stage.result.workloads, hasGrowingQueue, &WorkloadResult::figures);
    return {stage.position, stage.result.header.level,
            stage.assessment.verdict == Verdict::Degraded || queues ||
                curve.measure(metric::failedPercent)(stage.result) >= 1,
            curve.measure(deliveryOf(curve.levelUnit))(stage.result), curve.measure(metric::p50)(stage.result)};
}

bool isFarWorse(const Showing& now, const Showing& held) {
    const double share = std::min(1.0, static_cast<double>(now.level) / held.level);
    return (held.throughput && hasCollapsed(now.throughput, share * *held.throughput)) ||
           (held.p50 && now.p50 >= std::max(5 * *held.p50, *held.p50 + 20));
}

} // namespace

bool hasCollapsed(std::optional<double> throughput, std::optional<double> held) {
    return throughput && held && *throughput < 0.8 * *held;
}

void flagUnrecovered(QList<AssessedStage>& stages, const RunOutline& outline) {
    struct History {
        /// The highest level that has held, and the strained stages since then.
        std::optional<Showing> held;
        QList<Showing> strained;
    };
    QMap<QString, History> byTurn;
    for (qsizetype index = 0; index < stages.size(); ++index) {
        // A profile measures its recovery itself.
        if (!stages[index].assessment.trusted() || stages[index].result.header.part) {
            continue;
        }
        auto& [held, strained] = byTurn[stages[index].result.header.turn];
        Showing now = showingOf(stages[index], outline);
        // A closed loop builds no backlog, so without thresholds only the comparison with the healthy stage shows
        // strain.
        const bool farWorse = held && isFarWorse(now, *held);
        now.strained = now.strained || farWorse;
        const bool overloaded = held && !strained.isEmpty() && strained.first().level > held->level;
        if (overloaded && now.level <= held->level && farWorse) {
            for (const Showing& sick : strained.sliced(1) + QList{now}) {
                stages[sick.position].assessment.verdict = Verdict::Invalid;
                stages[sick.position].assessment.issues.append(
                    {Flag::NotRecovered, trust::NotRecovered{strained.first().level, now.level}});
            }
            strained.resize(1);
        } else if (now.strained) {
            strained << now;
        } else if (!held || now.level >= held->level) {
            held = now;
            strained.clear();
        }
    }
}

} // namespace kneepoint
