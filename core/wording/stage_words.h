#pragma once

#include "core/analysis/verdict.h"

namespace kneepoint {

QString describeVerdict(Verdict verdict);
Phrases describe(const QList<Symptom>& symptoms, bool namesWorkload);

/// "50 × 200, 25 × 429": how many replies had each status.
QString describeStatuses(const QMap<QString, qint64>& statuses);

/// What else a reader should know of a stage: why requests failed, for one.
Phrases remarksOn(const StageResult& stage, const RunOutline& outline);
/// The evidence of its trust issues, its breaches and the remarks.
Phrases reasonsFor(const StageResult& stage, const Assessment& assessment, const RunOutline& outline);

} // namespace kneepoint
