#include "core/probes/carrier_meter.h"

#include "core/common/text.h"
#include "core/metrics/server_series.h"
#include <filesystem>
#include <set>
#include <unistd.h>

namespace kneepoint {
namespace {

/// Empty for a process that this user may not look into.
std::string networkNamespaceOf(int pid) {
    std::error_code hidden;
    return std::filesystem::read_symlink("/proc/" + std::to_string(pid) + "/ns/net", hidden);
}

QSet<int> carriersTo(const QSet<int>& members, const ProcessTable& table) {
    static const QStringList forwarders{"docker-proxy", "rootlessport", "rootlesskit",
                                        "slirp4netns",  "pasta",        "pasta.avx2"};
    std::set<std::string> own;
    for (const int pid : members) {
        own.insert(networkNamespaceOf(pid));
    }
    // Whatever else runs on a machine shares the network of its first process, or ours.
    for (const std::string& common : {std::string(), networkNamespaceOf(1), networkNamespaceOf(getpid())}) {
        own.erase(common);
    }
    QSet<int> carriers;
    for (const auto& [pid, process] : table.processes.asKeyValueRange()) {
        if (!process.kernelThread && !members.contains(pid) &&
            (forwarders.contains(process.name) || (!own.empty() && own.contains(networkNamespaceOf(pid))))) {
            carriers << pid;
        }
    }
    return carriers;
}

} // namespace

void CarrierMeter::measure(Gauges& gauges, const ProcessTable& table, const QSet<int>& members) {
    const std::optional<ProcessTable> earlier = std::exchange(m_table, table);
    const QSet<int> ours = table.family(m_targets->allies() + QSet{getpid()});
    const QSet<int> carriers =
        m_targets->claimCarriers(m_probe, members.isEmpty() ? QSet<int>() : carriersTo(members, table) - ours);
    m_names.clear();
    for (const int pid : carriers) {
        m_names << table.processes[pid].name;
    }
    m_names.removeDuplicates();
    if (carriers.isEmpty() || !earlier || !gauges.contains(gauge::cpuCores)) {
        return;
    }
    const QHash<int, Nanos> used = table.cpuSince(*earlier);
    double cores = 0;
    for (const int pid : carriers) {
        cores += toSeconds(used.value(pid)) / toSeconds(table.taken - earlier->taken);
    }
    gauges[gauge::cpuCores] += cores;
    series::put(gauges, series::carrierCpu, cores);
}

QString CarrierMeter::describeWith(const QString& found) const {
    return m_names.isEmpty()
               ? found
               : Text::tr("%1, and counts the CPU of what carries its traffic: %2").arg(found, listOfNames(m_names));
}

} // namespace kneepoint
