#include "tests/support/runs.h"

#include "core/import/import.h"
#include "core/wording/caveats.h"
#include "core/wording/conclusion.h"
#include "tests/support/workspace.h"

namespace kneepoint::test {

RunRecord emptyRun(LevelUnit levelUnit, WorkUnit workUnit) {
    return {.id = 1,
            .name = "made up",
            .status = RunStatus::Finished,
            .outline = {.workloads = {{.name = "load", .kind = "http", .levelUnit = levelUnit, .workUnit = workUnit}},
                        .probes = {"target"}},
            .host = {{"cores", 8}}};
}

StageResult& addStage(RunRecord& run, int level, const Figures& workload, const Figures& target) {
    StageResult stage;
    stage.header = {.index = static_cast<int>(run.stages.size()), .level = level};
    stage.complete = true;
    stage.workloads["load"] = {level, workload, {}, {}};
    stage.probes["target"] = target;
    return run.stages.emplace_back(stage);
}

QString conclusionIn(const RunRecord& run) {
    return conclusionOf(run, analyse(run));
}

QString caveatsIn(const RunRecord& run) {
    return join(caveatsOf(run, analyse(run)), " ");
}

RunRecord imported(const QByteArray& csv) {
    return importFiles({Workspace().write("stages.csv", csv)}).run;
}

} // namespace kneepoint::test
