#include "tests/support/runs.h"

#include "core/import/import.h"
#include "core/metrics/server_series.h"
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

RunRecord withCpu(RunRecord run, double cpuMs, int threads, const QMap<QString, double>& series) {
    for (StageResult& stage : run.stages) {
        const double cores = stage.workloads["load"].figures[metric::throughput].value_or(0) * cpuMs / 1000;
        stage.probes["target"].set(metric::cpuMean, cores);
        stage.servers["target"].series = {{series::busiestThread, 100 * cores / threads},
                                          {series::busyThreads, threads}};
        stage.servers["target"].series.insert(series);
    }
    return run;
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
