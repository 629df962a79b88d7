#include "tests/support/confinement.h"

#include "core/common/files.h"
#include "core/probes/process_table.h"
#include "tests/support/stack.h"

#include <QDir>
#include <QRandomGenerator>
#include <QThread>

#include <cmath>
#include <unistd.h>

namespace kneepoint::test {

bool Confinement::isAvailable() {
    return geteuid() == 0 && (QFileInfo("/sys/fs/cgroup/cpu/cgroup.procs").isWritable() ||
                              QFileInfo("/sys/fs/cgroup/cgroup.procs").isWritable());
}

Confinement::Confinement()
    : m_name("kneepoint-test-" + QString::number(QRandomGenerator::global()->generate(), 16)),
      m_unified(QFile::exists("/sys/fs/cgroup/cgroup.controllers")),
      m_controllers(m_unified ? QStringList{"cpu"} : QStringList{"cpu", "cpuacct", "memory", "blkio"}) {
    for (const QString& controller : std::as_const(m_controllers)) {
        QDir().mkdir(folder(controller));
    }
}

Confinement::~Confinement() {
    // A process that has been killed leaves its group a moment later.
    for (const QString& controller : std::as_const(m_controllers)) {
        for (int tries = 0; tries < 100 && QFile::exists(folder(controller)) && !QDir().rmdir(folder(controller));
             ++tries) {
            QThread::msleep(50);
        }
    }
}

QString Confinement::folder(const QString& controller) const {
    return "/sys/fs/cgroup/" + (m_unified ? m_name : QString(controller + '/' + m_name));
}

void Confinement::set(const QString& controller, const QString& file, const QString& value) const {
    shell(QStringLiteral("echo %1 >%2/%3").arg(value, folder(controller), file));
}

void Confinement::add(qint64 pid) const {
    for (const int member : ProcessTable::read().family({static_cast<int>(pid)})) {
        for (const QString& controller : m_controllers) {
            set(controller, "cgroup.procs", QString::number(member));
        }
    }
}

void Confinement::limitCpu(double cores) const {
    set("cpu", m_unified ? "cpu.max" : "cpu.cfs_quota_us", QString::number(std::lround(cores * 100'000)));
}

void Confinement::limitMemory(int mib) const {
    set("memory", m_unified ? "memory.max" : "memory.limit_in_bytes", QString::number(mib * mebibyte));
}

void Confinement::limitReads(const QString& path, int perSecond) const {
    const QString disk = shell(
        QStringLiteral("cd /sys/dev/block/$(stat -c %Hd:%Ld '%1') && if [ -e partition ]; then cd -P ..; fi && cat dev")
            .arg(path));
    set("blkio", m_unified ? "io.max" : "blkio.throttle.read_iops_device",
        disk + (m_unified ? " riops=" : " ") + QString::number(perSecond));
}

QString Confinement::probe() const {
    return QStringLiteral("\n[[probe]]\nname = 'server'\nkind = 'cgroup'\npath = '/%1'\n").arg(m_name);
}

} // namespace kneepoint::test
