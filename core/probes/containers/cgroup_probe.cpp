#include "core/probes/containers/cgroup_probe.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/procfs.h"
#include "core/common/text.h"
#include "core/metrics/server_series.h"
#include "core/probes/containers/cgroup_files.h"
#include "core/probes/containers/oom_kill_counter.h"

#include <QDirIterator>

#include <sys/stat.h>

namespace kneepoint {
namespace {

using namespace cgroupFiles;
using Amount = Usage::Amount;

constexpr qsizetype mostGroups = 64;

/// One group in either version of the hierarchy.
class Cgroup {
public:
    Cgroup(QString mount, QString path)
        : m_mount(std::move(mount)), m_path(std::move(path)), m_unified(isUnified(m_mount)) {}

    static bool isUnified(const QString& mount) { return QFile::exists(mount + "/cgroup.controllers"); }

    [[nodiscard]] QString file(const QString& controller, const QString& name) const {
        return folder(controller, m_path) + '/' + name;
    }

    [[nodiscard]] Usage usage() const {
        struct stat status {};
        ::stat(QFile::encodeName(file("cpuacct", ".")).constData(), &status);
        Usage usage = countersOf(m_unified, [this](const QString& controller, const QString& name) {
            return procfs::read(file(controller, name));
        });
        usage.life = QString::number(status.st_ino);
        usage.clockSeconds = toSeconds(usage.taken.time_since_epoch());
        usage.quotaCores = tightest("cpu", [this](const QString& group) {
            const QByteArrayList words = m_unified ? procfs::read(group + "/cpu.max").split(' ')
                                                   : QByteArrayList{procfs::read(group + "/cpu.cfs_quota_us"),
                                                                    procfs::read(group + "/cpu.cfs_period_us")};
            return divided(numberOf(words.value(0)), numberOf(words.value(1)));
        });
        usage.memoryLimitBytes = tightest("memory", [this](const QString& group) {
            return numberOf(procfs::read(group + (m_unified ? "/memory.max" : "/memory.limit_in_bytes")));
        });
        usage.oomKills = oomKillsUnder(folder("memory", m_path));
        usage.pidLimit =
            tightest("pids", [](const QString& group) { return numberOf(procfs::read(group + "/pids.max")); });
        const QString blocks = file("blkio", m_unified ? "io.stat" : "blkio.throttle.io_service_bytes_recursive");
        if (QFile::exists(blocks)) {
            usage.blockRead = sumIn(procfs::read(blocks), R"((?:rbytes=| Read )(\d+))").value_or(0);
            usage.blockWritten = sumIn(procfs::read(blocks), R"((?:wbytes=| Write )(\d+))").value_or(0);
        }
        return usage;
    }

    [[nodiscard]] QSet<int> processes() const {
        QSet<int> pids;
        for (QDirIterator lists(file("cpuacct", {}), {"cgroup.procs"}, QDir::Files, QDirIterator::Subdirectories);
             lists.hasNext();) {
            for (const QByteArray& line : procfs::read(lists.next()).split('\n')) {
                pids << line.toInt();
            }
        }
        pids.remove(0);
        return pids;
    }

private:
    [[nodiscard]] QString folder(const QString& controller, const QString& path) const {
        return m_mount + (m_unified ? QString() : QString('/' + controller)) + path;
    }

    /// A limit on a group above holds for this one too.
    template <typename Read>
    [[nodiscard]] Amount tightest(const QString& controller, Read read) const {
        Amount limit;
        for (QString path = m_path + '/'; !path.isEmpty();) {
            path.truncate(path.lastIndexOf('/'));
            if (const Amount own = read(folder(controller, path))) {
                limit = std::min(limit.value_or(*own), *own);
            }
        }
        return limit;
    }

    QString m_mount;
    QString m_path;
    bool m_unified;
};

class CgroupProbe final : public Probe {
public:
    CgroupProbe(const Settings& settings, std::shared_ptr<TargetProcesses> targets)
        : m_mount(settings.text("mount")), m_targets(std::move(targets)) {
        const QString unit = settings.text("unit");
        // systemd keeps the instances of a template in a slice of their own.
        const QString slice =
            unit.contains('@') ? "system-" + unit.section('@', 0, 0).replace('-', "\\x2d") + ".slice/" : QString();
        m_pattern = QDir::cleanPath(
            '/' + (unit.isEmpty() ? settings.text("path")
                                  : "system.slice/" + slice + unit + (unit.contains('.') ? "" : ".service")));
        if (m_pattern.startsWith(m_mount + '/')) {
            m_pattern.remove(0, m_mount.size());
        }
    }

