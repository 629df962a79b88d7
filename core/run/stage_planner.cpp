#include "core/run/stage_planner.h"

#include "core/analysis/knee.h"
#include "core/analysis/search.h"
#include "core/common/text.h"

namespace kneepoint {
namespace {

/// Prefers the provisional curve, so that a run on a busy machine still ends with a provisional knee.
Curve curveOf(const RunRecord& run, const QString& turn) {
    const QList<Curve> curves = curvesOf(run);
    const auto found = std::ranges::find(curves, turn, &Curve::turn);
    return found == curves.end() ? Curve() : provisionalCurve(*found).value_or(*found);
}

} // namespace

StagePlanner::StagePlanner(const Experiment& experiment) : m_experiment(experiment), m_listed(experiment.stages()) {
    for (const QString& turn : experiment.search ? experiment.turns() : QStringList()) {
        m_searches.append({turn, *experiment.search});
    }
}

StagePlanner::StagePlanner(Experiment experiment, QList<StageHeader> listed,
                           const QMap<QString, SearchSpec>& refinements)
    : m_experiment(std::move(experiment)), m_listed(std::move(listed)),
      m_searches(refinements.keyValueBegin(), refinements.keyValueEnd()), m_refines(!refinements.isEmpty()) {
    m_experiment.stopWhenDegraded = false;
}

QList<StageHeader> StagePlanner::next(const RunRecord& run, QStringList& warnings) {
    if (!m_listed.isEmpty() && m_listed.first().part) {
        m_searching = false;
        return nextPass(run);
    }
    std::optional<StageHeader> chosen = nextListed(run, warnings);
    m_searching = !chosen;
    if (m_searching) {
        chosen = nextSearched(run, warnings);
    }
    if (!chosen) {
        return {};
    }
    const auto earlier = std::ranges::count_if(run.stages, [&](const StageResult& stage) {
        return stage.header.turn == chosen->turn && stage.header.level == chosen->level;
    });
    StageHeader stage = m_experiment.stage(chosen->turn, chosen->level, static_cast<int>(earlier) + 1);
    stage.index = static_cast<int>(run.stages.size());
    // A profile needs no warm-up to bring journeys to their last steps, but a stage that is added to one does.
    if (!m_experiment.profile.isEmpty()) {
        for (const WorkloadSpec& workload : m_experiment.workloads) {
            stage.timing.warmup = std::max(stage.timing.warmup, workload.traits.rampTime);
        }
    }
    // Running an untrusted level again does not make it part of the plan.
    stage.refines = m_refines || chosen->refines;
    return {stage};
}

QList<StageHeader> StagePlanner::nextPass(const RunRecord& run) {
    const QString turn = m_listed.first().turn;
    const auto earlier = std::ranges::count_if(run.stages, [&](const StageResult& stage) {
        return stage.header.turn == turn && stage.header.part && !stage.header.continues();
    });
    QList<StageHeader> pass = m_experiment.pass(turn, static_cast<int>(earlier) + 1);
    m_listed.remove(0, pass.size());
    for (StageHeader& stage : pass) {
        stage.index = static_cast<int>(run.stages.size()) + stage.part->leg;
    }
    return pass;
}

std::optional<int> StagePlanner::ceilingOfProfile(const RunRecord& run) const {
    // Several slices must degrade first, because each is brief and the throughput beyond the knee shows the capacity.
    constexpr qsizetype slicesToBeSure = 5;
    if (!m_experiment.stopWhenDegraded || run.stages.isEmpty()) {
        return std::nullopt;
    }
    const StageHeader& last = run.stages.last().header;
    const Curve curve = curveOf(run, last.turn);
    const Knee knee = findKnee(curve);
    const bool isSure = knee.degraded.size() >= (last.isSlice() ? slicesToBeSure : 1) && last.level >= knee.firstBad;
    return isSure && !mayStillBeCold(curve) ? knee.firstBad : std::nullopt;
}

void StagePlanner::add(const StageHeader& stage) {
    m_listed.insert(std::ranges::find_if(m_listed,
                                         [&](const StageHeader& planned) {
                                             return planned.turn != stage.turn || planned.level > stage.level;
                                         }),
                    stage);
}

std::optional<StageHeader> StagePlanner::nextListed(const RunRecord& run, QStringList& warnings) {
    if (m_experiment.stopWhenDegraded && !run.stages.isEmpty() && !m_listed.isEmpty() && m_listed.first().repeat == 1) {
        const Curve curve = curveOf(run, run.stages.last().header.turn);
        const auto firstBad = findKnee(curve).firstBad;
        const auto beyond = [&](const StageHeader& stage) {
            return stage.turn == curve.turn && stage.level > firstBad;
        };
        if (firstBad && !mayStillBeCold(curve) && m_listed.removeIf(beyond) > 0) {
            warnings << Text::tr("The levels above %1 were left out because it degraded.")
                            .arg(describeLevel(*firstBad, curve.levelUnit));
        }
    }
    return m_listed.isEmpty() ? std::nullopt : std::optional(m_listed.takeFirst());
}

std::optional<StageHeader> StagePlanner::nextSearched(const RunRecord& run, QStringList& warnings) {
    for (; !m_searches.isEmpty(); m_searches.removeFirst()) {
        const auto& [turn, spec] = m_searches.first();
        const SearchStep step = nextSearchStep(spec, curveOf(run, turn), std::max(2, m_experiment.repeats));
        if (step.level) {
            return StageHeader{.level = *step.level, .turn = turn};
        }
        if (!step.failure.isEmpty()) {
            warnings << step.failure;
        }
    }
    return std::nullopt;
}

} // namespace kneepoint
