#include "core/experiment/cross_check.h"

#include "core/common/text.h"
#include "core/experiment/schema.h"
#include "core/experiment/suggest.h"

namespace kneepoint {
namespace {

template <typename Spec>
QStringList namesOf(const QList<Spec>& specs) {
    QStringList names;
    std::ranges::transform(specs, std::back_inserter(names), &Spec::name);
    return names;
}

class CrossChecker {
public:
    explicit CrossChecker(const Experiment& experiment) : m_experiment(experiment) {}

    Problems run() {
        int workers = 0;
        for (const WorkloadSpec& workload : m_experiment.workloads) {
            checkAudit(workload.traits.audit, workload.place);
            workers += workload.workers;
        }
        require(workers <= mostWorkers, {section::workload},
                Text::tr("the workloads have more than %1 workers in all").arg(mostWorkers));
        for (const CheckSpec& check : m_experiment.checks) {
            checkReferences(check);
        }
        for (const Action& action : m_experiment.actions) {
            require(action.at < m_experiment.timing.duration, action.place.at("at"),
                    Text::tr("`at` counts from the end of the warm-up, and must be less than the duration of %1")
                        .arg(formatDuration(m_experiment.timing.duration)));
            require(!action.level || m_experiment.search || m_experiment.levels.contains(*action.level),
                    action.place.at("level"), Text::tr("no stage has this `level`"));
        }
        require(!m_experiment.search || !m_experiment.sweep || !m_experiment.sweep->interleave,
                {section::sweep, -1, "interleave"},
                Text::tr("a search chooses its levels as it goes, so it cannot be interleaved; give `levels`, or leave "
                         "out `interleave`"));
        return m_problems;
    }

private:
    void require(bool holds, const KeyPath& place, const QString& message) {
        if (!holds) {
            m_problems.append({place, 0, message});
        }
    }

    void checkAudit(const AuditPlan& audit, const KeyPath& place) {
        const bool known = std::ranges::any_of(m_experiment.probes, [&](const ProbeSpec& probe) {
            return probe.settings.textMap("series").contains(audit.gauge);
        });
        require(audit.gauge.isEmpty() || known, place.at("gauge"),
                Text::tr("`gauge` must name one of the `series` of a prometheus probe"));
        require(audit.gauge.isEmpty() || m_experiment.timing.end() >= 2s, place.at("gauge"),
                Text::tr("a gauge is read once a second, so a stage must last 2 s or more"));
        require(!audit.memoryGrowthMib || std::ranges::any_of(m_experiment.probes, &ProbeSpec::givesCpu),
                place.at("memory_growth_mib"), Text::tr("`memory_growth_mib` needs a probe of the target's memory"));
    }

    void checkReferences(const CheckSpec& check) {
        const Settings& settings = check.settings;
        const QStringList workloads = namesOf(m_experiment.workloads) + m_experiment.skippedWorkloads;
        require(!settings.has("workload") || workloads.contains(settings.text("workload")), check.place.at("workload"),
                Text::tr("no workload is named `%1`; %2")
                    .arg(settings.text("workload"), suggest(settings.text("workload"), workloads)));
        if (!settings.has("probe")) {
            return;
        }
        const QString name = settings.text("probe");
        const auto probe = std::ranges::find(m_experiment.probes, name, &ProbeSpec::name);
        if (probe == m_experiment.probes.end()) {
            return require(false, check.place.at("probe"), Text::tr("there is no [[probe]] named `%1`").arg(name));
        }
        require(settings.has("series") || probe->kind == u"postgres", check.place.at("probe"),
                Text::tr("`%1` is not a postgres probe").arg(name));
        require(settings.has("series") || settings.has("query") || probe->settings.has("tables"),
                check.place.at("probe"),
                Text::tr("give `%1` some `tables` to count, or give this check a `query`").arg(name));
    }

    const Experiment& m_experiment;
    Problems m_problems;
};

} // namespace

Problems crossCheck(const Experiment& experiment) {
    return CrossChecker(experiment).run();
}

} // namespace kneepoint