    Gauges sample() override {
        const QString parent = m_pattern.section('/', 0, -2);
        const QString leaf = m_pattern.section('/', -1);
        const QDir above(Cgroup(m_mount, parent).file("cpuacct", {}));
        const QStringList names = leaf.contains('*') ? above.entryList({leaf}, QDir::Dirs | QDir::NoDotAndDotDot)
                                  : above.exists(leaf + "/.") ? QStringList{leaf}
                                                              : QStringList();
        if (names.isEmpty() || names.size() > mostGroups) {
            throw Error(names.isEmpty() ? Text::tr("there is no cgroup %1 with CPU accounting").arg(m_pattern)
                                        : Text::tr("more than %1 cgroups match").arg(mostGroups));
        }
        QList<Usage> replicas;
        QSet<int> pids;
        Gauges counted;
        for (const QString& name : names) {
            const Cgroup group(m_mount, parent + '/' + name);
            Usage& usage = replicas.emplace_back(group.usage());
            usage.name = name;
            pids += group.processes();
            countEvents(usage, counted);
        }
        m_targets->claim(this, pids);
        addOpenFileLimit(counted, pids);
        counted.insert(names.size() > 1 ? measureUnder(Cgroup(m_mount, parent).usage(), replicas)
                                        : m_meter.measure(replicas));
        return counted;
    }

private:
    /// The replicas share their parent's limits, so those bound their sum and not each of them.
    Gauges measureUnder(const Usage& parent, QList<Usage>& replicas) {
        const std::array limits{std::tuple{series::cpuQuota, &Usage::quotaCores, 1.0},
                                std::tuple{series::memoryLimit, &Usage::memoryLimitBytes, 1.0 * mebibyte},
                                std::tuple{series::pidLimit, &Usage::pidLimit, 1.0}};
        Gauges shared;
        for (const auto& [name, limit, unit] : limits) {
            double sum = 0;
            for (Usage& replica : replicas) {
                sum += (replica.*limit).value_or(0);
                replica.*limit = replica.*limit == parent.*limit ? std::nullopt : replica.*limit;
            }
            if (parent.*limit) {
                series::put(shared, name, std::min(sum, *(parent.*limit)) / unit, false);
            }
        }
        Gauges gauges = m_meter.measure(replicas);
        gauges.insert(shared);
        return gauges;
    }

    /// systemd makes a service's group anew when it restarts it.
    void countEvents(const Usage& usage, Gauges& gauges) {
        const bool restarted = m_lives.value(usage.name, usage.life) != usage.life;
        m_lives[usage.name] = usage.life;
        addIncrease(gauges, "restarts", usage.name, restarted ? 1 : 0);
        if (restarted) {
            note({.kind = Event::Kind::Restart, .subject = usage.name});
        }
        if (usage.oomKills) {
            const double kills = m_oomKills.take({usage}).value(usage.name);
            addIncrease(gauges, "oom_kills", usage.name, kills);
            if (kills > 0) {
                note({.kind = Event::Kind::OomKill, .subject = usage.name});
            }
        }
    }

    QString m_mount;
    QString m_pattern;
    std::shared_ptr<TargetProcesses> m_targets;
    UsageMeter m_meter;
    OomKillCounter m_oomKills;
    /// By name.
    QMap<QString, QString> m_lives;
};

QList<Objection> check(const Settings& settings) {
    if (settings.has("unit") == settings.has("path")) {
        return {{"unit", Text::tr("give either `unit` or `path`")}};
    }
    return {};
}

} // namespace

ProbeKind cgroupKind() {
    const Fields fields{
        {.key = "unit",
         .label = Text::tr("systemd unit"),
         .help = Text::tr("A service of the system. A * matches several, as replicas."),
         .example = "nginx"},
        {.key = "path",
         .label = Text::tr("Path"),
         .help = Text::tr("Instead of a unit: the group within the hierarchy. Its last part may hold a *."),
         .example = "/app.slice/web.service"},
        {.key = "mount", .label = Text::tr("Mounted at"), .fallback = "/sys/fs/cgroup", .advanced = true}};
    return {{.name = "cgroup", .label = Text::tr("A cgroup or systemd service"), .fields = fields, .check = check},
            [](const Settings& settings, const std::shared_ptr<TargetProcesses>& targets) {
                return std::make_unique<CgroupProbe>(settings, targets);
            }};
}

} // namespace kneepoint
