#include "core/probes/containers/cgroup.h"

#include "core/common/procfs.h"
#include "core/probes/containers/cgroup_files.h"

#include <QDirIterator>

#include <sys/stat.h>

namespace kneepoint {

Cgroup::Cgroup(QString mount, QString path)
    : m_mount(std::move(mount)), m_path(std::move(path)), m_unified(QFile::exists(m_mount + "/cgroup.controllers")) {}

Cgroup Cgroup::of(int pid, const QString& controller) {
    Cgroup group(usualMount, {});
    for (const QString& line :
         QString::fromUtf8(procfs::read(QStringLiteral("/proc/%1/cgroup").arg(pid))).split('\n')) {
        if (group.m_unified ? line.startsWith("0::") : line.section(':', 1, 1).split(',').contains(controller)) {
            group.m_path = line.section(':', 2);
        }
    }
    return group;
}

QString Cgroup::file(const QString& controller, const QString& name) const {
    return folder(controller, m_path) + '/' + name;
}

QString Cgroup::folder(const QString& controller, const QString& path) const {
    return m_mount + (m_unified ? QString() : QString('/' + controller)) + path;
}

Usage Cgroup::usage() const {
    using namespace cgroupFiles;
    struct stat status {};
    ::stat(QFile::encodeName(file("cpuacct", ".")).constData(), &status);
    Usage usage = countersOf(m_unified, [this](const QString& controller, const QString& name) {
        return procfs::read(file(controller, name));
    });
    usage.life = QString::number(status.st_ino);
    usage.clockSeconds = toSeconds(usage.taken.time_since_epoch());
    usage.quotaCores = tightest("cpu").first;
    if (const Usage::Amount cores = coresInSet(m_path); cores && cores < coresInSet({})) {
        usage.quotaCores = std::min(usage.quotaCores.value_or(*cores), *cores);
    }
    usage.memoryLimitBytes = tightest("memory").first;
    usage.pidLimit = tightest("pids").first;
    usage.oomKills = oomKillsUnder(folder("memory", m_path));
    const QString blocks = file("blkio", m_unified ? "io.stat" : "blkio.throttle.io_service_bytes_recursive");
    if (QFile::exists(blocks)) {
        usage.blockRead = sumIn(procfs::read(blocks), R"((?:rbytes=| Read )(\d+))").value_or(0);
        usage.blockWritten = sumIn(procfs::read(blocks), R"((?:wbytes=| Write )(\d+))").value_or(0);
    }
    return usage;
}

QSet<int> Cgroup::processes() const {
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

std::optional<Usage> Cgroup::limitApartFrom(const Cgroup& other, const QString& controller) const {
    const auto [limit, path] = tightest(controller);
    if (!limit || QString(other.m_path + '/').startsWith(path + '/')) {
        return std::nullopt;
    }
    return Cgroup(m_mount, path).usage();
}

Usage::Amount Cgroup::coresInSet(const QString& path) const {
    return coresInList(QString::fromLatin1(
        procfs::read(folder("cpuset", path) + (m_unified ? "/cpuset.cpus.effective" : "/cpuset.effective_cpus"))));
}

Usage::Amount Cgroup::ownLimit(const QString& controller, const QString& path) const {
    using namespace cgroupFiles;
    const auto read = [&](const QString& name) { return procfs::read(folder(controller, path) + '/' + name); };
    if (controller != u"cpu") {
        return numberOf(read(controller + (m_unified || controller == u"pids" ? ".max" : ".limit_in_bytes")));
    }
    const QByteArrayList words =
        m_unified ? read("cpu.max").split(' ') : QByteArrayList{read("cpu.cfs_quota_us"), read("cpu.cfs_period_us")};
    return divided(numberOf(words.value(0)), numberOf(words.value(1)));
}

std::pair<Usage::Amount, QString> Cgroup::tightest(const QString& controller) const {
    std::pair<Usage::Amount, QString> found;
    for (QString path = m_path + '/'; !path.isEmpty();) {
        path.truncate(path.lastIndexOf('/'));
        if (const Usage::Amount own = ownLimit(controller, path); own && (!found.first || own < found.first)) {
            found = {own, path};
        }
    }
    return found;
}

} // namespace kneepoint
