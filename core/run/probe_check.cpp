#include "core/run/probe_check.h"

#include "core/common/text.h"
#include "core/probes/probe.h"

namespace kneepoint {

QStringList probesThatFindNothing(const Experiment& experiment) {
    if (experiment.demoCpuCores || !experiment.hooks.beforeRun.isEmpty() || !experiment.hooks.beforeStage.isEmpty()) {
        return {};
    }
    QStringList sentences;
    for (const ProbeSpec& spec : experiment.probes) {
        try {
            if (spec.givesCpu && spec.site.isLocal()) {
                makeProbe(spec.kind, spec.settings, std::make_shared<TargetProcesses>())->sample();
            }
        } catch (const Error& error) {
            sentences << Text::tr("Probe `%1`: %2.").arg(spec.name, experiment.redact(error.message()));
        }
    }
    return sentences;
}

} // namespace kneepoint
