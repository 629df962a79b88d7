#include "core/probes/host_probe.h"

#include "core/common/json.h"
#include "core/common/procfs.h"
#include "core/common/text.h"
#include "core/experiment/remote_fields.h"
#include "core/probes/process_table.h"

#include <QRegularExpression>
#include <QSysInfo>
#include <QThread>

#include <numeric>
#include <sys/resource.h>
#include <unistd.h>

namespace kneepoint {
namespace {

constexpr double leastNamedCores = 0.05;
constexpr qsizetype mostNamed = 5;

struct HostCpu {
    Nanos idle{0};
    Nanos steal{0};
    double cores = 0;
};

HostCpu readHostCpu() {
    enum Column { Idle = 4, IoWait = 5, Steal = 8 };
    const QByteArray stat = procfs::read("/proc/stat");
    const QByteArrayList totals = stat.left(stat.indexOf('\n')).simplified().split(' ');
    const auto time = [&](Column column) { return procfs::fromTicks(totals.value(column).toLongLong()); };
    return {time(Idle) + time(IoWait), time(Steal), static_cast<double>(stat.count("\ncpu"))};
}

class HostProbe final : public Probe {
public:
    explicit HostProbe(std::shared_ptr<TargetProcesses> targets) : m_targets(std::move(targets)) {}

    Gauges sample() override {
        const HostCpu cpu = readHostCpu();
        const ProcessTable table = ProcessTable::read();
        Gauges gauges;
        const auto total = procfs::hostMemoryMib("MemTotal");
        const auto available = procfs::hostMemoryMib("MemAvailable");
        if (total && available) {
            gauges[gauge::memoryMib] = *total - *available;
        }
        if (m_table && cpu.cores > 0) {
            const double seconds = toSeconds(table.taken - m_table->taken);
            const double steal = toSeconds(cpu.steal - m_cpu.steal) / seconds;
            // The kernel times idleness exactly but only samples busy time, which misses short, periodic bursts.
            const double unidle = cpu.cores - toSeconds(cpu.idle - m_cpu.idle) / seconds - steal;
            // Steal time can overlap idle time, so the processes' own total is a floor.
            const QHash<int, Nanos> used = table.cpuSince(*m_table);
            const double floor = toSeconds(std::accumulate(used.begin(), used.end(), 0ns)) / seconds;
            gauges[gauge::cpuCores] = std::clamp(std::max(unidle, floor), 0.0, cpu.cores);
            gauges[gauge::stealCpuCores] = steal;
            addBystanders(gauges, table, used, seconds);
        }
        m_cpu = cpu;
        m_table = table;
        return gauges;
    }

private:
    void addBystanders(Gauges& gauges, const ProcessTable& table, const QHash<int, Nanos>& used, double seconds) const {
        const QSet<int> targets = m_targets->all();
        // Without a known target, the target itself would be named as a bystander.
        if (targets.isEmpty()) {
            return;
        }
        const QSet<int> accounted = table.family(targets + m_targets->allies() + QSet{getpid()});
        QMap<QString, double> coresByName;
        double others = 0;
        for (const auto& [pid, time] : used.asKeyValueRange()) {
            // Kernel threads mostly carry the test's own traffic.
            if (!accounted.contains(pid) && !table.processes[pid].kernelThread) {
                coresByName[table.processes[pid].name] += toSeconds(time) / seconds;
                others += toSeconds(time) / seconds;
            }
        }
        gauges[gauge::otherCpuCores] = others;
        QStringList names = coresByName.keys();
        std::ranges::sort(names, std::greater(), [&](const QString& name) { return coresByName[name]; });
        for (const QString& name : names.mid(0, mostNamed)) {
            if (coresByName[name] >= leastNamedCores) {
                gauges[gauge::bystanderPrefix + name] = coresByName[name];
            }
        }
    }

    std::shared_ptr<TargetProcesses> m_targets;
    std::optional<ProcessTable> m_table;
    HostCpu m_cpu;
};

} // namespace

ProbeKind hostKind() {
    Field site = probeSiteField();
    site.required = true;
    return {{.name = hostProbe,
             .label = Text::tr("The whole of another machine"),
             .fields = {site},
             .check = [](const Settings&) { return QList<Objection>(); }},
            [](const Settings&, const std::shared_ptr<TargetProcesses>& targets) {
                return std::make_unique<HostProbe>(targets);
            }};
}

QJsonObject describeHost() {
    static const QRegularExpression model(R"(^model name\s*:\s*(.+)$)", QRegularExpression::MultilineOption);
    const QString cpu = model.match(QString::fromUtf8(procfs::read("/proc/cpuinfo"))).captured(1);
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    return {{"name", QSysInfo::machineHostName()},
            {"cpu", cpu.isEmpty() ? QSysInfo::currentCpuArchitecture() : cpu},
            {"cores", readHostCpu().cores},
            {"usable_cores", QThread::idealThreadCount()},
            {"memory_mib", std::round(procfs::hostMemoryMib("MemTotal").value_or(0))},
            {"kernel", QSysInfo::kernelVersion()},
            {"system", QSysInfo::prettyProductName()},
            {"open_file_limit", static_cast<qint64>(files.rlim_cur)}};
}

} // namespace kneepoint
