#include "core/catalog/catalog.h"

#include "core/checks/inspection.h"
#include "core/load/workload.h"
#include "core/probes/probe.h"

namespace kneepoint {

const Catalog& builtInCatalog() {
    static const Catalog catalog = [] {
        Catalog all;
        for (const WorkloadKind& kind : workloadKinds()) {
            all.workloads << kind.description;
        }
        for (const ProbeKind& kind : probeKinds()) {
            all.probes << kind.description;
        }
        for (const CheckKind& kind : checkKinds()) {
            all.checks << kind.description;
        }
        return all;
    }();
    return catalog;
}

} // namespace kneepoint
