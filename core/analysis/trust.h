#pragma once

#include "core/experiment/run_record.h"

namespace kneepoint {

enum class Flag { Contaminated, GeneratorBound, Paced, Incomplete };
constexpr EnumNames<Flag, 4> flagName{{"contaminated", "generator_bound", "paced", "incomplete"}};
QString describeFlag(Flag flag);

/// Whether a stage with this flag stays out of the knee and the models.
constexpr bool voidsStage(Flag flag) {
    return flag != Flag::Paced;
}

struct TrustIssue {
    Flag flag;
    QString evidence;
    QString remedy;
};

/// Every reason to doubt what the stage says about the target.
QList<TrustIssue> trustIssuesOf(const StageResult& stage, const RunRecord& run);

} // namespace kneepoint
