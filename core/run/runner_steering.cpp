#include "core/run/action_set.h"
#include "core/run/probe_set.h"
#include "core/run/runner.h"
#include "core/run/stage_run.h"
#include "core/store/store.h"

namespace kneepoint {
namespace {

/// Every worker has to hear of an extension while its window is still open.
constexpr Millis latestExtension = 2s;
constexpr Millis longestStage = 168h;

} // namespace

bool Runner::isLoading() const {
    return m_stage && m_actions && !m_ending && !m_stage->isStopped();
}

void Runner::skipStage() {
    if (m_cooldown.isActive()) {
        return m_cooldown.start(0);
    }
    if (!isLoading() || Clock::now() - m_origin >= m_totals->header().start + m_totals->header().timing.end()) {
        return emit declined(tr("No stage is under way."));
    }
    warn(tr("Stage %1 was skipped on request.").arg(m_totals->header().index + 1));
    m_actions->cancel();
    m_stage->stop();
}

void Runner::extendStage(Millis more) {
    if (!isLoading()) {
        return emit declined(tr("No stage is under way."));
    }
    const StageHeader& stage = m_totals->header();
    for (const WorkloadSpec& workload : std::as_const(m_experiment.workloads)) {
        if (stage.workloadLevels.contains(workload.name) && !workload.traits.extendable) {
            return emit declined(
                tr("`%1` is another program, which was told the stage's length in advance. Add a stage instead.")
                    .arg(workload.name));
        }
    }
    if (Clock::now() - m_origin + latestExtension > stage.start + stage.timing.end() ||
        stage.timing.duration + more > longestStage) {
        return emit declined(tr("The stage is too near its end, or too long, to be extended. Add a stage instead."));
    }
    m_stage->extend(more);
    m_probes->extendStage(more);
    m_totals->extend(more);
    guarded([&] { m_store->addStage(m_run.id, stage); });
    warn(tr("Stage %1 was extended on request.").arg(stage.index + 1));
    emit stageExtended(stage);
}

void Runner::addStage(int level) {
    if (!m_planner || m_ending) {
        return emit declined(tr("The run takes no more stages."));
    }
    const StageHeader stage =
        m_experiment.stage(m_totals ? m_totals->header().turn : m_experiment.turns().first(), level, 1);
    for (const WorkloadSpec& workload : std::as_const(m_experiment.workloads)) {
        const WorkloadTraits& traits = workload.traits;
        if (const int own = stage.workloadLevels.value(workload.name, traits.lowestLevel);
            own < traits.lowestLevel || own > traits.highestLevel) {
            return emit declined(
                tr("`%1` takes levels from %2 to %3.")
                    .arg(workload.name, QString::number(traits.lowestLevel), QString::number(traits.highestLevel)));
        }
    }
    m_planner->add(stage);
    m_run.outline.plannedStages += m_run.outline.plannedStages > 0 ? 1 : 0;
    guarded([this] { m_store->setOutline(m_run.id, m_run.outline); });
    warn(tr("A stage at level %1 was added on request.").arg(level));
    emit changed(m_run);
}

} // namespace kneepoint
