#include "core/run/trial.h"

#include "core/analysis/verdict.h"
#include "core/common/text.h"
#include "core/experiment/schema.h"

#include <QJsonArray>

namespace kneepoint {

RunRequest trialOf(RunRequest request, const Catalog& catalog) {
    Document& document = request.inputs.document;
    document.setTable({section::stages}, {{"levels", QJsonArray{1}}, {"duration", "1s"}});
    document.setTable({section::limits}, {});
    for (int index = 0; index < document.count(section::workload); ++index) {
        const Place workload{section::workload, index};
        const Kind* kind = kindAt(document, workload, catalog);
        QJsonObject changes = kind != nullptr ? kind->lightest : QJsonObject();
        changes["workers"] = changes["level"] = QJsonValue();
        for (const QString& key : changes.keys()) {
            const QJsonValue value = changes.value(key);
            document.setValue(workload.at(key), value.isNull() ? QJsonValue::Undefined : value);
        }
    }
    return request;
}

TrialOutcome judgeTrial(const RunRecord& run) {
    if (run.status != RunStatus::Finished) {
        return {false, run.message};
    }
    const StageResult& stage = run.stages.first();
    bool worked = run.warnings.isEmpty();
    QStringList lines;
    for (const auto& [name, result] : stage.workloads.asKeyValueRange()) {
        const Figures& figures = result.figures;
        const auto latency = figures[Metric::MaxLatency];
        const bool clean = figures[Metric::FailedPercent] == 0 || figures[Metric::TracksMissingPercent] == 0;
        if (!clean) {
            lines << Text::tr("`%1` did not get what it expected.").arg(name);
        } else if (latency) {
            lines << Text::tr("`%1` works: answered within %2 ms.").arg(name, formatNumber(latency));
        } else {
            lines << Text::tr("`%1` works.").arg(name);
        }
        worked = worked && clean;
    }
    lines += assess(stage, run).remarks + run.warnings;
    return {worked, lines.join('\n')};
}

} // namespace kneepoint
